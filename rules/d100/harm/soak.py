"""What Toughness takes off damage."""

from rules.d100.character.bonuses import base_bonus, bonus, score_in_play
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.editions import Daemonic
from rules.d100.house_rules import Switch
from rules.d100.ruleset import Ruleset
from rules.story import Sum, Term


def toughness_terms(rules: Ruleset, who: Profile, *, weapon: bool = True) -> list[Term]:
    """Base TB, Unnatural Toughness and Daemonic. Under the house rule, base TB does not stop a weapon."""
    base, whole = base_bonus(who, Characteristic.T), bonus(rules, who, Characteristic.T)
    raised = score_in_play(rules, who, Characteristic.T) // 10
    daemonic = _daemonic_soak(rules, who, raised, whole) if who.daemonic else 0
    soaks = not (weapon and rules.uses(Switch.NO_TOUGHNESS_SOAK))
    return [
        Term("TB", -base if soaks else 0, "damage"),
        Term("comrades' TB", base - raised if soaks else 0, Switch.COMRADES.value),
        Term("Unnatural Toughness", raised - whole, "damage"),
        Term("Daemonic", -daemonic, "damage"),
    ]


def _daemonic_soak(rules: Ruleset, who: Profile, natural: int, whole: int) -> int:
    """What it adds to a TB of `natural`, which any Unnatural Toughness has made `whole`."""
    if not rules.numbers.unnatural_multiplies:
        return who.daemonic
    match rules.numbers.daemonic:
        case Daemonic.ONE_MORE:
            return natural
        case Daemonic.TIMES_RATING:
            return whole * max(1, who.daemonic - 1)
        case Daemonic.DOUBLES:
            return whole


def hazard_wounds(rules: Ruleset, who: Profile, *damage: Term) -> Sum:
    """Falling, fire and Toxic ignore armour and always meet TB. Under the house rule they do at least 1."""
    terms = [*damage, *toughness_terms(rules, who, weapon=False)]
    if rules.uses(Switch.NO_TOUGHNESS_SOAK):
        short = max(0, 1 - sum(term.value for term in terms))
        terms.append(Term("to do at least 1", short, Switch.NO_TOUGHNESS_SOAK.value))
    return Sum.of(*terms)
