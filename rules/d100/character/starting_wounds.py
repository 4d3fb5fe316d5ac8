"""How many Wounds someone has under Mooks and Wounds: at the start, as Toughness grows, and by size."""

from rules.d100.character.bonuses import base_bonus, bonus
from rules.d100.character.profile import AVERAGE_SIZE, SIZES, Characteristic, Profile
from rules.d100.effects.effect import Effect
from rules.d100.effects.in_play import effects_of
from rules.d100.house_rules import Switch
from rules.d100.ruleset import Ruleset
from rules.dice import D5
from rules.questions import Procedure, roll
from rules.record import Refused
from rules.story import Line, Sum, Term, Tone

_RULE = Switch.STARTING_WOUNDS.value


def _build(rules: Ruleset, who: Profile) -> tuple[Term, int]:
    """What size adds, and the ceiling. Sizes beyond the three named count as the nearest."""
    numbers = rules.numbers
    if who.space_marine:
        return Term("Space Marine", numbers.hulking_wounds, _RULE), numbers.marine_ceiling
    size = SIZES[who.size - 1]
    if who.size < AVERAGE_SIZE:
        return Term(size, numbers.weedy_wounds, _RULE), numbers.weedy_ceiling
    if who.size > AVERAGE_SIZE:
        return Term(size, numbers.hulking_wounds, _RULE), numbers.hulking_ceiling
    return Term(size, numbers.average_wounds, _RULE), numbers.average_ceiling


def starting_sum(rules: Ruleset, who: Profile, background: int, die: int) -> tuple[Sum, int]:
    """3 x TB + 1d5 + 3 + background + unnatural + size, and how many the ceiling held back."""
    base = base_bonus(who, Characteristic.T)
    size, ceiling = _build(rules, who)
    terms = (
        Term(
            f"{rules.numbers.wounds_per_tb} \N{MULTIPLICATION SIGN} TB {base}",
            rules.numbers.wounds_per_tb * base,
            _RULE,
        ),
        Term("on 1d5", die, _RULE),
        Term("for everyone", rules.numbers.wounds_for_everyone, _RULE),
        Term("background", background, _RULE),
        Term("Unnatural Toughness", bonus(rules, who, Characteristic.T) - base, _RULE),
        size,
    )
    over = max(0, Sum.of(*terms).total - ceiling)
    wounds = Sum.of(*terms, Term(f"past the ceiling of {ceiling}", -over, _RULE))
    return wounds.but(total=max(1, wounds.total)), over


def starting_wounds(rules: Ruleset, who: Profile, background: int = 0) -> Procedure[Profile]:
    _needs(rules, Switch.STARTING_WOUNDS, "Starting Wounds")
    thrown = yield from roll("wounds", who, f"Starting Wounds for {who}", D5)
    wounds, over = starting_sum(rules, who, background, thrown.total)
    text = f"{who} has {wounds.total} Wounds, in place of {who.wounds}."
    yield Line(text, Tone.GOOD, thrown, wounds, audience=who.confidants)
    return with_wounds(who, wounds.total, held_back=over)


def with_wounds(who: Profile, wounds: int, *, held_back: int = 0) -> Profile:
    return who.but(
        wounds=wounds,
        wounds_capped=held_back > 0,
        wounds_held_back=held_back,
        printed_wounds=None,
        damage=min(who.damage, wounds),
    )


def grow_wounds(rules: Ruleset, before: Profile, after: Profile) -> Profile:
    """`after`, with the Wounds that its rise in Toughness earns. Wounds do not fall when it is damaged."""
    if not (rules.uses(Switch.STARTING_WOUNDS) and after.is_pc):
        return after
    unnatural = min(before.unnatural.get(Characteristic.T, 0), after.unnatural.get(Characteristic.T, 0))
    return follow_toughness(
        rules,
        before.but(unnatural={Characteristic.T: unnatural}),
        after.but(best_toughness_bonus=_counted_bonus(before)),
    )


def follow_toughness(rules: Ruleset, before: Profile, after: Profile) -> Profile:
    """Wounds follow a Toughness that is retyped, up or down, so that correcting a slip leaves no trace."""
    if not (rules.uses(Switch.STARTING_WOUNDS) and after.is_pc):
        return after
    numbers, toughness = rules.numbers, Characteristic.T
    if after.best_toughness_bonus <= base_bonus(after, toughness):
        after = after.but(best_toughness_bonus=0)
    from_bonus = numbers.wounds_per_tb * (_counted_bonus(after) - _counted_bonus(before))
    from_unnatural = after.unnatural.get(toughness, 0) - before.unnatural.get(toughness, 0)
    gain = from_bonus + (0 if numbers.unnatural_multiplies else from_unnatural)
    if not gain:
        return after
    _, ceiling = _build(rules, after)
    earned = after.wounds + after.wounds_held_back + gain
    wounds = max(after.wounds, min(earned, ceiling)) if gain > 0 else max(1, min(after.wounds, earned))
    nurgle = (
        (wounds > after.wounds) - (wounds < after.wounds) if numbers.nurgle_advances and from_bonus else 0
    )
    return after.but(
        wounds=wounds,
        damage=min(after.damage, wounds),
        wounds_capped=earned > wounds,
        wounds_held_back=max(0, earned - wounds),
        nurgle_advances=max(0, after.nurgle_advances + nurgle),
    )


def _counted_bonus(who: Profile) -> int:
    """A bonus that is damaged still counts, so it earns nothing twice when it recovers."""
    return max(base_bonus(who, Characteristic.T), who.best_toughness_bonus)


def growth_told(before: Profile, after: Profile) -> Line | None:
    if after.wounds == before.wounds:
        newly_held = after.wounds_capped and not before.wounds_capped
        return Line(f"Wounds stay at {after.wounds}, held at the ceiling.", Tone.NOTE) if newly_held else None
    if after.wounds < before.wounds:
        return Line(f"Wounds go back with Toughness, from {before.wounds} to {after.wounds}.", Tone.NOTE)
    held = ", held at the ceiling" if after.wounds_capped else ""
    nurgle = (
        " That counts as one more Nurgle advance." if after.nurgle_advances > before.nurgle_advances else ""
    )
    return Line(
        f"Wounds grow with Toughness, from {before.wounds} to {after.wounds}{held}.{nurgle}", Tone.GOOD
    )


def check_talents(rules: Ruleset, who: Profile) -> None:
    for each in effects_of(rules, who.but(traits=(), perks={})).at(Effect.check_allowed):
        each.check_allowed(rules, who)


def adversary_wounds(rules: Ruleset, who: Profile) -> Profile:
    """Raise an NPC's printed Wounds by its size. Doing it twice changes nothing."""
    _needs(rules, Switch.ADVERSARY_WOUNDS, "Adversaries' Wounds")
    if who.is_pc or who.horde:
        raise Refused(f"{who} is a {'PC' if who.is_pc else 'Horde'}, whose Wounds are never raised by size.")
    printed = who.printed_wounds or who.wounds
    by_size = getattr(rules.numbers, f"size_{who.size}_wounds", 0)  # the two smallest gain nothing
    return who.but(printed_wounds=printed, wounds=max(1, printed + by_size))


def _needs(rules: Ruleset, switch: Switch, name: str) -> None:
    if not rules.uses(switch):
        raise Refused(f"The house rule {name} ({switch}) is switched off.")
