from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.hosting.database.backup import BackupError, Occasion, back_up, has_data, write_backup


class Command(BaseCommand):
    help = "Save the whole site in one file. It is safe to do this while the site is running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="by default, a new file in the data folder")

    def handle(self, *args: str, file: Path | None, **options: Any) -> None:
        try:
            if not has_data():
                raise CommandError("There is no site here yet. Check FATEBURN_DATA and DATABASE_URL.")
            if file is None:
                file = back_up(Occasion.BY_HAND)
            elif file.exists():
                raise CommandError(f"{file} already exists. Name a new file.")
            else:
                write_backup(file)
        except BackupError as error:
            raise CommandError(error) from error
        self.stdout.write(f"Saved as {file}")
