from django.urls import path

from campaign.odds.questions.views import ask

app_name = "odds"
urlpatterns = [
    path("", ask, name="ask"),
    path("<slug:about>/", ask, name="about"),
]
