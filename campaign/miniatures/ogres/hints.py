"""The odds on the page before an attack. Nothing here reads the numbers of a figure that is secret."""

from collections.abc import Iterable
from functools import cache

from campaign.play.figures import chance_of, mean_of
from campaign.play.hints import Hints, sampler
from campaign.play.viewer import Viewer
from rules.ogres.attack import Attack
from rules.ogres.figure import Figure, Role, Stats
from rules.ogres.odds import attack_odds
from rules.story import counted

GUESSES = tuple(Figure(Stats(role=Role.NPC, level=10, ac=ac)) for ac in (9, 6, 3))  # too tough to drop


def attack_hints(viewer: Viewer, declared: Attack, offered: Iterable[Figure]) -> Hints:
    @cache
    def against(stats: Stats, taken: int) -> str:
        """Mooks that differ only in name are worked out once."""
        odds = attack_odds(declared.but(targets=(Figure(stats, taken=taken),)), {}, sampler())
        return f"{mean_of(odds)} wounds\n{chance_of(odds, 'drop')} to {_fell(taken < stats.wounds)}"

    hints = {
        f"target={each.key}": against(each.stats.but(name=""), each.taken)
        if viewer.is_in(each.audience)
        else f"{counted(declared.attackers[0].next_wounds, 'wound')} a hit\nAC is secret"
        for each in offered
    }
    known = all(viewer.is_in(each.audience) for each in declared.targets)
    return hints | {"plan": _as_it_stands(declared) if known else _by_guesswork(declared)}


def _fell(standing: bool) -> str:
    return "drop" if standing else "kill"


def _as_it_stands(declared: Attack) -> str:
    odds = attack_odds(declared, {}, sampler())
    whom = " someone" if len(declared.targets) > 1 else ""
    drop = f"{chance_of(odds, 'drop')} to drop{whom} · " * any(each.standing for each in declared.targets)
    return (
        f"Expect {mean_of(odds)} wounds · {chance_of(odds, 'hit')} to hit\n"
        f"{drop}{chance_of(odds, 'kill')} to kill"
    )


def _by_guesswork(declared: Attack) -> str:
    one = declared.but(attackers=declared.attackers[:1], targets=declared.targets[:1])
    odds = [attack_odds(one.but(targets=(guess,)), {}, sampler()) for guess in GUESSES]
    return (
        f"If AC {' / '.join(str(guess.stats.ac) for guess in GUESSES)}: "
        f"{' / '.join(chance_of(each, 'hit') for each in odds)} to hit\n"
        f"and {' / '.join(map(mean_of, odds))} wounds an attack"
    )
