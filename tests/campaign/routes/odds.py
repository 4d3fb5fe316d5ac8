from tests.campaign.routes.who import MEMBERS

ROUTES = [("odds:ask", "GET", MEMBERS), ("odds:about", "GET", MEMBERS)]


def arguments(table):
    return {"about": "chase"}
