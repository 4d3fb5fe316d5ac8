"""Keeping the processes that share a data folder out of each other's way. A lock ends with its process."""

from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout


def upkeep() -> BaseFileLock:
    """Held to start, upgrade, back up or restore the site. A thread that has it may take it again."""
    return FileLock(Path(settings.DATA_DIR, "upkeep.lock"), is_singleton=True)


def serving(port: int | str) -> BaseFileLock:
    """Held for as long as the site is served on that port."""
    return FileLock(Path(settings.DATA_DIR, f"port-{port}.lock"))


def ports_in_use() -> list[str]:
    """Ask under `upkeep`, so that none starts meanwhile."""
    ports = []
    for file in sorted(Path(settings.DATA_DIR).glob("port-*.lock")):
        port = file.stem.removeprefix("port-")
        try:
            with serving(port).acquire(blocking=False):
                pass
            file.unlink(missing_ok=True)
        except Timeout:
            ports.append(port)
    return ports
