from django.urls import path

from campaign.miniatures.evasion import design_views, views

app_name = "evasion"
urlpatterns = [
    path("charts/", design_views.charts, name="charts"),
    path("report/", design_views.designers_report, name="report"),
    path("<int:encounter_id>/", views.screen, name="screen"),
    path("<int:encounter_id>/end-phase/", views.end_phase, name="end_phase"),
    path("<int:encounter_id>/units/<slug:unit>/shoot/", views.shoot, name="shoot"),
    path("<int:encounter_id>/units/<slug:unit>/stance/", views.stance, name="stance"),
    path("<int:encounter_id>/units/<slug:unit>/marker/", views.remove_marker, name="remove_marker"),
]
