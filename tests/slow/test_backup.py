"""Backing up a real, running site, and restoring it."""

import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.server import FATEBURN, Server, Visitor, run_fateburn
from tests.slow.hosting.evening import Owner, eventually, wait_for_the_days_backup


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


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_after_a_stop_the_one_file_and_the_newest_backup_each_hold_the_evening(stop, site, tmp_path):
    site.process.send_signal(stop)

    assert site.process.wait(60) == 0
    assert "Traceback" not in site.output
    for file in (shutil.copy(site.data / "fateburn.sqlite3", tmp_path), max(site.data.glob("backups/*"))):
        assert any("Ysolde Varn" in row for row in everything(file))


def test_play_is_backed_up_as_it_goes(start_server):
    often = "import campaign.hosting.database.keeper as keeper; keeper.BACK_UP_EVERY = 0"
    setup = "import os, django; os.environ['DJANGO_SETTINGS_MODULE'] = 'campaign.settings'; django.setup()"
    server = start_server(command=[*FATEBURN[:2], f"{setup}; {often}; {FATEBURN[2]}"])
    Owner(server)
    eventually(lambda: b"Ysolde Varn" in max(server.data.glob("backups/daily-*")).read_bytes())


def test_a_running_site_is_not_restored_over(site, tmp_path):
    run_fateburn("backup", str(tmp_path / "earlier"), data=site.data)
    site.owner.post("/demo/")
    before = everything(site.data / "fateburn.sqlite3")

    run = run_fateburn("restore", str(tmp_path / "earlier"), "--replace", data=site.data)

    assert (run.returncode, f"The site is running, on port {site.port}" in run.stderr) == (1, True)
    assert everything(site.data / "fateburn.sqlite3") == before


def test_a_start_clears_what_a_killed_backup_left_and_thins_only_automatic_ones(site, start_server):
    site.kill()
    shutil.rmtree(folder := site.data / "backups", ignore_errors=True)
    (folder / "partial-abc").mkdir(parents=True)
    old = [f"daily-2020-01-0{day}-200000.sqlite3" for day in range(1, 7)]
    theirs = ["daily-keep this.sqlite3", "fateburn-2019-01-01-200000.sqlite3"]
    for name in [*old, *theirs, "partial-daily-2020-01-07-200000.sqlite3"]:
        (folder / name).touch()

    wait_for_the_days_backup(start_server())

    *names, today, copy, by_hand = sorted(file.name for file in folder.iterdir())
    assert [*names, copy, by_hand] == old[3:] + theirs
    assert any("Ysolde Varn" in row for row in everything(folder / today))


def test_two_sites_on_one_host_do_not_sign_each_other_out(site, tmp_path):
    other = Server(tmp_path / "other", tmp_path / "other.log")
    try:
        other.wait_until_ready()
        there = Owner(other)
        for cookie in there.cookies:  # one browser has signed in to both
            site.owner.cookies.set_cookie(cookie)
        assert "Sign out" in site.owner.get("/")
        assert "Sign out" in site.owner.get(other.url)
    finally:
        other.kill()
