from django.urls import path

from campaign.journal.games import views

app_name = "games"
urlpatterns = [
    path("games/", views.index, name="index"),
    path("games/new/", views.plan, name="plan"),
    path("games/begin/", views.begin, name="begin"),
    path("games/<int:game_id>/", views.move, name="move"),
    path("games/<int:game_id>/cancel/", views.cancel, name="cancel"),
    path("games/<int:game_id>/answer/", views.answer, name="answer"),
    path("games/<int:game_id>/game.ics", views.calendar, name="calendar"),
    path("games/<int:game_id>/recap/", views.recap, name="recap"),
]
