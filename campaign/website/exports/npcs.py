"""The bestiary as a spreadsheet, in the words of a stat block."""

from collections.abc import Iterator

from campaign.campaigns.models import Campaign
from campaign.characters.models import Character
from campaign.characters.roster import adversaries
from campaign.website.exports.spreadsheet import csv_lines
from rules.d100.profile import AVERAGE_SIZE, Profile
from rules.d100.skills import skill_name
from rules.d100.weapon import Weapon
from rules.record import to_data

SCORES = ("WS", "BS", "S", "T", "Ag", "Int", "Per", "WP", "Fel")
HEADER = (
    "Name",
    "Kind",
    *SCORES,
    "Wounds",
    "Armour",
    "Skills",
    "Talents",
    "Traits",
    "Weapons",
    "Gear",
    "Notes",
)


def npcs_csv(campaign: Campaign) -> Iterator[bytes]:
    return csv_lines(HEADER, map(_row, adversaries(campaign).iterator()))


def _row(npc: Character) -> list[str | int]:
    who = npc.profile
    sheet = to_data(who)
    return [
        who.name,
        who.kind.label,
        *(sheet[score.lower()] for score in SCORES),
        who.printed_wounds or who.wounds,
        ", ".join(f"{place.capitalize()} {points}" for place, points in sheet["armour"].items()),
        ", ".join(skill_name(name) + (f" {bonus:+}" if bonus else "") for name, bonus in who.skills.items()),
        ", ".join(who.talents),
        ", ".join(_traits(who)),
        ", ".join(map(_weapon, who.weapons)),
        ", ".join(item.name + (f" ({item.count})" if item.count != 1 else "") for item in who.gear),
        npc.gm_notes,
    ]


def _traits(who: Profile) -> list[str]:
    rated = {f"Unnatural {each.label}": much for each, much in who.unnatural.items()} | {
        "Daemonic": who.daemonic,
        "Fear": who.fear,
        "Size": who.size if who.size != AVERAGE_SIZE else 0,
        "Psy Rating": who.psy_rating,
    }
    return [*who.traits, *(f"{name} ({rating})" for name, rating in rated.items() if rating)]


def _weapon(weapon: Weapon) -> str:
    parts = [
        weapon.category.capitalize(),
        f"{weapon.range}m" if weapon.range else "",
        weapon.rof if weapon.is_gun else "",
        f"{weapon.damage}{'+SB' if weapon.melee else ''} {weapon.type.capitalize()}",
        f"Pen {weapon.pen}",
        f"Clip {weapon.clip}" if weapon.clip else "",
        ", ".join(weapon.qualities),
    ]
    return f"{weapon.name} ({'; '.join(filter(None, parts))})"
