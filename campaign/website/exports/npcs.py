"""The bestiary as a spreadsheet."""

from collections.abc import Iterator

from campaign.campaigns.models import Campaign
from campaign.characters.models import Dossier
from campaign.characters.roster import adversaries
from campaign.imports.readers.parsed import Find
from campaign.imports.readers.spreadsheets.exported import COLUMNS, FILE_COLUMN, row_of
from campaign.website.exports.spreadsheet import csv_lines


def npcs_csv(campaign: Campaign) -> Iterator[bytes]:
    npcs = adversaries(campaign)
    dossiers = Dossier.objects.filter(character__in=npcs).select_related("portrait")
    by_npc, rows = {each.pk: each for each in dossiers}, []
    for npc in npcs:
        dossier = by_npc.get(npc.pk) or Dossier()
        find = Find(
            character=npc.profile,
            background=dossier.background,
            private_notes=dossier.private_notes,
            gm_notes=npc.gm_notes,
            portrait=bytes(dossier.portrait.webp) if dossier.portrait else b"",
        )
        rows.append(row_of(find))
    width = max(map(len, rows), default=0)
    header = [*COLUMNS, *[FILE_COLUMN] * (width - len(COLUMNS))]
    return csv_lines(header, (row + [""] * (width - len(row)) for row in rows))
