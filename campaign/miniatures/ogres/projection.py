"""The tracker as one viewer may see it. Rings are on the table; a GM's figure keeps its numbers."""

from dataclasses import dataclass

from campaign.miniatures.ogres.state import Skirmish
from campaign.play.viewer import Viewer
from rules.ogres.figure import Figure, Role, State, Stats
from rules.ogres.rounds import bonus_left
from rules.story import counted

MOST_RINGS_DRAWN = 8


@dataclass(frozen=True)
class Token:
    """One figure. Each ring is its colour, the mark drawn within it, and its name."""

    key: str
    name: str
    taken: int
    total: int | None
    reds: range
    rings: list[tuple[str, str, str]]
    status: str
    standing: bool
    dying: bool
    owes_a_save: bool


@dataclass(frozen=True)
class Row:
    key: str
    name: str
    side: str
    initiative: int | None
    tokens: list[Token]
    horde: bool
    standing: int
    numbers: str
    next_hit: int | None  # its wounds, if they vary
    hero: bool
    caster: bool
    acting: bool
    playable: bool
    mine: bool
    player: str
    free: bool  # this viewer could take its seat


def summary(stats: Stats) -> str:
    return f"{counted(stats.wounds, 'wound')} · {_numbers(stats)}"


def _numbers(stats: Stats) -> str:
    """All but its wounds, which its rings show."""
    deals = " then ".join(map(str, stats.pattern))
    parts = [f"AC {stats.ac}", f"attack {stats.attack_bonus:+}", f"deals {deals}"]
    return " · ".join(parts + ([f"spells {stats.spell_chance}%"] if stats.spell_chance else []))


def token(viewer: Viewer, state: Skirmish, figure: Figure) -> Token:
    return Token(
        figure.key,
        str(figure),
        figure.taken,
        figure.stats.wounds if viewer.is_in(figure.audience) else None,
        range(min(figure.taken, MOST_RINGS_DRAWN)),
        [(state.rings.get(ring, "white"), ring[0].upper(), ring) for ring in figure.rings],
        _status(figure),
        figure.standing,
        figure.dying,
        state.owes_a_save(figure),
    )


def rows(viewer: Viewer, state: Skirmish) -> list[Row]:
    """`state` is seated."""
    members = dict(viewer.campaign.memberships.values_list("pk", "user__username"))
    found = []
    for key, group in state.slots().items():
        first, own_seat = group[0], state.own_seat(group)
        known, hero = viewer.is_in(first.audience), first.stats.role is Role.HERO
        found.append(
            Row(
                key,
                first.horde or str(first),
                state.sides[first.side].label,
                first.initiative,
                [token(viewer, state, each) for each in group],
                horde=bool(first.horde),
                standing=sum(each.standing for each in group),
                numbers=(summary if first.horde else _numbers)(first.stats) if known else "",
                next_hit=first.next_wounds if known and len(first.stats.pattern) > 1 else None,
                hero=hero,
                caster=known and first.stats.spell_chance > 0,
                acting=state.turn.acting == key,
                playable=viewer.acts_for(first.seat),
                mine=own_seat in viewer.seats,
                player=members.get(viewer.taken.get(first.seat, 0), ""),
                free=hero and own_seat not in viewer.taken and not viewer.is_gm,
            )
        )
    return found


def _status(figure: Figure) -> str:
    if figure.state is State.DEAD:
        return "Dead"
    if figure.standing:
        return ""
    if figure.dying:
        return f"Down, dying: saves at +{bonus_left(figure)}"
    return "Down, stable" if figure.in_the_fight else "Out"
