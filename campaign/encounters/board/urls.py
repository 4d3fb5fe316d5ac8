from django.urls import path

from campaign.encounters.board import views

app_name = "board"
urlpatterns = [
    path("move/<slug:by>/", views.move, name="move"),
]
