"""What goes wrong with a machine, done to a real server. Each fault is named, and damages nothing."""

import errno
import os
import resource
import subprocess

import pytest

from tests.server import CHECKOUT, FATEBURN, host_environment, run_fateburn
from tests.slow.hosting.evening import PATIENCE, Browser, Owner, eventually, query, wait_for_the_days_backup

# Root obeys a file's mode only once it has given up the right not to.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (os.geteuid() == 0)


@pytest.fixture
def site(start_server):
    """Ysolde has taken one wound, and today's backup has been made."""
    server = start_server()
    server.gm, server.database = Owner(server), server.data / "fateburn.sqlite3"
    assert server.gm.wounds_ysolde().status == 204
    wait_for_the_days_backup(server)
    return server


@pytest.fixture
def stopped(site):
    """With a backup made by hand, and everything in the one file."""
    run_fateburn("backup", data=site.data)
    site.kill()
    query(site.database, "PRAGMA wal_checkpoint(TRUNCATE)")
    [site.backup] = site.data.glob("backups/fateburn-*")
    return site


def restart(stopped, start_server, **options):
    """Today's backup has been made, so the server does nothing in the background."""
    server = start_server(**options)
    stopped.gm.site, stopped.log = server.url, server.log
    return server


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file() and file.stat().st_size}


def refusal_to_start(data, before=()):
    """What `serve` says, having changed nothing."""
    was = contents(data)
    command = [*before, *FATEBURN, "serve", "--port", "0"]
    run = subprocess.run(
        command, cwd=CHECKOUT, env=host_environment(data), capture_output=True, text=True, timeout=PATIENCE
    )
    assert run.returncode == 1
    assert "Traceback" not in run.stderr
    assert {file: held for file, held in contents(data).items() if not file.name.endswith("-shm")} == was
    return run.stderr


def assert_play_goes_on(site, start_server):
    site.gm.site = start_server().url
    assert site.gm.wounds_ysolde().status == 204
    assert site.gm.ysoldes_log() == [16, 17]


def assert_everyone_is_told(site, cause, way_out):
    tap, form = site.gm.wounds_ysolde(), site.gm.post(site.gm.sheet + "adjust/", what="wound", amount=1)
    assert (tap.status, form.status) == (503, 503)
    assert tap.headers["Content-Type"].startswith("text/plain")  # which the page shows as it is
    assert "<html" in form.markup
    for told in (tap.text, form.text, site.output):
        assert cause in told
        assert way_out in told
    assert str(site.data) not in tap.text + form.text
    assert "Traceback" not in site.output


class Disk:
    """A real, small disk where one may be mounted. Elsewhere, a limit on how far a process may write."""

    def __init__(self, folder):
        folder.mkdir()
        self.folder, self.ballast = folder, folder / "ballast"
        mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder]
        self.real = subprocess.run(mount, capture_output=True).returncode == 0

    def fill(self, server=None):
        """Gives what to put before a command for it to find the disk full."""
        if not self.real:
            if server:
                resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
            return ["prlimit", "--fsize=0"]
        with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
            self.ballast.write_bytes(bytes(17 * 2**20))
        return []

    def make_room(self, server=None):
        self.ballast.unlink(missing_ok=True)
        if server and not self.real:
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


@pytest.fixture
def disk(tmp_path):
    disk = Disk(tmp_path / "data")
    yield disk
    if disk.real:
        subprocess.run(["umount", "--lazy", disk.folder], check=True)


def test_a_disk_that_fills_in_mid_game_pauses_play_until_there_is_room(disk, site):
    query(site.database, "PRAGMA wal_checkpoint(TRUNCATE)")  # or the log has room of its own to reuse
    disk.fill(site)

    assert_everyone_is_told(site, "disk is full", "Make room")
    assert site.output.count("ERROR") == 1
    assert "disk is full" in Browser(site.url).signs_in().text
    assert site.gm.ysoldes_log() == [17]  # reading still works

    disk.make_room(site)
    assert site.gm.wounds_ysolde().status == 204
    assert site.gm.ysoldes_log() == [16, 17]
    assert query(site.database, "PRAGMA integrity_check") == [("ok",)]


def test_a_full_disk_stops_a_start(disk, stopped, start_server):
    assert "disk is full, or failing. Make room" in refusal_to_start(stopped.data, disk.fill())
    disk.make_room()
    assert_play_goes_on(stopped, start_server)


def test_a_full_disk_stops_the_very_first_start(disk, start_server):
    assert "disk is full, or failing. Make room" in refusal_to_start(disk.folder, disk.fill())
    disk.make_room()
    assert Owner(start_server()).wounds_ysolde().status == 204


def test_a_read_only_folder_or_database_stops_a_start(stopped, start_server):
    for path in (stopped.data, stopped.database):
        path.chmod(0o500)
        said = refusal_to_start(stopped.data, UNPRIVILEGED)
        path.chmod(0o700)
        assert f"{path} is read-only" in said
        assert "Let the account that runs Fateburn write" in said
    assert_play_goes_on(stopped, start_server)


def test_a_read_only_folder_stops_the_very_first_start(tmp_path):
    tmp_path.chmod(0o500)
    assert "Permission denied. Set FATEBURN_DATA" in refusal_to_start(tmp_path, UNPRIVILEGED)


def test_a_database_made_read_only_in_mid_game_is_named_and_play_goes_on_afterwards(stopped, start_server):
    restart(stopped, start_server, command=[*UNPRIVILEGED, *FATEBURN])
    stopped.database.chmod(0o400)  # before any request, since a file that is already open stays writable

    assert_everyone_is_told(stopped, "cannot write to its data", "Let the account")

    for file in stopped.data.glob("fateburn.sqlite3*"):  # SQLite gives its log the same mode
        file.chmod(0o600)
    assert stopped.gm.wounds_ysolde().status == 204
    assert stopped.gm.ysoldes_log() == [16, 17]


def test_a_second_server_on_a_taken_port_leaves_the_first_alone(site):
    run = run_fateburn("serve", "--port", str(site.port), data=site.data)
    assert f"Port {site.port} is taken, perhaps by another Fateburn. Choose another" in run.stderr
    assert site.gm.wounds_ysolde().status == 204


@pytest.mark.parametrize("lose", [os.remove, lambda file: os.truncate(file, 0)], ids=["deleted", "emptied"])
def test_a_database_lost_between_runs_is_not_replaced_by_a_new_one(lose, stopped, start_server):
    lose(stopped.database)

    said = refusal_to_start(stopped.data)

    assert "deleted, emptied or replaced" in said
    assert f"The newest backup is {stopped.backup}" in said
    assert run_fateburn("restore", str(stopped.backup), data=stopped.data).returncode == 0
    assert_play_goes_on(stopped, start_server)


@pytest.mark.parametrize("files", ["fateburn.sqlite3", "fateburn.sqlite3-wal", "fateburn.sqlite3*"])
def test_a_database_deleted_in_mid_game_is_rescued(files, site, start_server):
    for file in site.data.glob(files):
        file.unlink()

    assert_everyone_is_told(site, "deleted, emptied or replaced", "fateburn restore")
    health = site.gm.get("/health/")
    assert (health.status, health.text) == (503, "unavailable")

    [rescued] = eventually(lambda: list(site.data.glob("backups/rescued-*.sqlite3")))
    eventually(lambda: f"rescued as {rescued}" in site.output)
    site.kill()
    assert run_fateburn("restore", str(rescued), "--replace", data=site.data).returncode == 0
    assert_play_goes_on(site, start_server)


def scribble_on(database, table):
    [(page,)] = query(database, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    [(size,)] = query(database, "PRAGMA page_size")
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def test_a_damaged_database_is_named_at_a_tap_and_at_the_next_start(stopped, start_server):
    server = restart(stopped, start_server)
    scribble_on(stopped.database, "play_action")

    assert_everyone_is_told(stopped, "database is damaged", "move fateburn.sqlite3* out")

    server.kill()
    query(stopped.database, "PRAGMA wal_checkpoint(TRUNCATE)")
    assert "database is damaged" in refusal_to_start(stopped.data)
    for file in stopped.data.glob("fateburn.sqlite3*"):
        file.rename(stopped.data.parent / file.name)
    assert run_fateburn("restore", str(stopped.backup), data=stopped.data).returncode == 0
    assert_play_goes_on(stopped, start_server)


def test_a_database_from_a_newer_version_is_named_and_left_alone(site):
    query(site.database, "INSERT INTO django_migrations VALUES (NULL, 'play', '9999_later', '2099-01-01')")
    query(site.database, "ALTER TABLE play_action RENAME title TO heading")

    assert_everyone_is_told(site, "from a newer version", "Upgrade Fateburn")
    assert site.gm.get("/health/").status == 503

    site.kill()
    query(site.database, "PRAGMA wal_checkpoint(TRUNCATE)")
    assert "from a newer version of Fateburn. Upgrade Fateburn" in refusal_to_start(site.data)
