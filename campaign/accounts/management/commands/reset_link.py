from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from campaign.accounts.models import User, fold
from campaign.accounts.resets import site_reset_path
from campaign.hosting.environment import DEFAULT_PORT


class Command(BaseCommand):
    help = "Print a link that sets a new password, for an owner who is locked out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", help="whose password; the owner's if left out")
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="the port that `serve` uses")

    def handle(self, *args: Any, **options: Any) -> None:
        user = find(options["name"])
        address = settings.SITE_URL or f"http://127.0.0.1:{options['port']}"
        self.stdout.write(f"While the site is running, this link sets a new password for {user}, once:")
        self.stdout.write(f"  {address}{site_reset_path(user)}")


def find(name: str | None) -> User:
    if User._meta.db_table not in connection.introspection.table_names():
        raise CommandError(f"There is no site in {settings.DATA_DIR}. Check FATEBURN_DATA, or run `serve`.")
    matches = User.objects.filter(folded_name=fold(name)) if name else User.objects.filter(is_superuser=True)
    if user := matches.filter(is_active=True).order_by("pk").first():
        return user
    if name:
        raise CommandError(f"Nobody who may sign in is called {name}.")
    raise CommandError("This site has no owner yet. `serve` prints the link that makes one.")
