"""Stores a small site as this version does, for every later version to open. Run it once for a release:

python3 manage.py test tests/slow/databases/make_release.py
"""

import sqlite3
import tomllib
from collections import Counter
from contextlib import closing
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.conf import global_settings
from django.contrib.sessions.models import Session
from django.urls import reverse

from campaign.accounts.models import User
from campaign.hosting.database.backup import write_backup
from campaign.play.wizard import WIZARDS
from tests.campaign.archive.moving import pack
from tests.campaign.everything import something_of_everything
from tests.campaign.play.moves import LEADS_TO
from tests.campaign.play.random_play import Evening
from tests.server import CHECKOUT

RELEASES = CHECKOUT / "tests/releases"
VERSION = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]


@pytest.mark.parametrize("home", ["sqlite"], indirect=True)
def test_make(home, table, gm, password, settings, tmp_path):
    folder = RELEASES / VERSION
    assert not folder.exists(), "A release's files are never replaced. Raise the version first."

    evening = Evening(table, Counter())
    evening.arms_everyone_and_tries_every_wizard(dice=1, wizards=sorted(LEADS_TO))
    evening.leaves_something_open("attack", 0)
    evening.dice.stop()
    assert set(table.campaign.actions.values_list("wizard", flat=True)) >= set(WIZARDS)
    demo = something_of_everything(gm)
    ysolde = demo.characters.get(name="Ysolde Varn")
    table.gm.taps(ysolde.get_absolute_url() + "adjust/", what="wound", amount=5)
    character = table.gm.client.get(reverse("exports:character", args=[demo.pk, ysolde.pk])).getvalue()
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    for user in User.objects.all():
        user.set_password(password)
        user.save()
    Session.objects.all().delete()
    write_backup(backup := tmp_path / "fateburn.sqlite3")
    with closing(sqlite3.connect(backup)) as db:
        db.execute("VACUUM")

    folder.mkdir(parents=True)
    with ZipFile(folder / "database.zip", "w", ZIP_DEFLATED, compresslevel=9) as zipped:
        zipped.write(backup, backup.name)
    (folder / "played.zip").write_bytes(pack(table.campaign))
    (folder / "demo.zip").write_bytes(pack(demo))
    (folder / "character.json").write_bytes(character)
