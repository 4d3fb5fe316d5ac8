"""The numbers in a model's or a weapon's stat line."""

import re

from campaign.imports.readers.battlescribe.selections import Entry, whole
from campaign.imports.readers.parsed import RosterModels, RosterWeapon

DASHES = {"-", "\N{EN DASH}", "\N{EM DASH}"}
STATS = range(1, 11)
PIERCING = range(1, 7)
SAVES = re.compile(r"(?:([2-6])(?!\+\+)\+?|-)?(?:(?:^|[/,(])\(?([2-6])\+{0,2}\)?)?")
SHOTS = re.compile(r"\b(?:ass[a-z]*lt|heavy|pistol|ordnance|destroyer|salvo) ?(\d{1,2})\b(?![dD])")
TYPED_IN = re.compile(r"template|hellstorm|blast|barrage|grenade|bomb")


def read_models(line: Entry, count: int, warnings: list[str]) -> RosterModels:
    if line.is_vehicle:
        warnings.append(f"{line.name} is a vehicle, which is outside our rules.")
        return RosterModels(line.name, count, bs=_stat(line, "BS", []), vehicle=True)
    save, invulnerable = _saves(line, warnings)
    kind = line.values.get("unittype", line.values.get("type", "")).casefold()
    return RosterModels(
        line.name,
        count,
        bs=_stat(line, "BS", warnings),
        t=_stat(line, "T", warnings),
        w=_stat(line, "W", warnings),
        leadership=_stat(line, "Ld", warnings),
        save=save,
        invulnerable=invulnerable,
        character=bool(re.search(r"character|primarch|\(i?ch?\)", kind)),
    )


def is_gun(line: Entry) -> bool:
    """Whether it rolls to hit at range. Templates and blasts do not: their hits are typed in."""
    reach, kind = line.values.get("range", "").casefold(), line.values.get("type", "").casefold()
    melee = reach in DASHES or "melee" in reach or kind.startswith("melee") or not (reach or kind)
    return not melee and not TYPED_IN.search(f"{reach} {kind}") and "grenade" not in line.name.casefold()


def read_gun(line: Entry, warnings: list[str]) -> RosterWeapon:
    kind = line.values.get("type", "").casefold()
    shots, rapid_fire = SHOTS.search(kind), "rapid fire" in kind.replace("-", " ")
    if "salvo" in kind or not (shots or rapid_fire or re.search(r"pistol(?! ?d?\d)", kind)):
        warnings.append(f"Check the shots of {line.name}: the file says “{line.values.get('type', '')}”.")
    return RosterWeapon(
        line.name,
        s=_stat(line, "S", warnings),
        ap=None if line.values["ap"] in DASHES else _stat(line, "AP", warnings, PIERCING),
        shots=int(shots[1]) if shots else 1,
        rapid_fire=rapid_fire,
        twin_linked=bool(re.search(r"twin.?linked", f"{kind} {line.name.casefold()}")),
        gets_hot="gets hot" in kind,
    )


def _stat(line: Entry, heading: str, warnings: list[str], allowed: range = STATS) -> int | None:
    written = line.values.get(heading.lower(), "")
    number = whole(written.rstrip("*"))
    if number in allowed:
        return number
    warnings.append(_unread(line, heading, written))
    return None


def _saves(line: Entry, warnings: list[str]) -> tuple[int | None, int | None]:
    """Armour, then invulnerable: "3+/4++", "3+ (4++)", "5++", "2" or a dash."""
    written = line.values.get("save", "")
    compact = "".join("-" if mark in DASHES else mark for mark in written if mark not in " *")
    found = SAVES.fullmatch(compact.removesuffix("/-")) if compact else None
    if found is None:
        warnings.append(_unread(line, "save", written))
        return None, None
    return whole(found[1] or ""), whole(found[2] or "")


def _unread(line: Entry, heading: str, written: str) -> str:
    if written:
        return f"{line.name} has {heading} “{written}”, which our rules cannot use. Fill it in."
    return f"{line.name} has no {heading} in the file. Fill it in."
