"""Game sessions as one viewer may see them."""

from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Any

from django.core.paginator import Paginator

from campaign.journal.games.schedule import begun, guests, now_and_next
from campaign.journal.models import Attendance, GameSession
from campaign.journal.pages.reading import readable_pages
from campaign.middleware import zone_in_words
from campaign.play.viewer import Viewer

PLAYED_A_PAGE = 20


@dataclass(frozen=True)
class Planned:
    id: int
    title: str
    starts: datetime
    place: str
    moved_from: datetime | None


@dataclass(frozen=True)
class Played:
    id: int
    number: int
    title: str
    starts: datetime
    recap_url: str
    unshared: bool
    ended_at: int | None  # where the next game's share of the log begins


def planned(game: GameSession) -> Planned:
    return Planned(game.pk, game.title, game.starts, game.place, game.moved_from)


def next_game_card(viewer: Viewer) -> dict[str, Any]:
    """The context of `games/next.html` and `games/begin.html`, which belong inside a page's live element."""
    playing, game = now_and_next(viewer.campaign)
    if game is None:
        return {"game": None, "in_session": bool(playing)}
    asked = guests(viewer, game)
    return {
        "game": planned(game),
        "in_session": bool(playing),
        "zone": zone_in_words(),
        "guests": asked,
        "answers": Attendance.Answer.choices,
        "my_answer": next((guest.answer for guest in asked if guest.me), ""),
    }


def played(viewer: Viewer, page_number: str | None) -> dict[str, Any]:
    """A page of them, the newest first. A recap that the viewer may not read is as good as none."""
    games = begun(viewer.campaign).order_by("-began_at", "-pk")
    page = Paginator(games, PLAYED_A_PAGE).get_page(page_number)
    found = list(page)
    wanted = readable_pages(viewer).filter(pk__in=[game.recap_id for game in found if game.recap_id])
    recaps = {recap.pk: recap for recap in wanted.defer("text", "gm_text")}
    newer = (page.number - 1) * PLAYED_A_PAGE
    end = games[newer - 1].began_at if newer else None
    rows = []
    for number, game in zip(count(page.paginator.count - newer, -1), found):
        recap = recaps.get(game.recap_id or 0)
        url, unshared = (
            (recap.get_absolute_url(), recap.audience == recap.Audience.GM) if recap else ("", False)
        )
        rows.append(Played(game.pk, number, game.title, game.starts, url, unshared, end))
        end = game.began_at
    return {"played": rows, "page": page}
