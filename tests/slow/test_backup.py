"""Backing up a real, running site, and restoring it."""

import sqlite3
import time
from contextlib import closing

import pytest

from tests.server import Visitor, run_fateburn


def everything(database):
    with closing(sqlite3.connect(database)) as db:
        return list(db.iterdump())


@pytest.fixture
def site(start_server, password):
    """A running site with the demo, and its owner signed in."""
    server = start_server()
    server.owner = Visitor(server)
    server.owner.get(server.first_account_link)
    server.owner.post(server.first_account_link, username="Olive", password=password)
    server.owner.post("/demo/")
    return server


def test_a_backup_made_while_serving_restores_whole_into_an_empty_folder(site, tmp_path):
    file, empty = tmp_path / "game night.sqlite3", tmp_path / "elsewhere"

    assert run_fateburn("backup", str(file), data=site.data).returncode == 0
    assert "already exists" in run_fateburn("backup", str(file), data=site.data).stderr
    assert "Restored" in run_fateburn("restore", str(file), data=empty).stdout

    restored = everything(empty / "fateburn.sqlite3")
    assert restored == everything(site.data / "fateburn.sqlite3")
    assert any("Ysolde Varn" in row for row in restored)


def test_the_owner_downloads_a_backup(site):
    download = site.owner.post("/backup/")
    assert download.startswith("SQLite format 3")
    assert "Ysolde Varn" in download


def test_a_site_is_replaced_only_on_request_and_only_by_a_sound_backup(site, tmp_path):
    good, database = tmp_path / "good.sqlite3", site.data / "fateburn.sqlite3"
    run_fateburn("backup", str(good), data=site.data)
    site.owner.post("/demo/")
    site.kill()
    before, whole = everything(database), good.read_bytes()
    bad = {"cut": whole[: len(whole) // 2], "notes": b"Somebody's notes.", "empty": b"", "newer": whole}
    for name, content in bad.items():
        (tmp_path / name).write_bytes(content)
    with closing(sqlite3.connect(tmp_path / "newer")) as newer, newer:
        newer.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('play', '9999_later', '2099')"
        )
    why = {
        "cut": "malformed",
        "notes": "not a database",
        "empty": "not a Fateburn",
        "newer": "newer version",
        "lost": "unable to open",
    }

    assert "--replace" in run_fateburn("restore", str(good), data=site.data).stderr
    for name, reason in why.items():
        assert reason in run_fateburn("restore", str(tmp_path / name), "--replace", data=site.data).stderr
    assert everything(database) == before

    run_fateburn("restore", str(good), "--replace", data=site.data)
    [displaced] = (site.data / "backups").glob("before-restore-*")
    assert (everything(database), everything(displaced)) == (everything(good), before)


def test_each_day_gets_one_backup_and_five_are_kept(site, start_server):
    site.kill()
    folder = site.data / "backups"
    folder.mkdir(exist_ok=True)
    for file in folder.iterdir():
        file.unlink()
    for day in range(1, 7):
        (folder / f"daily-2020-01-0{day}-200000.sqlite3").touch()
    (folder / "fateburn-2019-01-01-200000.sqlite3").touch()

    start_server()
    for _ in range(200):
        if not (folder / "daily-2020-01-02-200000.sqlite3").exists():
            break
        time.sleep(0.05)

    *old, today, by_hand = sorted(folder.iterdir())
    assert [file.name[:16] for file in old] == [f"daily-2020-01-0{day}" for day in (3, 4, 5, 6)]
    assert any("Ysolde Varn" in row for row in everything(today))
    assert by_hand.name.startswith("fateburn-2019")
