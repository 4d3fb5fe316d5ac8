from django.urls import path

from campaign.play.views import log

app_name = "reference"
urlpatterns = [path("", log, name="contents")]
