from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.accounts.models import User
from campaign.archive.unpacking import import_archive
from rules.record import Refused


class Command(BaseCommand):
    help = "Add the campaign in an archive to this site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("gm", help="the name of the account that will be its GM")

    def handle(self, *args: str, file: Path, gm: str, **options: Any) -> None:
        try:
            with file.open("rb") as archive:
                campaign = import_archive(archive, User.objects.get_by_natural_key(gm))
        except User.DoesNotExist:
            raise CommandError(f"Nobody here is called {gm}. Name an account of this site.") from None
        except Refused as refusal:
            raise CommandError(refusal) from refusal
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        self.stdout.write(f"Imported {campaign}, at {campaign.get_absolute_url()}")
