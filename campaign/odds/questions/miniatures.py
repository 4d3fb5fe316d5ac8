"""Questions about the three miniatures games. Everyone is in range and in sight."""

from typing import Any, ClassVar

from campaign.miniatures.evasion.state import charts_of
from campaign.miniatures.game import GAMES
from campaign.miniatures.units import known_units
from campaign.odds.questions.question import (
    Comparison,
    Fields,
    Question,
    Values,
    flag,
    number,
    off_and_on,
    one_of,
)
from rules.allocation import forces
from rules.allocation import odds as allocation_odds
from rules.allocation import units as allocation
from rules.allocation.aiming import Declaration, fire_of
from rules.evasion import odds as evasion_odds
from rules.evasion import units as evasion
from rules.evasion.volley import Fire, Volley
from rules.odds.answer import Odds
from rules.odds.sampling import Sampler
from rules.ogres.attack import Attack
from rules.ogres.figure import LIMITS, Figure, Stats
from rules.ogres.odds import MOST_IN_A_ROW, odds_in_a_row
from rules.pools import MOST_DICE
from rules.sides import Side
from rules.story import GM


class UnitQuestion(Question):
    game: ClassVar[str]
    counts = "casualties"

    def unit(self, name: str, typed: Fields) -> Any:
        """One of the game's units from the list, or else fields for its numbers."""
        row = self.pick(name.capitalize(), name, known_units(self.viewer).filter(game=self.game))
        self.add_unless(row, name.capitalize(), typed)
        return row and GAMES[self.game].stats_of(row)


class AllocationQuestion(UnitQuestion):
    title, game, compares_first = "Hit allocation", "allocation", "cover"
    chances = {"morale_test": "Morale test", "wiped_out": "wiped out"}

    def lay_out(self) -> None:
        self.shooters: allocation.Unit | None = self.unit(
            "shooters",
            {
                "shots": number("Shots", 20, 1, MOST_DICE),
                "bs": number("BS", 3, 1, 10),
                "s": number("Strength", 3, 1, 10),
                "ap": number("AP", None, 1, 6, "none"),
                "twin_linked": flag("Twin-linked"),
            },
        )
        self.add_unless(not self.shooters, "Shooters", {"close": flag("Within half range")})
        self.target: allocation.Unit | None = self.unit(
            "target",
            {
                "models": number("Models", 10, 1, forces.MOST_MODELS),
                "t": number("Toughness", 4, 1, 10),
                "w": number("Wounds", 1, 1, 10),
                "save": number("Save", 5, 2, 6, "none"),
                "invulnerable": number("Inv. save", None, 2, 6, "none"),
            },
        )
        self.add(
            "Target", {"cover": one_of("Cover", [(each.value, each.capitalize()) for each in forces.Cover])}
        )

    def compare(self) -> dict[str, Comparison]:
        found = {"cover": self.each_option("cover", "Cover")}
        if self.shooters:
            return found | {"close": off_and_on("close", "Range", "Full range", "Half range")}
        return found | {"twin_linked": off_and_on("twin_linked", "Twin-linked")}

    def odds(self, values: Values, sampler: Sampler) -> Odds:
        target = allocation.Squad.of("target", 1, self.target or self._typed_target(values))
        if self.shooters:
            close = {str(row): each.count * values["close"] for row, each in enumerate(self.shooters.models)}
            declared = Declaration("shooters", "target", allocation.Aim(close=close))
            fire = fire_of(allocation.Squad.of("shooters", 0, self.shooters), target, declared)
        else:
            fire = (
                forces.Fire(
                    "gun", **{name: values[name] for name in ("s", "bs", "shots", "ap", "twin_linked")}
                ),
            )
        models = tuple(model.but(cover=forces.Cover(values["cover"])) for model in target.models)
        return allocation_odds.volley_odds(forces.Volley(fire, models), {}, sampler)

    @staticmethod
    def _typed_target(values: Values) -> allocation.Unit:
        stats = {name: values[name] for name in ("t", "w", "save", "invulnerable")}
        return allocation.Unit(
            "The target", 7, (allocation.Troops("Model", 3, count=values["models"], **stats),)
        )


class EvasionQuestion(UnitQuestion):
    title, game, compares_first = "Evasion", "evasion", "terrain"
    chances = {"suppressed": "suppressed", "wiped_out": "wiped out"}

    def lay_out(self) -> None:
        self.shooters: evasion.Unit | None = self.unit(
            "shooters",
            {
                "shots": number("Shots", 20, 1, MOST_DICE),
                "bs": number("BS", 4, 1, evasion.BEST_STAT),
                "s": number("Strength", 4, 1, evasion.BEST_STAT),
                "damage": number("Damage", 1, 1, evasion.MOST_WOUNDS),
            },
        )
        self.add("Shooters", {"long_range": flag("At long range")})
        self.target: evasion.Unit | None = self.unit(
            "target",
            {
                "models": number("Models", 10, 1, evasion.MOST_MODELS),
                "evasion": number("Evasion", 4, 0, evasion.BEST_STAT),
                "armour": number("Armour", 2, 0, evasion.BEST_STAT),
                "w": number("Wounds", 1, 1, evasion.MOST_WOUNDS),
            },
        )
        terrain = one_of("Terrain", [(each.value, each.capitalize()) for each in evasion.Terrain])
        stance = {
            "concealed": flag("Concealed"),
            "moved": flag("Moved"),
            "gone_to_ground": flag("Gone to ground"),
        }
        self.add("Target", {"terrain": terrain, **stance})

    def compare(self) -> dict[str, Comparison]:
        return {
            "terrain": self.each_option("terrain", "Terrain"),
            "moved": off_and_on("moved", "Moving", "Stood still", "Moved"),
            "gone_to_ground": off_and_on("gone_to_ground", "Going to ground", "Standing", "Gone to ground"),
            "long_range": off_and_on("long_range", "Range", "Close", "Long range"),
        }

    def odds(self, values: Values, sampler: Sampler) -> Odds:
        if self.shooters:
            firing = evasion.Fielded.fresh(self.shooters)
            shots = [(each, each.shots * firing.carrying(each)) for each in self.shooters.weapons]
        else:
            shots = [(evasion.Weapon("gun", values["s"], damage=values["damage"]), values["shots"])]
        target = self.target or evasion.Unit(
            name="The target",
            evasion=values["evasion"],
            armour=values["armour"],
            wounds=values["w"],
            models=(evasion.Model("model", values["models"]),),
        )
        stance = evasion.Stance(
            values["concealed"], values["moved"], values["gone_to_ground"], evasion.Terrain(values["terrain"])
        )
        volley = Volley(
            charts=charts_of(self.viewer.campaign),
            attacker=Side("the attacker", GM),
            defender=Side("the defender", GM),
            shooters="The shooters",
            bs=self.shooters.bs if self.shooters else values["bs"],
            fire=tuple(Fire(weapon, count, values["long_range"]) for weapon, count in shots if count),
            target=evasion.Fielded.fresh(target).but(stance=stance),
        )
        return evasion_odds.volley_odds(volley, {}, sampler)


def _stats(**initial: int) -> Fields:
    return {name: number(LIMITS[name][0], value, *LIMITS[name][1:]) for name, value in initial.items()}


class SkirmishQuestion(UnitQuestion):
    title, game, counts, compares_first = "O.G.R.E.S.", "ogres", "wounds", "attacks"
    chances = {"hit": "to hit", "drop": "to drop", "kill": "to kill"}

    def lay_out(self) -> None:
        blows = {**_stats(attack_bonus=4, ability_bonus=1), "extra_dice": flag("Extra damage dice")}
        self.attacker: Stats | None = self.unit("attacker", blows)
        self.target: Stats | None = self.unit("target", _stats(level=4, con=10, ac=6))
        manner = {
            "attacks": number("Attacks in a row", 3, 1, MOST_IN_A_ROW),
            "modifier": number("Modifier", 0, -20, 20),
        }
        self.add("The attack", manner)

    def compare(self) -> dict[str, Comparison]:
        attacks = [(f"{count} attack{'s' * (count > 1)}", {"attacks": count}) for count in range(1, 6)]
        modifiers = [(f"{each:+} to hit", {"modifier": each}) for each in (-2, 0, 2, 4)]
        return {"attacks": Comparison("Attacks", attacks), "modifier": Comparison("Modifiers", modifiers)}

    def odds(self, values: Values, sampler: Sampler) -> Odds:
        def typed(*names: str) -> Stats:
            return Stats(**{name: values[name] for name in names})

        attacker = Figure(self.attacker or typed("attack_bonus", "ability_bonus", "extra_dice"), "1")
        target = Figure(self.target or typed("level", "con", "ac"), "2")
        attack = Attack((attacker,), (target,), modifier=values["modifier"])
        return odds_in_a_row(attack, values["attacks"], {})
