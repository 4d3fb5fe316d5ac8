"""A chase as one viewer may see it. Its tally is public; its runners' numbers are in the log's own lines."""

from dataclasses import dataclass

from campaign.encounters.chase.state import KIND, Chase, chase_of
from campaign.encounters.models import Encounter
from campaign.play.viewer import Viewer
from rules.d100.chase.field import Course, Gait, standing
from rules.story import Line

SLOW_START = 3  # rounds with no score, after which the GM is offered a way out


@dataclass(frozen=True)
class Lane:
    pursuer: str
    line: Line
    open_to_call: bool


@dataclass(frozen=True)
class Controls:
    """A runner whom the viewer can stop."""

    id: str
    label: str
    fleeing: bool
    gait: Gait


@dataclass(frozen=True)
class Track:
    name: str
    url: str
    status: str
    round: int
    live: bool
    lanes: list[Lane]
    runners: list[Controls]
    stalled: bool


def track_of(viewer: Viewer, encounter: Encounter, chase: Chase, *, only: str = "") -> Track:
    """`only` keeps to one runner's own pursuits."""
    names = {key: each.label for key, each in chase.entrants.items()}
    drives = {key for key, each in chase.entrants.items() if each.gait.drives}
    lanes = [
        Lane(
            each.pursuer,
            standing(
                chase.course,
                each,
                names[each.pursuer],
                names.get(each.quarry, "their quarry"),
                (each.pursuer in drives, each.quarry in drives),
            ),
            viewer.is_gm and each.live and bool(each.quarry),
        )
        for each in chase.pursuits
        if not only or each.involves(only) or (not each.quarry and chase.entrants[only].fleeing)
    ]
    runners = [
        Controls(each.id, each.label, each.fleeing, each.gait)
        for each in chase.entrants.values()
        if chase.is_running(each) and viewer.acts_for(each.id) and only in ("", each.id)
    ]
    status = f"Round {chase.round} · {_terms(chase.course)}" if chase.live else "The running is over."
    scored = any(each.pursuer_points or each.quarry_points for each in chase.pursuits if each.live)
    stalled = chase.live and chase.round > SLOW_START and not scored
    return Track(
        encounter.name, encounter.get_absolute_url(), status, chase.round, chase.live, lanes, runners, stalled
    )


def _terms(course: Course) -> str:
    modifiers = {
        "crowd": course.crowd,
        "pursuers' terrain": course.pursuer_terrain or None,
        "quarry's terrain": course.quarry_terrain or None,
    }
    shown = (f"{name} {value:+}" for name, value in modifiers.items() if value is not None)
    return " · ".join((course.baseline.capitalize(), *shown))


def tracks_of(viewer: Viewer, running: list[Encounter], character: str) -> list[Track]:
    """Of the encounters under way, the chases that a character is in."""
    chases = ((encounter, chase_of(encounter)) for encounter in running if encounter.kind == KIND)
    return [track_of(viewer, *each, only=character) for each in chases if character in each[1].entrants]
