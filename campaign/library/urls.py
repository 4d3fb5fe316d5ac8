from django.urls import path

from campaign.play.views import log

app_name = "library"
urlpatterns = [path("armoury/", log, name="armoury"), path("bestiary/", log, name="bestiary")]
