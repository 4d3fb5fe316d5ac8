from django.urls import path

from campaign.encounters.chase import views
from campaign.encounters.views import discard

app_name = "chase"
urlpatterns = [
    path("new/", views.create, name="create"),
    path("<int:encounter_id>/", views.screen, name="screen"),
    path("<int:encounter_id>/discard/", discard, name="discard"),
    path("<int:encounter_id>/run/", views.run_on, name="run_on"),
    path("<int:encounter_id>/course/", views.change_course, name="change_course"),
    path("<int:encounter_id>/runners/<slug:runner>/call/", views.call, name="call"),
    path("<int:encounter_id>/runners/<slug:runner>/stop/", views.stop_running, name="stop"),
    path("<int:encounter_id>/runners/<slug:runner>/gait/", views.change_gait, name="change_gait"),
]
