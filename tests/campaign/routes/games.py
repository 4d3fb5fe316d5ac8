from datetime import timedelta

from django.utils import timezone

from tests.campaign.routes.who import GM, MEMBERS

ROUTES = [
    ("games:index", "GET", MEMBERS),
    ("games:plan", "GET", GM),
    ("games:begin", "POST", GM),
    ("games:move", "GET", GM),
    ("games:cancel", "POST", GM),
    ("games:answer", "POST", MEMBERS),
    ("games:calendar", "GET", MEMBERS),
    ("games:recap", "POST", GM, {"game_id": "played_id"}),
]


def arguments(table):
    games, now = table.campaign.game_sessions, timezone.now()
    return {
        "game_id": games.create(starts=now + timedelta(days=7)).pk,
        "played_id": games.create(starts=now, began_at=1).pk,
        "sent": {"answer": "yes"},
    }
