from django.urls import path

from campaign.play.views import log

app_name = "at_the_table"
urlpatterns = [path("", log, name="search")]
