"""A game as an iCalendar file (RFC 5545)."""

import re
from datetime import UTC, datetime, timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.journal.models import GameSession

LENGTH = timedelta(hours=4)
LINE_OCTETS = 75


def calendar_file(game: GameSession, address: str) -> str:
    campaign = game.campaign
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Fateburn//Next game//EN",
        "BEGIN:VEVENT",
        # The same UID with a higher SEQUENCE moves the event in a calendar, rather than doubling it.
        f"UID:{salted_hmac('calendar', str(game.pk)).hexdigest()}@fateburn",
        f"SEQUENCE:{campaign.sequence}",
        f"DTSTAMP:{_moment(timezone.now())}",
        f"DTSTART:{_moment(game.starts)}",
        f"DTEND:{_moment(game.starts + LENGTH)}",
        f"SUMMARY:{_text(f'{campaign.name}: {game.title}' if game.title else campaign.name)}",
        *([f"LOCATION:{_text(game.place)}"] if game.place else []),
        *([f"URL:{address}"] if address else []),
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    return "".join(f"{_folded(line)}\r\n" for line in lines)


def _moment(when: datetime) -> str:
    return f"{when.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _text(typed: str) -> str:
    escaped = "\\n".join(re.sub(r"[\\;,]", r"\\\g<0>", typed).splitlines())
    return re.sub(r"[\x00-\x1f\x7f]", " ", escaped)


def _folded(line: str) -> str:
    """The limit is in octets, and a character is never split."""
    rows = [""]
    for character in line:
        if len((rows[-1] + character).encode()) > LINE_OCTETS:
            rows.append(" ")
        rows[-1] += character
    return "\r\n".join(rows)
