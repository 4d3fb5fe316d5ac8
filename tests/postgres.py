"""A throwaway PostgreSQL on loopback. `python3 -m tests.postgres COMMAND` runs a command against one."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


def programs():
    """The folder of `initdb` and `pg_ctl`, which Debian keeps off the path."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running_postgres():
    """Gives its address, less the name of a database."""
    owner = {"user": "postgres"} if os.name != "nt" and os.geteuid() == 0 else {}  # it refuses to run as root
    with TemporaryDirectory(prefix="fateburn-postgres-") as folder:
        data, log, port, password = (
            Path(folder, "data"),
            Path(folder, "log"),
            free_port(),
            secrets.token_hex(),
        )
        Path(folder, "password").write_text(password)
        if owner:
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, **owner)

        def run(program, *arguments):
            command = [programs() / program, "-D", data, *arguments]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **owner)
            assert done.returncode == 0, done.stderr + (log.read_text() if log.exists() else "")

        run(
            "initdb",
            *[
                "-U",
                "fateburn",
                "-A",
                "md5",
                "--pwfile",
                "password",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync",
            ],
        )
        with (data / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {port}\n")
            settings.write("unix_socket_directories = ''\nfsync = off\n")
        run("pg_ctl", "-l", log, "start")
        try:
            yield f"postgres://fateburn:{password}@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that it is stopped then, too
    if not programs():
        sys.exit("PostgreSQL is not installed. On Debian or Ubuntu, run `apt install postgresql`.")
    with running_postgres() as address:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": f"{address}/postgres"}))
