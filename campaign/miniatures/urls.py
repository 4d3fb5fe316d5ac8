from django.urls import include, path

from campaign.encounters.views import discard
from campaign.miniatures import battle_views, casualties, unit_views

shared = [
    path("", unit_views.units, name="units"),
    path("units/<int:unit_id>/", unit_views.edit_unit, name="edit_unit"),
    path("units/<int:unit_id>/remove/", unit_views.remove_unit, name="remove_unit"),
    path("battles/<int:encounter_id>/sides/<int:side>/", battle_views.command, name="command"),
    path("battles/<int:encounter_id>/units/<slug:unit>/", casualties.by_hand, name="casualties"),
    path("battles/<int:encounter_id>/end/", battle_views.end, name="end"),
    path("battles/<int:encounter_id>/discard/", discard, name="discard"),
    path("<slug:kind>/unit/", unit_views.new_unit, name="new_unit"),
    path("<slug:kind>/battle/", battle_views.new_battle, name="new_battle"),
    path("<slug:kind>/demo/", battle_views.demo, name="demo"),
]
urlpatterns = [
    path("miniatures/", include((shared, "miniatures"))),
    path("allocation/", include("campaign.miniatures.allocation.urls")),
    path("evasion/", include("campaign.miniatures.evasion.urls")),
    path("ogres/", include("campaign.miniatures.ogres.urls")),
]
