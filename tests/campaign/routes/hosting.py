from tests.campaign.routes.who import ANYONE

ROUTES = [("health", "GET", ANYONE)]


def arguments(table):
    return {}
