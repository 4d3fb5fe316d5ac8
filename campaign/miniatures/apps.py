from django.apps import AppConfig


class MiniaturesConfig(AppConfig):
    name = "campaign.miniatures"
