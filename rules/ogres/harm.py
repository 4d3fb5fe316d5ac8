"""Wounds, special effects, and what they leave of a figure."""

from rules.ogres.figure import MOST_WOUNDS, Figure, State
from rules.questions import NO, THE_GM, YES, Option, Procedure, agree, overrule
from rules.record import Record, Refused
from rules.story import Line, Tone, counted

KILL = "Instant kill"


class Stakes(Record, frozen=True):
    """What a hit can do beside its wounds."""

    mercy: bool = False
    effect: str = ""  # the one that was declared
    effects: tuple[str, ...] = (KILL,)  # all that the GM could apply: the rings, and the kill


def strike(target: Figure, wounds: int, stakes: Stakes) -> Procedure[Figure]:
    """One hit, which the GM may change, and any special effect that comes with it."""
    wounds = yield from overrule("wounds", f"Wounds to {target}", wounds, most=MOST_WOUNDS)
    left = target.stats.wounds - target.taken
    spared = stakes.mercy and 0 < left < wounds
    wounds = left if spared else wounds
    hurt = target.but(taken=target.taken + wounds)
    if wounds:
        mercy = " Mercy stops the hit there." if spared else ""
        yield Line(f"{target} takes {counted(wounds, 'wound')}.{mercy}", Tone.BAD)
    if hurt.in_the_fight:
        hurt = yield from _special_effect(hurt, stakes)
    yield from _tell_state(target, hurt)
    return hurt


def _special_effect(target: Figure, stakes: Stakes) -> Procedure[Figure]:
    effects, declared = ("None", *stakes.effects), 0
    if stakes.effect:
        prompt = f"{stakes.effect}: does it take effect on {target}?"
        yes, no = Option(YES, "Apply it", closes=True), Option(NO, "No effect", closes=True)
        if (yield from agree("effect", THE_GM, prompt, yes, no)):
            declared = effects.index(stakes.effect)
    applied = yield from overrule("effect", f"Special effect on {target}", declared, labels=effects)
    if not applied:
        return target
    yield Line(f"{target}: {effects[applied]}.", Tone.BAD)
    return target.but(slain=True) if effects[applied] == KILL else target.ringed(effects[applied])


def change_wounds(figure: Figure, change: int) -> Procedure[Figure]:
    """By hand. Taking rings off also brings back the dead, and whoever gets up starts their saves anew."""
    taken = max(0, figure.taken + change)
    if taken > MOST_WOUNDS:
        raise Refused(f"A figure carries at most {MOST_WOUNDS} wounds.")
    changed = figure.but(taken=taken, slain=figure.slain and change > 0)
    if changed == figure:
        raise Refused(f"{figure} has no wounds to take off.")
    if changed.standing or figure.state is State.DEAD:
        changed = changed.but(stable=False, failed_saves=0)
    yield Line(f"{figure} now has {counted(taken, 'wound')}.", Tone.BAD if change > 0 else Tone.GOOD)
    yield from _tell_state(figure, changed)
    return changed


def toggle_ring(figure: Figure, ring: str) -> Procedure[Figure]:
    if ring in figure.rings:
        yield Line(f"{figure} loses the ring: {ring}.", Tone.GOOD)
        return figure.but(rings=tuple(each for each in figure.rings if each != ring))
    yield Line(f"{figure}: {ring}.", Tone.BAD)
    return figure.ringed(ring)


def _tell_state(before: Figure, after: Figure) -> Procedure[None]:
    if after.state is before.state:
        return
    if after.standing:
        yield Line(f"{after} is back on their feet.", Tone.GOOD)
    elif after.state is State.DEAD:
        yield Line(f"{after} is dead.", Tone.GRAVE)
    else:
        how = "prone and unconscious" if after.in_the_fight else "and out of the fight"
        yield Line(f"{after} is down, {how}.", Tone.GRAVE)
