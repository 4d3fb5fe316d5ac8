from django.urls import path

from campaign.encounters.actions import views

app_name = "actions"
urlpatterns = [
    path("", views.find, name="search"),
    path("<slug:key>/", views.plan, name="plan"),
    path("<slug:key>/take/", views.take, name="take"),
]
