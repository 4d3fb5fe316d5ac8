#!/usr/bin/env python3
"""Run `fateburn` from a checkout, first making .venv if the dependencies are missing.

Only the standard library may be imported before `main` has found or made them.
"""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PINS = ROOT / "requirements.txt"
VENV = ROOT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def requirements(group: str) -> list[str]:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*project["dependencies"], *project["optional-dependencies"].get(group, [])]


def group_needed() -> str:
    if sys.argv[1:2] == ["test"]:
        return "dev"
    return "postgres" if os.environ.get("DATABASE_URL", "").startswith(("postgres", "pgsql")) else "site"


def installed_here(group: str) -> bool:
    """Whether this Python already has the pinned versions, as in a container or a venv of your own."""
    from importlib.metadata import distributions

    pins = dict(re.findall(r"^([\w-]+)==(\S+)", PINS.read_text(encoding="utf-8"), re.MULTILINE))
    present = {each.name.lower().replace("_", "-"): each.version for each in distributions() if each.name}
    names = [re.split(r"[^\w-]", requirement)[0] for requirement in requirements(group)]
    return all(name in present and present[name] == pins.get(name) for name in names)


def receipt(group: str) -> Path:
    """A file that exists once today's pins for this group have been installed in .venv."""
    return VENV / f"installed-{group}-{hashlib.sha256(PINS.read_bytes()).hexdigest()[:16]}"


def install(group: str) -> None:
    print(f"Setting up {VENV}. This happens once, and needs the internet.", file=sys.stderr)
    if not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit("Could not make .venv. On Debian or Ubuntu, run `apt install python3-venv` and try again.")
    if not succeeds(VENV_PYTHON, "-m", "pip", "install", "-q", "--constraint", PINS, *requirements(group)):
        sys.exit("Could not install the dependencies: pip's reason is above. Mend that and try again.")
    for old in VENV.glob("installed-*"):
        if old != receipt(old.name.split("-")[1]):
            old.unlink()
    receipt("site").touch()
    receipt(group).touch()


def succeeds(*command: str | Path) -> bool:
    # Standard input and output belong to the command being set up: `resolve -` uses both.
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def restart_in_venv() -> None:
    command = [str(VENV_PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(VENV_PYTHON, command)
    try:
        sys.exit(subprocess.call(command))  # Windows cannot replace a running process
    except KeyboardInterrupt:
        sys.exit(0)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Fateburn needs Python 3.11 or later, and this is {sys.version.split()[0]}.")

    group = group_needed()
    inside_venv = Path(sys.prefix).resolve() == VENV.resolve()
    ready = receipt(group).exists() and VENV_PYTHON.exists()
    if not ready and (inside_venv or not installed_here(group)):
        install(group)
        ready = True
    if ready and not inside_venv:
        restart_in_venv()

    from campaign.hosting.command import main as fateburn

    fateburn()


if __name__ == "__main__":
    main()
