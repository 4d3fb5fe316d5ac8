"""The `fateburn` command, run as a real process."""

import json
import socket
import sqlite3
from contextlib import closing

import pytest

from tests.server import Visitor, run_fateburn


@pytest.fixture
def fateburn(tmp_path):
    return lambda *arguments, **options: run_fateburn(*arguments, data=tmp_path / "data", **options)


def test_resolve_runs_a_case_without_django_or_a_data_folder(fateburn, tmp_path):
    case = {"procedure": "test", "setup": {"character": {"ag": 40}, "test": "ag"}, "answers": {"test": 12}}
    run = fateburn("resolve", "-", stdin=json.dumps(case), PYTHONPROFILEIMPORTTIME="1")

    assert run.returncode == 0
    assert json.loads(run.stdout)["success"] is True
    assert "rules.cases" in run.stderr
    assert "django" not in run.stderr
    assert not (tmp_path / "data").exists()


def test_resolve_refuses_a_missing_file(fateburn):
    run = fateburn("resolve", "no-such-case.json")
    assert run.returncode == 2
    assert "Cannot read no-such-case.json" in json.loads(run.stdout)["refused"]


def test_resolve_refuses_too_much(fateburn):
    run = fateburn("resolve", "-", stdin=" " * 6_000_000)
    assert run.returncode == 2
    assert "limit of 5 MB" in json.loads(run.stdout)["refused"]


def test_serve_names_a_taken_port(fateburn):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = fateburn("serve", "--port", str(port))
    assert run.returncode == 1
    assert f"Port {port} is taken" in run.stderr


def test_serve_refuses_a_sub_path(fateburn):
    run = fateburn("serve", "--port", "0", SITE_URL="https://fate.example/games/")
    assert run.returncode == 1
    assert "cannot run under a sub-path (/games/)" in run.stderr
    assert "Traceback" not in run.stderr


def test_serve_names_a_damaged_database(fateburn, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/fateburn.sqlite3").write_text("These are somebody's notes, not a database.")
    run = fateburn("serve", "--port", "0")
    assert "fateburn.sqlite3, cannot be opened" in run.stderr
    assert "Traceback" not in run.stderr


def test_the_owner_outlives_a_killed_server_and_an_upgrade_is_backed_up(start_server, fateburn, password):
    server = start_server()
    olive = Visitor(server)
    olive.get(server.first_account_link)
    olive.post(server.first_account_link, username="Olive", password=password)
    server.kill()
    assert not list(server.data.glob("backups/before-upgrade-*"))
    assert fateburn("migrate", "admin", "zero").returncode == 0  # as if the code were newer than the data

    server = start_server(port=server.port)

    assert server.first_account_link is None
    assert "Owner" in olive.get("/people/")
    [backup] = (server.data / "backups").glob("before-upgrade-*.sqlite3")
    with closing(sqlite3.connect(backup)) as old:
        assert old.execute("SELECT username FROM accounts_user").fetchall() == [("Olive",)]
