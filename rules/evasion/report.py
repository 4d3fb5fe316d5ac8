"""The designer's report: do these units, against these weapons, meet the author's four aims?"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from rules.evasion.charts import NO_SAVE, Charts
from rules.evasion.numbers import to_save
from rules.evasion.units import Role, Stance, Terrain, Unit, Weapon
from rules.pools import chance_of
from rules.record import Record, Refused
from rules.story import counted

AIMS = (
    "A save against 80% of weapons",
    "Unarmoured: tough dug in, frail moving",
    "Armoured: no gain by hiding",
    "Big: survives a failed save",
)
USUALLY, TOUGH = Fraction(4, 5), Fraction(1, 2)
MOST_COMPARED = 60


class Matchup(Record, frozen=True):
    """One unit's saves against one weapon."""

    weapon: Weapon
    moving: int  # in the open
    dug_in: int


class Verdict(Record, frozen=True):
    holds: bool
    why: str
    against: tuple[Weapon, ...] = ()  # where it fails


class Finding(Record, frozen=True):
    unit: Unit
    matchups: tuple[Matchup, ...]
    verdicts: tuple[Verdict | None, ...]  # by aim; None where an aim is about another kind of unit

    @property
    def cells(self) -> list[tuple[Matchup, list[int]]]:
        """Each matchup, with the numbers of the aims that fail there."""
        failing = [(aim, each) for aim, each in enumerate(self.verdicts, 1) if each and not each.holds]
        return [(one, [aim for aim, each in failing if one.weapon in each.against]) for one in self.matchups]


def report(charts: Charts, units: Sequence[Unit], weapons: Sequence[Weapon], cover: Terrain) -> list[Finding]:
    if not (0 < len(units) <= MOST_COMPARED and 0 < len(weapons) <= MOST_COMPARED):
        raise Refused(f"Tick from 1 to {MOST_COMPARED} units, and from 1 to {MOST_COMPARED} weapons.")
    stances, findings = (Stance(moved=True), Stance(concealed=True, terrain=cover)), []
    for unit in units:
        matchups = tuple(
            Matchup(weapon, *(to_save(charts, weapon, unit, stance).total for stance in stances))
            for weapon in weapons
        )
        verdicts = (
            _usually_saves(matchups),
            _holds_ground(matchups) if unit.role is Role.UNARMOURED else None,
            _keeps_moving(matchups) if unit.role is Role.ARMOURED else None,
            _takes_a_hit(unit, weapons) if unit.role is Role.BIG else None,
        )
        findings.append(Finding(unit, matchups, verdicts))
    return findings


def _usually_saves(matchups: Sequence[Matchup]) -> Verdict:
    unsaved = tuple(each.weapon for each in matchups if each.moving >= NO_SAVE)
    saved, faced = len(matchups) - len(unsaved), len(matchups)
    why = f"Has a save against {saved} of {faced}" + (f"; none against {_names(unsaved)}" if unsaved else "")
    return Verdict(saved >= USUALLY * faced, f"{why}.", unsaved)


def _holds_ground(matchups: Sequence[Matchup]) -> Verdict:
    dug_in, moving = _share(each.dug_in for each in matchups), _share(each.moving for each in matchups)
    why, against = f"Saves {round(100 * dug_in)}% of hits dug in, {round(100 * moving)}% moving.", []
    if dug_in <= TOUGH:
        why += " Too frail dug in."
        against += [each.weapon for each in matchups if chance_of(each.dug_in) <= TOUGH]
    if moving > TOUGH:
        why += " Too tough moving."
        against += [each.weapon for each in matchups if chance_of(each.moving) > TOUGH]
    return Verdict(not against, why, tuple(against))


def _keeps_moving(matchups: Sequence[Matchup]) -> Verdict:
    gains = tuple(each.weapon for each in matchups if each.dug_in < each.moving)
    why = f"Hiding betters its save against {_names(gains)}." if gains else "Hiding betters no save."
    return Verdict(not gains, why, gains)


def _takes_a_hit(unit: Unit, weapons: Sequence[Weapon]) -> Verdict:
    fatal = tuple(weapon for weapon in weapons if weapon.damage >= unit.wounds)
    fate = f"one failed save against {_names(fatal)} kills it" if fatal else "no one failed save kills it"
    return Verdict(not fatal, f"With {counted(unit.wounds, 'wound')}, {fate}.", fatal)


def _share(saves: Iterable[int]) -> Fraction:
    chances = [chance_of(needs) for needs in saves]
    return sum(chances, Fraction()) / len(chances)


def _names(weapons: Iterable[Weapon]) -> str:
    return ", ".join(weapon.name for weapon in weapons)
