from django.urls import path

from campaign.encounters.psychic import views

app_name = "psychic"
urlpatterns = [path("<int:character_id>/", views.plan, name="plan")]
