from django.urls import path

from campaign.encounters.firefight import adding_views, muster_views, views
from campaign.encounters.views import discard

app_name = "firefight"
urlpatterns = [
    path("new/", muster_views.create, name="create"),
    path("<int:encounter_id>/", views.screen, name="screen"),
    path("<int:encounter_id>/tv/", views.television, name="television"),
    path("<int:encounter_id>/initiative/", views.initiative, name="initiative"),
    path("<int:encounter_id>/next/", views.next_turn, name="next_turn"),
    path("<int:encounter_id>/attack/<slug:by>/", views.attack, name="attack"),
    path("<int:encounter_id>/attack/<slug:by>/repeat/", views.repeat, name="repeat"),
    path("<int:encounter_id>/start/", muster_views.start, name="start"),
    path("<int:encounter_id>/end/", muster_views.end, name="end"),
    path("<int:encounter_id>/discard/", discard, name="discard"),
    path("<int:encounter_id>/reuse/", muster_views.reuse, name="reuse"),
    path("<int:encounter_id>/add/", adding_views.add, name="add"),
    path("<int:encounter_id>/paste/", adding_views.paste, name="paste"),
    path("<int:encounter_id>/combatants/<int:character_id>/", muster_views.combatant, name="combatant"),
    path("<int:encounter_id>/combatants/<int:character_id>/place/", muster_views.place, name="place"),
    path("<int:encounter_id>/combatants/<int:character_id>/expose/", muster_views.expose, name="expose"),
    path("<int:encounter_id>/combatants/<int:character_id>/side/", muster_views.side, name="side"),
    path("<int:encounter_id>/combatants/<int:character_id>/remove/", muster_views.remove, name="remove"),
    path("<int:encounter_id>/combatants/<int:character_id>/unite/", muster_views.unite, name="unite"),
    path("<int:encounter_id>/combatants/<int:character_id>/comrade/", muster_views.comrade, name="comrade"),
    path(
        "<int:encounter_id>/combatants/<int:character_id>/fight-on/", muster_views.fight_on, name="fight_on"
    ),
]
