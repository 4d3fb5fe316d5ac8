"""`fateburn resolve`: the file handling around the pure rules. No Django, no database."""

import argparse
import json
import sys
from pathlib import Path

from rules.cases import resolve_json

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
REFUSED = 2


def resolve(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="fateburn resolve", description="Run a case, or a list of them, and print the result as JSON."
    )
    parser.add_argument("file", help="a JSON file, or - for standard input")
    result, refused = resolve_file(parser.parse_args(arguments).file)
    print(json.dumps(result, indent=2))
    return REFUSED if refused else 0


def resolve_file(name: str) -> tuple[object, bool]:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        return {"refused": f"Cannot read {name}: {error.strerror}."}, True
    if len(data) > MAX_BYTES:
        return {
            "refused": f"The input is over the limit of {MAX_MEGABYTES} MB. Split it into smaller files."
        }, True
    return resolve_json(data)
