from django.urls import path

from campaign.play.views import log

app_name = "asking"
urlpatterns = [path("", log, name="ask")]
