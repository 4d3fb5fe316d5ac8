import re
from itertools import groupby

import campaign.miniatures.ogres.wizards  # noqa: F401
from campaign.miniatures.game import Army, Game, register_game
from campaign.miniatures.ogres.forms import FigureForm
from campaign.miniatures.ogres.projection import summary
from campaign.miniatures.ogres.state import KIND, Skirmish
from rules.ogres.figure import Role, Stats
from rules.sides import Side

HUNTERS = (
    Stats(
        "Dee Marlowe", level=4, con=14, ac=6, attack_bonus=3, ability_bonus=3, extra_dice=True, save_bonus=2
    ),
    Stats("Sergeant Oake", level=4, con=18, ac=5, attack_bonus=4, ability_bonus=1, save_bonus=3),
    Stats("Wren Sallow", level=3, ac=8, attack_bonus=1, spell_chance=65),
)
VERGER = Stats("The Verger", Role.NPC, level=7, ac=4, attack_bonus=5, extra_dice=True, spell_chance=45)
CULTIST = Stats("Cultist", Role.MOOK)


@register_game
class Ogres(Game[Stats]):
    kind, name, noun = KIND, "O.G.R.E.S. skirmishes", "figure"
    summary = "No damage rolls: each hit drapes a ring on a figure, and heroes wade through hordes of mooks."
    open_sides = False
    battle_type = Skirmish
    unit_type, unit_form = Stats, FigureForm
    demo_name = "Midnight at the Tram Depot"
    demo = Army("Hunters", HUNTERS), Army("The Congregation", (VERGER, *[CULTIST] * 8))

    def is_secret(self, unit: Stats) -> bool:
        return unit.role is not Role.HERO

    def describe(self, unit: Stats) -> str:
        return summary(unit)

    def deploy(self, sides: tuple[Side, Side], armies: tuple[Army[Stats], Army[Stats]]) -> Skirmish:
        """Copies of one true mook make a horde."""
        state = Skirmish(sides)
        for side, army in enumerate(armies):
            for kind, copies in groupby(
                army.units, lambda unit: unit.but(name=re.sub(r" \d+$", "", unit.name))
            ):
                if kind.role is Role.MOOK:
                    state = state.joined_by(list(copies), side, state.horde_name(kind.name))
                else:
                    for unit in copies:
                        state = state.joined_by([unit], side)
        return state
