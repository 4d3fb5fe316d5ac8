from django.urls import path

from campaign.encounters.firefight import combatant_views, their_turn, views
from campaign.encounters.firefight.surroundings import surroundings
from campaign.encounters.views import discard

app_name = "firefight"
urlpatterns = [
    path("new/", combatant_views.create, name="create"),
    path("<int:encounter_id>/", views.screen, name="screen"),
    path("<int:encounter_id>/tv/", views.television, name="television"),
    path("<int:encounter_id>/initiative/", views.initiative, name="initiative"),
    path("<int:encounter_id>/next/", views.next_turn, name="next_turn"),
    path("<int:encounter_id>/attack/<slug:by>/", views.attack, name="attack"),
    path("<int:encounter_id>/attack/<slug:by>/repeat/", views.repeat, name="repeat"),
    path("<int:encounter_id>/surroundings/", surroundings, name="surroundings"),
    path("<int:encounter_id>/turn/<slug:by>/", their_turn.propose, name="their_turn"),
    path("<int:encounter_id>/start/", combatant_views.start, name="start"),
    path("<int:encounter_id>/end/", combatant_views.end, name="end"),
    path("<int:encounter_id>/discard/", discard, name="discard"),
    path("<int:encounter_id>/reuse/", combatant_views.reuse, name="reuse"),
    path("<int:encounter_id>/add/", combatant_views.add, name="add"),
    path("<int:encounter_id>/paste/", combatant_views.paste, name="paste"),
    path("<int:encounter_id>/combatants/<int:character_id>/", combatant_views.combatant, name="combatant"),
    path("<int:encounter_id>/combatants/<int:character_id>/place/", combatant_views.place, name="place"),
    path("<int:encounter_id>/combatants/<int:character_id>/expose/", combatant_views.expose, name="expose"),
    path("<int:encounter_id>/combatants/<int:character_id>/side/", combatant_views.side, name="side"),
    path("<int:encounter_id>/combatants/<int:character_id>/remove/", combatant_views.remove, name="remove"),
    path("<int:encounter_id>/combatants/<int:character_id>/unite/", combatant_views.unite, name="unite"),
    path(
        "<int:encounter_id>/combatants/<int:character_id>/comrade/", combatant_views.comrade, name="comrade"
    ),
    path(
        "<int:encounter_id>/combatants/<int:character_id>/fight-on/",
        combatant_views.fight_on,
        name="fight_on",
    ),
]
