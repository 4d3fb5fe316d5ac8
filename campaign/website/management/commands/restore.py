from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.hosting.database.backup import BackupError, has_data, restore


class Command(BaseCommand):
    help = "Put a backup in place of the site's data. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="even if the database holds a site")

    def handle(self, *args: str, file: Path, replace: bool, **options: Any) -> None:
        try:
            if has_data() and not replace:
                raise CommandError(
                    "This database already holds a site. Add --replace to back it up and replace it."
                )
            displaced = restore(file)
        except BackupError as error:
            raise CommandError(error) from error
        if displaced:
            self.stdout.write(f"What was here is saved as {displaced}")
        self.stdout.write(f"Restored {file}")
