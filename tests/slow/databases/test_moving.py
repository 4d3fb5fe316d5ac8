"""A site moves between SQLite and PostgreSQL by backup and restore."""

import sqlite3
from contextlib import closing

import psycopg
import pytest
from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command

from campaign.accounts.models import User
from campaign.campaigns.models import Campaign
from campaign.characters.models import Character
from campaign.hosting.database import copying
from campaign.hosting.database.backup import write_backup
from tests.campaign.everything import something_of_everything

from_sqlite = pytest.mark.parametrize("home", ["sqlite"], indirect=True)
from_postgresql = pytest.mark.parametrize("home", ["postgresql"], indirect=True)


def rows():
    """As text, so that the order of keys counts."""
    tables = apps.get_models(include_auto_created=True)
    return {each._meta.label: repr(list(each._base_manager.order_by("pk").values())) for each in tables}


def succeeds(site, *arguments):
    run = site.run(*arguments)
    assert run.returncode == 0, run.stderr


def ask(file, query):
    with closing(sqlite3.connect(file)) as db, db:
        return db.execute(query).fetchall()


@from_sqlite
def test_a_site_moves_to_postgresql_and_back_in_the_middle_of_an_attack(
    home, table, gm, empty_site, tmp_path
):
    something_of_everything(gm)
    gm.groups.add(Group.objects.create(name="Scribes"))
    gm.user_permissions.add(Permission.objects.first())
    Character.objects.filter(name="Thug").update(name="Þ" * 200)  # longer than can be typed
    departed = User.objects.create_user("Departed", "x").pk
    User.objects.filter(pk=departed).delete()
    table.gm.attacks("Thug 1", "Vex", "34")
    before, there, back = rows(), empty_site("postgresql"), empty_site("sqlite")

    succeeds(home, "backup", tmp_path / "out")
    succeeds(there, "restore", tmp_path / "out")
    with there.entered():
        assert rows() == before
        table.player.answers("none")
        table.gm.types("6")
        table.gm.confirms()
        assert table["Vex"].damage == 7  # 6 + 3 − 2 armour
        assert User.objects.create_user("Newcomer", "x").pk == departed + 1
        before = rows()
    there.serve()
    succeeds(there, "backup", tmp_path / "home")
    succeeds(back, "restore", tmp_path / "home")

    with back.entered():
        assert rows() == before
        table.gm.undoes()
        table.gm.adjusts("Vex", "wound", 2)
        assert table["Vex"].damage == 2
        assert User.objects.create_user("Latecomer", "x").pk == departed + 2
    # By what they index: a table that was renamed keeps its indexes' old names.
    indexes = "SELECT substr(sql, instr(sql, ' ON ')) FROM sqlite_master WHERE type = 'index' ORDER BY 1"
    assert ask(tmp_path / "home", indexes) == ask(tmp_path / "out", indexes)


@from_postgresql
def test_an_older_postgresql_is_backed_up_before_its_upgrade_and_that_restores(home, table, empty_site):
    call_command("migrate", "axes", "0008", verbosity=0)  # a column fewer than today's model has
    call_command("migrate", "admin", "zero", verbosity=0)
    home.serve()
    [old] = (home.data / "backups").glob("before-upgrade-*")
    assert ask(old, "SELECT name FROM sqlite_master WHERE name = 'django_admin_log'") == []

    before, there = rows(), empty_site("postgresql")
    succeeds(there, "restore", old)
    with there.entered():
        assert rows() == before


@from_postgresql
def test_postgresql_is_replaced_only_on_request_and_wholly_or_not_at_all(home, table, tmp_path):
    good, bad = tmp_path / "good", tmp_path / "bad"
    write_backup(good)
    write_backup(bad)
    ask(bad, "UPDATE play_seat SET member_id = member_id + 999")  # found only once every row is in
    earlier = rows()
    table.gm.adjusts("Vex", "wound", 2)
    later = rows()

    assert "--replace" in home.run("restore", good).stderr
    assert "Nothing has changed" in home.run("restore", bad, "--replace").stderr
    assert rows() == later
    succeeds(home, "restore", good, "--replace")
    assert rows() == earlier
    assert ask(max((home.data / "backups").iterdir()), "SELECT count(*) FROM play_action") == [(1,)]


@from_postgresql
def test_a_backup_of_postgresql_is_of_one_moment(home, table, tmp_path, monkeypatch):
    copy_rows = copying._copy_rows

    def copy_and_play_on(*arguments):
        copy_rows(*arguments)
        with psycopg.connect(home.url) as db:
            db.execute("UPDATE campaigns_campaign SET name = 'Later'")
            db.execute("UPDATE play_encounter SET name = 'Later'")

    monkeypatch.setattr(copying, "_copy_rows", copy_and_play_on)
    write_backup(tmp_path / "copy")

    names = "SELECT c.name, e.name FROM campaigns_campaign c, play_encounter e"
    assert ask(tmp_path / "copy", names) == [("The Ashen Tithe", "Ambush at the Mill")]
    assert Campaign.objects.get().name == "Later"
