from django.urls import path

from campaign.website import views

app_name = "website"
urlpatterns = [
    path("", views.home, name="home"),
    path("c/<int:campaign_id>/", views.campaign, name="campaign"),
]
