from django.urls import path

from campaign.miniatures.ogres import plans, views

BATTLE = "<int:encounter_id>/"
FIGURE = BATTLE + "figures/<slug:figure>/"

app_name = "ogres"
urlpatterns = [
    path(BATTLE, views.screen, name="screen"),
    path(BATTLE + "initiative/", views.roll_initiative, name="initiative"),
    path(BATTLE + "next/", views.next_turn, name="next_turn"),
    path(BATTLE + "saves/", views.ask_saves, name="ask_saves"),
    path(BATTLE + "horde/", views.add_horde, name="add_horde"),
    path(BATTLE + "rings/", views.name_ring, name="name_ring"),
    path(BATTLE + "settings/", views.change_settings, name="settings"),
    path(FIGURE, views.tools, name="tools"),
    path(FIGURE + "attack/", plans.attack, name="attack"),
    path(FIGURE + "spell/", plans.spell, name="spell"),
    path(FIGURE + "adjust/", views.adjust, name="adjust"),
    path(FIGURE + "help/", views.medical_help, name="medical_help"),
    path(FIGURE + "seat/", views.seat, name="seat"),
]
