"""The last step of every reading: whatever a reader found is made fit to store and to show."""

import re
from typing import Any

import msgspec

from campaign.imports.readers.parsed import Find, Haul
from rules.record import Refused
from rules.story import VEIL_MARKS

# A database takes no NUL or lone surrogate, and the log keeps its marks for hidden names.
_UNFIT = re.compile(f"[\0\ud800-\udfff{''.join(VEIL_MARKS)}]")
_STAND_INS = dict(zip(VEIL_MARKS, "[]", strict=True))


def cleaned(haul: Haul) -> Haul:
    return haul.but(finds=tuple(map(_checked, haul.finds)), warnings=tuple(map(_fit, haul.warnings)))


def _checked(find: Find) -> Find:
    try:
        return msgspec.convert(_fit(msgspec.to_builtins(find)), Find)
    except msgspec.ValidationError as fault:
        name = _fit(find.thing.name[:80])
        raise Refused(f"“{name}” holds more than the site can ({fault}). Mend it, and try again.") from None


def _fit(value: Any) -> Any:
    if isinstance(value, str):
        return _UNFIT.sub(lambda found: _STAND_INS.get(found[0], "\N{REPLACEMENT CHARACTER}"), value)
    if isinstance(value, dict):
        return {_fit(key): _fit(each) for key, each in value.items()}
    return [_fit(each) for each in value] if isinstance(value, list | tuple) else value
