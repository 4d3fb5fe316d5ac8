"""The GM's screen with 60 tokens, beside the same fight with no board. Someone moves before each look."""

from campaign.encounters.board.arranging import lay_out
from campaign.encounters.firefight import combatants
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.turn_wizards import set_initiative
from campaign.library import starter
from campaign.play.gate import writing
from campaign.play.viewer import Viewer
from campaign.website.demo import YARD
from tests.benchmarks import scenes
from tests.benchmarks.stopwatch import Device, Row, Stopwatch

TOKENS, WARM_UP, ROUNDS, MOST_SLOWING = 60, 3, 60, 1.5


def measure(server):
    plain, drawn = set_the_table("no board", None), set_the_table("a board", YARD)
    for rounds in (WARM_UP, ROUNDS):
        without, on_it = stopwatches = Stopwatch(), Stopwatch()
        for number in range(rounds):
            for scene, stopwatch in zip((plain, drawn), stopwatches, strict=True):
                laptop, screen = Device(server, scene.sessions[0], stopwatch), scene.pages[0]
                if scene is drawn:
                    laptop.post(f"{screen}board/place/{scene.pc}/", x=number % 9 - 8, y=number // 9)
                laptop.get(screen, "the GM's screen")
    return [
        Row(f"60 tokens: {each}", without.median(each), on_it.median(each), MOST_SLOWING) for each in on_it
    ]


def set_the_table(name, board):
    encounter, scene = scenes.set_the_table(name)
    with writing(Viewer(encounter.campaign.memberships.get(user__username=f"GM of {name}")), "More") as gate:
        more = TOKENS - scenes.COMBATANTS
        combatants.add_npcs(gate, encounter, starter.adversaries()["Gunhand"], more, grouped=True)
        fight = Fight(encounter)
        set_initiative(gate, fight, {key: 3 for key, slot in fight.slots.items() if slot.initiative is None})
        lay_out(gate, Fight(encounter), board)
    return scene
