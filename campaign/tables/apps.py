from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "campaign.tables"
