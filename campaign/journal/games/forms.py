from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from campaign.journal.games.schedule import LEEWAY
from campaign.journal.models import Attendance, GameSession
from campaign.middleware import known_zones

YEARS_AHEAD = 5


def _zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(known_zones())]


class GameForm(forms.Form):
    day = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    zone = forms.ChoiceField(
        label="Time zone", choices=_zones, help_text="The zone that you typed in. Everyone sees their own."
    )
    place = forms.CharField(max_length=200, required=False, help_text="An address, or where to meet online.")
    title = forms.CharField(max_length=120, required=False, help_text="Players see this.")

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not {"day", "time", "zone"} <= given.keys():
            return given
        now, zone = timezone.now(), ZoneInfo(given["zone"])
        starts = datetime.combine(given["day"], given["time"], zone)
        if starts < now - LEEWAY:
            self.add_error("day", "That has already passed. Pick today, or a later day.")
        elif starts > now + timedelta(days=366 * YEARS_AHEAD):
            self.add_error("day", f"That is more than {YEARS_AHEAD} years away. Check the year.")
        elif starts.astimezone(UTC).astimezone(zone).time() != given["time"]:
            skipped = f"The clocks go forward that day in {zone}, and skip {starts:%H:%M}."
            self.add_error("time", f"{skipped} Pick an earlier or a later time.")
        else:
            given["starts"] = starts
        return given


def as_typed(game: GameSession | None) -> dict[str, Any]:
    """A game in the visitor's own zone."""
    zone = {"zone": timezone.get_current_timezone_name()}
    if game is None:
        return zone
    starts = timezone.localtime(game.starts)
    return zone | {"day": starts.date(), "time": starts.time(), "place": game.place, "title": game.title}


class AnswerForm(forms.Form):
    answer = forms.ChoiceField(choices=Attendance.Answer.choices)
