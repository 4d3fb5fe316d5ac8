"""The same attack between recruits and between veterans of 30 talents each, turn and turn about."""

from random import Random

from campaign.characters.models import Character
from campaign.play.gate import writing
from campaign.play.viewer import Viewer
from rules.d100.effects.in_play import effects_of
from tests.benchmarks import scenes, steps
from tests.benchmarks.stopwatch import Device, Row, Stopwatch

WARM_UP, ROUNDS, MOST_SLOWING = 3, 80, 1.3
# Each has a step in making an attack or in meeting one.
TALENTS = (
    *("Ambidextrous", "Two-Weapon Master", "Gunslinger", "Blade Dancer", "Sidearm", "Bulging Biceps"),
    *("Berserk Charge", "Blademaster", "Blind Fighting", "Combat Master", "Double Team", "Marksman"),
    *("Deadeye Shot", "Sharpshooter", "Target Selection", "Hard Target", "Hatred (Mutants)", "Double Tap"),
    *("Step Aside", "Wall of Steel", "Counter Attack", "Mighty Shot", "Crushing Blow", "Hammer Blow"),
    *("Inescapable Attack (Ranged)", "Flesh Render", "Nowhere to Hide", "True Grit", "Resistance (Fear)"),
    "Natural Armour (1)",
)


def measure(server):
    tables = [set_the_table("recruits", ()), set_the_table("veterans", TALENTS)]
    for rounds in (WARM_UP, ROUNDS):
        none, thirty = stopwatches = Stopwatch(), Stopwatch()
        for number in range(rounds):
            for scene, stopwatch in zip(tables, stopwatches, strict=True):
                laptop, phone = (Device(server, each, stopwatch) for each in scene.sessions)
                steps.attack(laptop, phone, scene, Random(f"{rounds} {number}"))
    return [Row(f"30 talents: {each}", none.median(each), thirty.median(each), MOST_SLOWING) for each in none]


def set_the_table(name, talents):
    """The target has Wounds enough that neither table comes to a critical."""
    fight, scene = scenes.set_the_table(name)
    campaign = fight.campaign
    with writing(Viewer(campaign.memberships.get(user__username=f"GM of {name}")), "Training") as gate:
        for row in Character.objects.filter(pk__in=[scene.pc, scene.mooks[0]]):
            row.store(gate, who := row.profile.but(talents=talents, traits=(), perks={}, wounds=60))
            working = {each.label for each in effects_of(campaign.ruleset, who).all}
            assert not (idle := {each.removesuffix(" (1)") for each in talents} - working), idle
    return scene
