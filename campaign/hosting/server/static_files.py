"""Static files are kept by a browser for good, with no build step.

Their addresses begin with a digest of them all, so a changed file is a new address.
"""

import hashlib
from importlib.metadata import version
from pathlib import Path

LIBRARIES = ("django", "django-htmx")  # those that bring files of their own


def digest(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    contents = [(path.relative_to(folder).as_posix(), path.read_bytes()) for path in files]
    return hashlib.sha256(repr((contents, [version(each) for each in LIBRARIES])).encode()).hexdigest()[:10]
