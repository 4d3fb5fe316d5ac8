from pathlib import Path
from shutil import copyfileobj
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.archive.checking import scratch_file
from campaign.archive.packing import write_archive
from campaign.campaigns.models import Campaign
from rules.record import Refused


class Command(BaseCommand):
    help = "Save one campaign as an archive that another site can import."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", type=int, help="the number after /c/ in the campaign's address")
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, number: int, file: Path, **options: Any) -> None:
        campaign = Campaign.objects.filter(pk=number, arrival=None).first()
        if campaign is None:
            raise CommandError(f"There is no campaign {number}. Use the number after /c/ in its address.")
        try:
            with scratch_file() as archive:
                write_archive(campaign, archive)
                with file.open("xb") as new:
                    copyfileobj(archive, new)
        except Refused as refusal:
            raise CommandError(refusal) from refusal
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Saved {campaign} as {file}")
