from django.urls import path

from campaign.miniatures.allocation import views

app_name = "allocation"
urlpatterns = [
    path("<int:encounter_id>/", views.screen, name="screen"),
    path("<int:encounter_id>/shoot/<slug:shooter>/<slug:target>/", views.shoot, name="shoot"),
    path("<int:encounter_id>/end-phase/", views.end_phase, name="end_phase"),
    path("<int:encounter_id>/orders/<int:side>/", views.give_orders, name="give_orders"),
]
