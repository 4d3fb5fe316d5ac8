from django.urls import path

from campaign.encounters.at_the_table import views

app_name = "at_the_table"
urlpatterns = [path("", views.find, name="search"), path("<slug:key>/", views.plan, name="plan")]
