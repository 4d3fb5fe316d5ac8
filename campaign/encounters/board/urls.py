from django.urls import path

from campaign.encounters.board import views

app_name = "board"
urlpatterns = [
    path("", views.set_up, name="set_up"),
    path("picture/", views.picture, name="picture"),
    path("remove/", views.remove, name="remove"),
    path("cover/", views.cover, name="cover"),
    path("measure/", views.measure, name="measure"),
    path("place/<slug:by>/", views.place, name="place"),
    path("move/<slug:by>/", views.move, name="move"),
]
