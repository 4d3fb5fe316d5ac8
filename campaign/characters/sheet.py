"""A character's page, for those who play them."""

from dataclasses import dataclass
from typing import Any

from campaign.characters.tools import needs_care
from rules.d100.attack.declaration import Attack
from rules.d100.body import body_picture
from rules.d100.bonuses import Movement, bonus, movement, score_in_play
from rules.d100.fate import fate_uses
from rules.d100.fatigue import fatigue_limit
from rules.d100.profile import SIZES, Characteristic, Profile
from rules.d100.ruleset import Ruleset
from rules.d100.skills import SKILLS, skill_name, training
from rules.d100.testing import prepare
from rules.d100.weapon import Weapon
from rules.questions import Option

MOST_PIPS = 12


@dataclass(frozen=True)
class Stat:
    key: str
    short: str
    label: str
    score: int
    bonus: int


@dataclass(frozen=True)
class Skill:
    name: str
    detail: str
    target: int


@dataclass(frozen=True)
class Arm:
    weapon: Weapon
    detail: str
    target: int
    needs_care: bool


@dataclass(frozen=True)
class Pips:
    lit: list[bool]
    label: str


@dataclass(frozen=True)
class Sheet:
    profile: Profile
    description: str
    fate_name: str
    fate: Pips
    fatigue: Pips
    fate_uses: list[Option]
    stats: list[Stat]
    arms: list[Arm]
    trained: list[Skill]
    untrained: list[Skill]
    body: dict[str, Any]
    movement: Movement
    may_swap_die: bool


def sheet_of(rules: Ruleset, who: Profile) -> Sheet:
    fate, limit = rules.numbers.fate_name, fatigue_limit(rules, who)
    return Sheet(
        who,
        f"{who.kind.label}, {SIZES[who.size - 1]} size",
        fate,
        _pips(who.fate, who.fate_threshold, f"{fate} {who.fate} of {who.fate_threshold}"),
        _pips(who.fatigue, limit, f"Fatigue {who.fatigue}; collapses above {limit}"),
        fate_uses(who),
        [
            Stat(each, each.short, each.label, score_in_play(rules, who, each), bonus(rules, who, each))
            for each in Characteristic
        ],
        [_arm(rules, who, weapon) for weapon in who.arms],
        [_skill(rules, who, name) for name in sorted(who.skills)],
        [_skill(rules, who, name) for name in SKILLS if training(who, name) is None],
        body_picture(who).parts,
        movement(rules, who),
        rules.numbers.swap_die,
    )


def _pips(lit: int, of: int, label: str) -> Pips:
    return Pips([number < lit for number in range(min(MOST_PIPS, max(lit, of)))], label)


def _skill(rules: Ruleset, who: Profile, name: str) -> Skill:
    trial, trained = prepare(rules, who, name), training(who, name)
    return Skill(
        skill_name(name), trial.characteristic.short + (f" {trained:+}" if trained else ""), trial.sum.total
    )


def _arm(rules: Ruleset, who: Profile, weapon: Weapon) -> Arm:
    parts = [f"{weapon.damage} {weapon.type}", f"Pen {weapon.pen}" if weapon.pen else "", *weapon.qualities]
    if weapon.stock is not None:
        parts.append(f"{weapon.stock or 'none'} left")
    elif weapon.ammo is not None:
        parts.append(f"{weapon.ammo}/{weapon.clip} rounds" if weapon.clip else f"{weapon.ammo} rounds")
    characteristic = Attack(rules=rules, attacker=who, weapon=weapon, target=who).characteristic
    target = prepare(rules, who, characteristic).sum.total
    return Arm(weapon, " · ".join(filter(None, parts)), target, needs_care(weapon))
