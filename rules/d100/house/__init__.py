"""House rules that hook into an attack. A file here is named after its switch, and holds one `Rule`."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from rules.d100.attack.hooks import Hook
from rules.d100.house_rules import Switch


@cache
def house_hooks(switches: frozenset[Switch]) -> tuple[Hook, ...]:
    modules = (f"{__name__}.{switch}" for switch in Switch if switch in switches)
    return tuple(import_module(module).Rule() for module in modules if find_spec(module))
