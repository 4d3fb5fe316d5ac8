"""Natural Armour, Machine, Mighty Shot and Crushing Blow now work by name, and sheets had them in their numbers.

So they come out of those numbers, on the sheets and all through the log. The archive's upgrade uses this too.
A PC's weapons are left alone: only an NPC's were copied from a stat block.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db import migrations
from msgspec import UNSET

from campaign.play.changes import differences, with_value

Data = dict[str, Any]
NOTE = (
    "Its traits and talents now add armour or damage by themselves, so its own numbers were lowered to match."
)
PLACES = ("head", "body", "arms", "legs")
PARTS = ("armour", "gear", "weapons", "comrades")
_ARMOUR = re.compile(r"(?:naturalarmou?r|machine)x?(\d{0,2})")
_MENTIONED = re.compile(r"natural\W*armou?r|machine|mighty\W*shot|crushing\W*blow", re.IGNORECASE)
_DAMAGE = re.compile(r"(\d*d\d+)?([+-]?\d+)?")


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _built_in(sheet: Data) -> set[str]:
    """A perk under a name replaces its effect."""
    replaced = {_plain(name) for name, perk in sheet.get("perks", {}).items() if perk}
    return {_plain(name) for name in (*sheet.get("talents", ()), *sheet.get("traits", ()))} - replaced


def _less(armour: Data | None, points: int) -> Data | None:
    holds_it = armour and all(armour.get(place, 0) >= points for place in PLACES)
    return {place: each - points for place, each in armour.items()} if armour and holds_it else armour


def _weapon(weapon: Data, sheet: Data, line: str) -> Data:
    talent, score = ("crushingblow", "ws") if weapon.get("class") == "melee" else ("mightyshot", "bs")
    written = re.sub(
        "[\N{MINUS SIGN}\N{EN DASH}]", "-", "".join(weapon.get("damage", "1d10").lower().split())
    )
    if (
        sheet.get("kind") == "pc"
        or talent not in _built_in(sheet)
        or not (found := _DAMAGE.fullmatch(written))
    ):
        return weapon
    bonus = sheet.get(score, 30) // 10 + sheet.get("unnatural", {}).get(score, 0)
    left = int(found[2] or 0) - (2 if line in {"dh1", "rt", "dw"} else (bonus + 1) // 2)
    return weapon | {"damage": (found[1] + (f"{left:+}" if left else "")) if found[1] else str(max(0, left))}


def lowered(sheet: Data, line: str) -> Data:
    """`sheet` has its kind in it."""
    ratings = (int(found[1] or 0) for found in map(_ARMOUR.fullmatch, _built_in(sheet)) if found)
    points = max(ratings, default=0)
    new = {
        "armour": _less(sheet.get("armour"), points),
        "gear": [
            each | {"armour": _less(each["armour"], points)}
            if each.get("armour") and _ARMOUR.fullmatch(_plain(each["name"]))
            else each
            for each in sheet.get("gear", ())
        ],
        "weapons": [_weapon(each, sheet, line) for each in sheet.get("weapons", ())],
        "comrades": inside(sheet.get("comrades", []), line),
    }
    return sheet | {part: new[part] for part in PARTS if part in sheet}


def inside(value: Any, line: str) -> Any:
    """With every whole profile in it lowered, and the weapons of any attack."""
    if isinstance(value, list):
        return [inside(each, line) for each in value]
    if not isinstance(value, dict):
        return value
    if {"talents", "traits", "armour", "kind"} <= value.keys():
        return lowered(value, line)
    new = {key: inside(each, line) for key, each in value.items()}
    if isinstance(who := value.get("attacker"), dict) and not value.get("psychic"):
        held = (key for key in ("weapon", "off_hand") if isinstance(value.get(key), dict))
        new |= {key: _weapon(value[key], who, line) for key in held}
    return new


class Lowering:
    """Gives the fields of one campaign's characters and actions that change."""

    def __init__(self, line: str, model: str, characters: Iterable[Data], actions: Iterable[Data]) -> None:
        self.line, self.model = line, model
        sheets = {each["id"]: each["sheet"] | {"kind": each["kind"]} for each in characters}
        logs: dict[int, list[tuple[int, int, bool, list[Data]]]] = defaultdict(list)
        for action in actions:
            theirs = defaultdict(list)
            for change in filter(self._on_a_sheet, action["changes"]):
                theirs[change["pk"]].append(change)
            for pk, changes in theirs.items():
                logs[pk].append((action["number"], action["id"], action["status"] == "done", changes))
        self._changes: dict[int, dict[int, list[Data]]] = defaultdict(dict)
        for pk, log in logs.items():
            if pk in sheets and _MENTIONED.search(str((sheets[pk], log))):
                self._wind_back(pk, sheets[pk], sorted(log, key=lambda each: each[:2], reverse=True))

    def _on_a_sheet(self, change: Data) -> bool:
        return change["model"] == self.model and change["path"][0] == "sheet" and len(change["path"]) > 1

    def _wind_back(self, pk: int, sheet: Data, log: list[tuple[int, int, bool, list[Data]]]) -> None:
        """A change holds only what differed, so the whole sheet on each side of it is worked out from today's."""
        for _, action, done, changes in log:
            before = after = sheet
            for each in changes:
                after = with_value(after, each["path"][1:], each.get("after", UNSET))
            for each in reversed(changes):
                before = with_value(before, each["path"][1:], each.get("before", UNSET))
            old, new = lowered(before, self.line), lowered(after, self.line)
            if (old, new) != (before, after):
                self._changes[action][pk] = [
                    {"model": self.model, "pk": pk, "path": list(path)}
                    | {side: value for side, value in (("before", was), ("after", now)) if value is not UNSET}
                    for part in PARTS
                    for path, was, now in differences(
                        old.get(part, UNSET), new.get(part, UNSET), ("sheet", part)
                    )
                ]
            if done:
                sheet = before

    def character(self, record: Data) -> Data:
        sheet = record["sheet"] | {"kind": record["kind"]}
        if (new := lowered(sheet, self.line)) == sheet:
            return {}
        notes = "\n\n".join(filter(None, (record.get("gm_notes"), NOTE)))
        return {"sheet": {key: new[key] for key in record["sheet"]}, "gm_notes": notes}

    def action(self, record: Data) -> Data:
        anew = self._changes.get(record["id"], {})
        kept = [
            each
            for each in record["changes"]
            if not (self._on_a_sheet(each) and each["pk"] in anew and each["path"][1] in PARTS)
        ]
        changes = [*kept, *(each for theirs in anew.values() for each in theirs)]
        new = {"changes": changes, "setup": inside(record.get("setup", {}), self.line)}
        return {field: value for field, value in new.items() if value != record.get(field, {})}


def count_nothing_twice(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(editor.connection.alias)

    for campaign, line in list(rows("campaigns.Campaign").values_list("pk", "line")):
        characters, actions = (
            rows(model).filter(campaign_id=campaign) for model in ("characters.Character", "play.Action")
        )
        people = list(characters.values("id", "kind", "sheet", "gm_notes"))
        log = actions.values("id", "number", "status", "wizard", "changes", "setup")
        lowering = Lowering(line, "characters.character", people, log.iterator(200))
        for each in people:
            if new := lowering.character(each):
                characters.filter(pk=each["id"]).update(**new)
        for each, new in [(each, new) for each in log.iterator(200) if (new := lowering.action(each))]:
            actions.filter(pk=each["id"]).update(**new)
            for change in new.get("changes", ()):
                rows("play.Touch").get_or_create(
                    action_id=each["id"],
                    model=change["model"],
                    row=change["pk"],
                    part=".".join(change["path"][:2]),
                    defaults={"how": "wizard" if each["wizard"] else "hand", "number": each["number"]},
                )
        for pk, found in list(
            rows("imports.Entry").filter(draft__member__campaign_id=campaign).values_list("pk", "found")
        ):
            if (new := inside(found, line)) != found:
                rows("imports.Entry").filter(pk=pk).update(found=new)


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0008_index_of_names"),
        ("encounters", "0002_split_the_sheets"),
        ("imports", "0005_file_kind"),
        ("play", "0006_indexes_for_a_long_log"),
    ]
    operations = [migrations.RunPython(count_nothing_twice, migrations.RunPython.noop)]
