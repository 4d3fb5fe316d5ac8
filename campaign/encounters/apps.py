from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "campaign.encounters"

    def ready(self) -> None:
        import campaign.encounters.wording  # noqa: F401
