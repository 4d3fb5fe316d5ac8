from django.apps import AppConfig


class AdvancementConfig(AppConfig):
    name = "campaign.advancement"
