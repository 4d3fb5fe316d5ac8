from campaign.encounters.models import Encounter
from rules.d100.board.layout import Board
from rules.record import to_data
from tests.campaign.routes.who import GM, MEMBERS, VEX

ROUTES = [
    ("board:set_up", "GET", GM),
    ("board:picture", "GET", MEMBERS),
    ("board:remove", "POST", GM),
    ("board:cover", "POST", GM),
    ("board:measure", "POST", GM),
    ("board:place", "POST", GM, {"by": "character_id"}),
    ("board:move", "POST", VEX, {"by": "character_id"}),
]


def arguments(table):
    table.campaign.backdrops.create(digest="yard", webp=b"RIFF")
    fight = Encounter.objects.get(pk=table.fight.pk)
    fight.state |= {"board": to_data(Board(picture="yard"))}
    fight.save()
    return {}
