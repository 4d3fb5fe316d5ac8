from tests.campaign.routes.who import GM, MEMBERS, OWNER, VEX

ROUTES = [
    ("exports:index", "GET", MEMBERS),
    ("exports:character", "GET", VEX),
    ("exports:npcs", "GET", GM),
    ("exports:log", "GET", MEMBERS),
    ("exports:case", "GET", GM),
    ("exports:mine", "GET", MEMBERS),
    ("exports:archive", "GET", GM),
    ("exports:arrive", "GET", OWNER),
    ("exports:arrive", "POST", OWNER),
]


def arguments(table):
    table.player.tests("Vex", "bs", "20")
    return {"action_id": table.last.pk}
