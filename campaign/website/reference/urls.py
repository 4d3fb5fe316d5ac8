from django.urls import path

from campaign.website.reference import views

app_name = "reference"
urlpatterns = [
    path("", views.contents, name="contents"),
    path("term/<str:slug>/", views.term, name="term"),
    path("<slug:slug>/", views.page, name="page"),
]
