from tests.campaign.routes.who import GM

ROUTES = [
    ("forecast:show", "GET", GM),
    ("forecast:batch", "POST", GM),
]


def arguments(table):
    return {}
