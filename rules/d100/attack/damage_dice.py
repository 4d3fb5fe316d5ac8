"""The damage dice of an attack, thrown together and shared out among its hits."""

from rules.d100.attack.declaration import Shot
from rules.d100.attack.hooks import Pool
from rules.d100.attack.in_play import hooks_of
from rules.dice import Dice, Thrown
from rules.questions import NO, YES, Option, Procedure, agree, roll
from rules.record import Record
from rules.story import Line, Tone, counted


class HitDice(Record, frozen=True):
    """One hit's share of the throw."""

    thrown: Thrown
    counts: tuple[int, ...]  # what each kept die is worth, lowest first
    furious: bool  # a kept die is high enough for Righteous Fury

    @property
    def natural_ten(self) -> bool:
        return self.furious and max(self.thrown.faces) == self.thrown.sides


def damage_pool(shot: Shot) -> Pool:
    pool = Pool(shot.attack.weapon.formula.dice.count)
    for hook in hooks_of(shot.attack):
        pool = hook.pool(shot, pool)
    return pool


def read_dice(pool: Pool, thrown: Thrown) -> HitDice:
    kept = sorted(thrown.faces)[pool.dropped :]
    counts = tuple(min(pool.most, max(pool.least, face)) for face in kept)
    return HitDice(thrown, counts, thrown.sides == 10 and any(face >= pool.fury_from for face in kept))


def roll_damage(shot: Shot, hits: int) -> Procedure[list[HitDice]]:
    attack, pool = shot.attack, damage_pool(shot)
    each = pool.kept + pool.dropped
    prompt = f"Damage for {counted(hits, 'hit')}" + (f", {each} dice a hit" if hits > 1 and each > 1 else "")
    thrown = yield from roll(
        "damage", attack.attacker, prompt, Dice(hits * each, attack.weapon.formula.dice.sides)
    )
    dice = [
        read_dice(pool, thrown.but(faces=thrown.faces[hit * each : (hit + 1) * each])) for hit in range(hits)
    ]
    return (yield from _swap_for_degrees(shot, pool, dice))


def _swap_for_degrees(shot: Shot, pool: Pool, dice: list[HitDice]) -> Procedure[list[HitDice]]:
    """The attacker may swap one die for the degrees of success. The lowest is offered, if it would gain."""
    attacker, degrees = shot.attack.attacker, min(shot.result.degrees, pool.most)
    # A hit's only die is left alone if it is a natural 10: swapping it would throw the Fury away.
    swappable = [(hit.counts[0], at) for at, hit in enumerate(dice) if len(hit.counts) > hit.furious]
    if not (shot.attack.rules.numbers.swap_die and swappable):
        return dice
    lowest, at = min(swappable)
    if lowest >= degrees:
        return dice
    prompt = f"Swap a damage die of {lowest} for {degrees}, the degrees of success?"
    if not (
        attacker.swaps_die
        or (yield from agree("swap_die", attacker, prompt, Option(YES, "Swap"), Option(NO, "Keep the die")))
    ):
        return dice
    yield Line(f"A die of {lowest} is swapped for {degrees} degrees.", Tone.NOTE, audience=attacker.onlookers)
    return [*dice[:at], dice[at].but(counts=(degrees, *dice[at].counts[1:])), *dice[at + 1 :]]
