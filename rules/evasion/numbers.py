"""What a shot needs to hit, and its target to save, with the working."""

from fractions import Fraction

from rules.evasion.charts import BEST_ROLL, EVEN_ODDS, NO_SAVE, Charts, stand_in_hit, stand_in_save
from rules.evasion.units import Stance, Terrain, Unit, Weapon
from rules.pools import SIDES, chance_of
from rules.story import Sum, Term

HIT, DEFENCE, CHARTS = "evasion_hit", "evasion_defence", "evasion_charts"


def chance_to_hit(needs: int) -> Fraction:
    return chance_of(needs) if needs <= SIDES else chance_of(SIDES) ** 2


def to_hit(charts: Charts, bs: int, target: Unit, stance: Stance, *, long_range: bool) -> Sum:
    evading = (
        Term("Evasion", target.evasion, HIT),
        Term("concealed", int(stance.in_cover), HIT),
        Term("gone to ground", int(stance.gone_to_ground), HIT),
        Term("long range", int(long_range), HIT),
    )
    evasion = _total(evading)
    needs = charts.hit_on(bs, evasion)
    chance = chance_to_hit(needs)
    return _on_the_chart((*evading, Term("BS", -bs, HIT)), stand_in_hit(bs, evasion), needs, chance)


def defence(charts: Charts, weapon: Weapon, target: Unit, stance: Stance) -> int:
    return _total(_better_defence(charts, weapon, target, stance))


def to_save(charts: Charts, weapon: Weapon, target: Unit, stance: Stance) -> Sum:
    defending = _better_defence(charts, weapon, target, stance)
    terms = (Term("Strength", weapon.strength, DEFENCE), *(each.but(value=-each.value) for each in defending))
    against = weapon.strength, _total(defending)
    needs = charts.save_on(*against)
    return _on_the_chart(terms, stand_in_save(*against), needs, chance_of(needs))


def modified(working: Sum, modifier: int, reason: str) -> Sum:
    """The table's own modifier to the dice, which takes as much off what they need."""
    if not modifier:
        return working
    needs = max(BEST_ROLL, working.total - modifier)
    limit = Term(f"at best {BEST_ROLL}+", needs - working.total + modifier, CHARTS)
    after = Sum.of(*working.terms, Term(reason or "modifier", -modifier), limit)
    return after.but(chance=round(100 * chance_to_hit(needs)))


def hit_words(needs: int) -> str:
    return f"on {needs}+" if needs <= SIDES else "on a 6 and then a 6"


def save_words(needs: int) -> str:
    return f"saved on {needs}+" if needs < NO_SAVE else "no save"


def _better_defence(charts: Charts, weapon: Weapon, target: Unit, stance: Stance) -> tuple[Term, ...]:
    """The higher of Armour and Evasion, once the weapon has had its say on each."""
    worth = charts.worth(stance.terrain)
    digging = worth.fixed if charts.fixed_values else target.evasion
    cover = (
        Term("Evasion", target.evasion, DEFENCE),
        Term("dug in", digging * stance.dug_in, DEFENCE),
        Term(
            "cover" if stance.terrain is Terrain.NONE else stance.terrain.value,
            worth.adds * stance.in_cover,
            DEFENCE,
        ),
    )
    armour = (Term("Armour", target.armour, DEFENCE),)
    return max(
        _pierced(armour, "armour", weapon.against_armour if target.armour else 0),
        _pierced(cover, "cover", weapon.against_cover if stance.in_cover else 0),
        key=_total,
    )


def _pierced(terms: tuple[Term, ...], what: str, edge: int) -> tuple[Term, ...]:
    label = f"{'better' if edge > 0 else 'worse'} against {what}"
    return (*terms, Term(label, -min(edge, _total(terms)), DEFENCE))


def _on_the_chart(terms: tuple[Term, ...], stand_in: int, needs: int, chance: Fraction) -> Sum:
    limit = stand_in - EVEN_ODDS - _total(terms)
    return Sum.of(
        Term("Stand-in chart", EVEN_ODDS, CHARTS),
        *terms,
        Term(f"at best {BEST_ROLL}+" if limit > 0 else f"at worst {NO_SAVE}", limit, CHARTS),
        Term("the GM's chart", needs - stand_in, CHARTS),
    ).but(chance=round(100 * chance))


def _total(terms: tuple[Term, ...]) -> int:
    return sum(term.value for term in terms)
