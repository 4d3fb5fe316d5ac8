from django.urls import include, path

from campaign.encounters.discarding import discard
from campaign.miniatures import views

shared = [
    path("", views.units, name="units"),
    path("units/<int:unit_id>/", views.edit_unit, name="edit_unit"),
    path("units/<int:unit_id>/remove/", views.remove_unit, name="remove_unit"),
    path("battles/<int:encounter_id>/sides/<int:side>/", views.command, name="command"),
    path("battles/<int:encounter_id>/end/", views.end, name="end"),
    path("battles/<int:encounter_id>/discard/", discard, name="discard"),
    path("<slug:kind>/unit/", views.new_unit, name="new_unit"),
    path("<slug:kind>/battle/", views.new_battle, name="new_battle"),
    path("<slug:kind>/demo/", views.demo, name="demo"),
]
urlpatterns = [
    path("miniatures/", include((shared, "miniatures"))),
    path("allocation/", include("campaign.miniatures.allocation.urls")),
    path("evasion/", include("campaign.miniatures.evasion.urls")),
    path("ogres/", include("campaign.miniatures.ogres.urls")),
]
