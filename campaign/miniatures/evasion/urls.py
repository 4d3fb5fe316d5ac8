from django.urls import URLPattern

app_name = "evasion"
urlpatterns: list[URLPattern] = []
