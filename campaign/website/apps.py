from django.apps import AppConfig


class WebsiteConfig(AppConfig):
    name = "campaign.website"
