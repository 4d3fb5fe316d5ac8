from django.urls import path

from campaign.odds.forecast import views

app_name = "forecast"
urlpatterns = [
    path("firefights/<int:encounter_id>/forecast/", views.show, name="show"),
    path("firefights/<int:encounter_id>/forecast/batch/", views.batch, name="batch"),
]
