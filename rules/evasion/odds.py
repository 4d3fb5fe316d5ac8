"""The casualties of a volley. A unit's models share their numbers, so this is always exact."""

from collections import defaultdict

from rules.evasion.charts import NO_SAVE
from rules.evasion.numbers import chance_to_hit
from rules.evasion.volley import Toll, Volley, why_suppressed
from rules.odds.answer import Odds
from rules.odds.distribution import Distribution, added, successes, tally
from rules.odds.sampling import Choices, Sampler
from rules.pools import chance_of


def volley_odds(setup: Volley, choices: Choices, sampler: Sampler) -> Odds:
    """Chances: "wiped_out" and "suppressed". No choice changes how many fall, only which."""
    failed: dict[int, list[float]] = defaultdict(lambda: [1.0])  # saves, by damage
    unsavable, no_save_rolled = [1.0], 1.0
    for fire in setup.fire:
        damage = fire.weapon.damage
        hit, needs = chance_to_hit(setup.to_hit(fire).total), setup.to_save(fire).total
        failed[damage] = added(failed[damage], successes(fire.shots, float(hit * (1 - chance_of(needs)))))
        hits = successes(fire.shots, float(hit))
        if needs < NO_SAVE:
            no_save_rolled *= hits[0]
        else:
            unsavable = added(unsavable, hits)
    lost = _casualties(setup, failed)
    chances = {
        "wiped_out": sum(lost[setup.target.size :], 0.0),
        "suppressed": _suppressed(setup, unsavable, no_save_rolled),
    }
    return Odds(tuple(lost), chances)


def _casualties(setup: Volley, failed: dict[int, list[float]]) -> list[float]:
    size, wounds, tolls = setup.target.size, setup.target.unit.wounds, {Toll(): 1.0}
    for damage in sorted(failed, reverse=True):
        after: dict[Toll, float] = defaultdict(float)
        for before, chance in tolls.items():
            toll = before
            for share in failed[damage]:
                after[toll] += chance * share
                if toll.dead < size:
                    toll = toll.after(damage, wounds)
        tolls = after
    return tally((toll.dead, chance) for toll, chance in tolls.items())


def _suppressed(setup: Volley, unsavable: Distribution, no_save_rolled: float) -> float:
    """The number of hits matters only when none of them allowed a save."""
    target = setup.target

    def marked(hits: int, *, rolled_a_save: bool) -> bool:
        hit = target.but(phase=target.phase.but(hits=target.phase.hits + hits))
        return bool(why_suppressed(hit, rolled_a_save=rolled_a_save))

    by_hits = sum(chance for hits, chance in enumerate(unsavable) if marked(hits, rolled_a_save=False))
    return (1 - no_save_rolled) * marked(1, rolled_a_save=True) + no_save_rolled * by_hits
