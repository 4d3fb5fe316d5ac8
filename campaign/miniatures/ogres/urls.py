from django.urls import URLPattern

app_name = "ogres"
urlpatterns: list[URLPattern] = []
