"""Which weapon and mode a combatant likes best against an enemy, by a rule of thumb."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from rules.d100.attack.damage_dice import damage_pool
from rules.d100.attack.declaration import Attack, Mode, Shot, blows_of, is_trained, modes_of, two_weapons_like
from rules.d100.attack.hit import added_damage, protection
from rules.d100.attack.to_hit import attack_trial, hits_scored
from rules.d100.character.body import Location
from rules.d100.character.profile import Profile
from rules.d100.character.weapon import Weapon, WeaponClass
from rules.d100.checks.trial import judge
from rules.d100.effects.in_play import needs_test
from rules.d100.forecast.scene import Scene
from rules.d100.harm.fate import Aftermath
from rules.odds.sampling import WHAT_IS_FREE, Choices
from rules.questions import YES
from rules.record import Refused

Ranking = tuple[tuple[tuple[str, ...], Mode], ...]
"""The weapons, one or a pair, and modes that the rules allow, best first."""

CHOICES: Choices = {"aftermath": Aftermath.LEFT_FOR_DEAD.value, WHAT_IS_FREE: YES}
"""Fate is burned to live, and never spent. Whatever else is offered is taken, such as a Counter Attack."""

_PLAIN_MODES = (Mode.SINGLE, Mode.SEMI, Mode.FULL)
_TALENTED_MODES = (Mode.SWIFT, Mode.LIGHTNING)
_GOOD_TO_POOR = (0.125, 0.375, 0.625, 0.875)  # passing rolls, as parts of the number needed
_FURY = 0.1  # what a hit that cannot wound is still worth


def declare(scene: Scene, attacker: Profile, held: Sequence[str], mode: Mode, target: Profile) -> Attack:
    gap = scene.gap_between(attacker, target)
    return Attack(
        rules=scene.played_by,
        attacker=attacker,
        weapon=attacker.weapon(held[0]),
        off_hand=attacker.weapon(held[1]) if held[1:] else None,
        mode=mode,
        target=target,
        band=gap.band,
        distance=gap.distance,
        cover=target.cover,
        uncovered=target.uncovered,
    )


class Tactics:
    """Worked out from how everyone starts, so that no fight depends on those played before it."""

    def __init__(self, scene: Scene, known: Mapping[str, Ranking] | None = None) -> None:
        """`known` is that of an earlier `Tactics` for the same scene, and only saves time."""
        self.scene, self.known = scene, dict(known or {})
        self._first_of_kind = {who.id: kind[0].id for kind in scene.kinds for who in kind}

    def ranked(self, attacker: Profile, target: Profile) -> Ranking:
        one, other = (self._first_of_kind.get(who.id, who.id) for who in (attacker, target))
        if (pair := f"{one} at {other}") not in self.known:
            weighed = self._weighed(self.scene.at_their_best[one], self.scene.at_their_best[other])
            best_first = sorted(weighed, key=lambda each: -each[0])
            self.known[pair] = tuple((held, mode) for _, held, mode in best_first)
        return self.known[pair]

    def _weighed(self, attacker: Profile, target: Profile) -> Iterator[tuple[float, tuple[str, ...], Mode]]:
        for weapon, *other in self._ways_to_arm(attacker):
            held = tuple(each.name for each in (weapon, *other))
            modes = [mode for mode in modes_of(weapon) if mode in _PLAIN_MODES]
            if weapon.melee:
                modes += [
                    mode for mode in _TALENTED_MODES if is_trained(self.scene.played_by, attacker, mode)
                ]
            for mode in modes:
                attack = declare(self.scene, attacker, held, mode, target)
                try:
                    yield sum(map(_promise, blows_of(attack))), held, mode
                except Refused:
                    continue  # out of range, or none left

    def _ways_to_arm(self, who: Profile) -> list[tuple[Weapon, ...]]:
        """Each weapon alone, and each pair of pistols and melee weapons that they are trained for."""
        light = (each for each in who.weapons if each.melee or each.category is WeaponClass.PISTOL)
        trained = (each for each in light if is_trained(self.scene.played_by, who, two_weapons_like(each)))
        return [*((each,) for each in who.arms), *combinations(trained, 2)]


def _promise(attack: Attack) -> float:
    """Roughly the wounds of one blow: the chance, times the hits, times what a hit to the body does."""
    trial = attack_trial(attack)
    needed = min(100, max(1, trial.sum.total))
    shots = [
        Shot(attack, judge(attack.rules, attack.attacker, trial, 1 + int(needed * part)))
        for part in _GOOD_TO_POOR
    ]
    hits = sum(map(hits_scored, shots)) / len(shots) * needed / 100
    shot, formula = shots[1], attack.wielded.formula
    terms = (*added_damage(shot), *protection(shot, attack.target, Location.BODY))
    pool, added = damage_pool(shot), formula.modifier + sum(term.value for term in terms)
    a_hit = _FURY + _through(pool.kept + pool.d10s + pool.calm_d10s, formula.dice.sides, added)
    return hits * a_hit if needs_test(attack) else a_hit


@lru_cache(maxsize=1024)
def _through(dice: int, sides: int, added: int) -> float:
    """As if the dice all showed the same face."""
    return sum(max(0, dice * face + added) for face in range(1, sides + 1)) / sides
