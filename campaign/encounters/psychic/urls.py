from django.urls import URLPattern

app_name = "psychic"
urlpatterns: list[URLPattern] = []
