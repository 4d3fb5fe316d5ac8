"""A PostgreSQL of our own, stopped in mid-game and started again."""

import os
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.postgres import programs, running_postgres
from tests.server import run_fateburn
from tests.slow.hosting.evening import HTMX, Owner, wait_for_the_days_backup

pytestmark = pytest.mark.skipif(not programs(), reason="PostgreSQL is not installed")


def pg_ctl(data, *arguments):
    command = [programs() / "pg_ctl", "-D", data, "-l", data.parent / "log", *arguments]
    owner = "postgres" if os.geteuid() == 0 else None
    subprocess.run(command, cwd=data.parent, user=owner, check=True, capture_output=True)


def test_play_pauses_while_postgresql_is_down_and_then_goes_on(start_server):
    with running_postgres() as address:
        url = f"{address}/postgres"
        with psycopg.connect(url) as db:
            data = Path(db.execute("SHOW data_directory").fetchone()[0])
        server = start_server(DATABASE_URL=url)
        gm = Owner(server)
        gm.wounds_ysolde()
        wait_for_the_days_backup(server)

        pg_ctl(data, "-m", "fast", "stop")
        try:
            told = [gm.wounds_ysolde(), gm.get(gm.screen)]
            told += [gm.get(f"{gm.screen}?seen=1", HTMX) for _ in range(10)]
            health = gm.get("/health/")
            start = run_fateburn("serve", "--port", "0", data=server.data, DATABASE_URL=url)
        finally:
            pg_ctl(data, "start")

        assert {response.status for response in told} == {503}
        assert (health.status, health.text) == (503, "unavailable")
        for said in [*(response.text for response in told), server.output, start.stderr]:
            assert "database server is not answering" in said
            assert "Start PostgreSQL" in said
            assert urlsplit(url).password not in said
            assert "Traceback" not in said
        assert server.output.count("Play goes on") == 1

        assert gm.get("/health/").text == "ok"
        assert gm.wounds_ysolde().status == 204
        assert gm.ysoldes_log() == [16, 17]

    # Forgetting DATABASE_URL must not start an empty SQLite site.
    assert "Check DATABASE_URL" in run_fateburn("serve", "--port", "0", data=server.data).stderr
