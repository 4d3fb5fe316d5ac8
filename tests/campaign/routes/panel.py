from tests.campaign.routes.who import GM, MEMBERS

ROUTES = [
    ("panel:home", "GET", GM),
    ("panel:bin", "GET", GM),
    ("panel:take_back", "POST", GM),
    ("campaigns:view_as", "GET", GM),
    ("campaigns:view_as", "POST", GM),
    ("campaigns:stop_viewing", "POST", MEMBERS),
    ("campaigns:delete", "POST", GM),
    ("campaigns:take_back", "POST", GM),
]


def arguments(table):
    return {"sort": "pc", "binned_id": table.id("Vex")}
