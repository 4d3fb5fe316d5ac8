"""House rules that are effects. A file here is named after its switch, and holds one `Rule`.

docs/contributing.md walks through adding one.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from rules.d100.house_rules import Switch


@cache
def file_of(switch: Switch) -> ModuleType | None:
    name = f"{__name__}.{switch}"
    return import_module(name) if find_spec(name) else None


def wording(switch: Switch) -> str:
    """One of our own rules in full, as Markdown: its file's docstring, or failing that its summary."""
    file = file_of(switch)
    return (file and file.__doc__) or switch.rule.summary
