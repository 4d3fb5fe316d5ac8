from django.db import models

from campaign.campaigns.models import Campaign
from campaign.fields import ShortText
from campaign.play.models import PlayState
from rules.roll_table import RollTable, read_rows

PHENOMENA, INSANITY, CORRUPTION = "Psychic phenomena", "Insanity", "Corruption"
"""The rules look for tables of these names."""


class Table(PlayState):
    name = ShortText(max_length=80)
    dice = ShortText(max_length=20)
    rows = models.TextField()

    def __str__(self) -> str:
        return self.name

    @property
    def readable(self) -> RollTable:
        return RollTable(self.name, self.dice, read_rows(self.rows))


def tables_of(campaign: Campaign) -> models.QuerySet[Table]:
    return Table.objects.filter(campaign_id=campaign.pk, removed=False).order_by("name", "pk")


def table_called(campaign: Campaign, name: str) -> RollTable | None:
    table = tables_of(campaign).filter(name__iexact=name).first()
    return table.readable if table else None
