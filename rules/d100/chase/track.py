"""How a pursuit stands, in words and as a picture."""

from rules.d100.chase.field import Course, Ending, Pursuit
from rules.story import Line, Picture, Tone

OPENING_GAP, WIDEST_GAP = 3, 6  # in the track's own paces, which are no distance in the game

_ENDINGS = {
    Ending.CAUGHT: "{pursuer} catches {quarry}: they are 6 m apart.",
    Ending.CORNERED: "{pursuer} has run {quarry} down.",
    Ending.ESCAPED: "{quarry} loses {pursuer}.",
    Ending.ABANDONED: "{pursuer} gives up the chase.",
    Ending.SURRENDERED: "{quarry} gives up to {pursuer}.",
    Ending.FIGHT: "{pursuer} and {quarry} come to blows.",
}


def gap(course: Course, pursuit: Pursuit) -> int:
    """Never nothing until the quarry is run down, nor the whole track until it is away."""
    if pursuit.ending in {Ending.ESCAPED, Ending.ABANDONED}:
        return WIDEST_GAP
    if not pursuit.live:
        return 0
    lead = (pursuit.quarry_points - pursuit.pursuer_points) * OPENING_GAP / (course.points or OPENING_GAP)
    return max(1, min(WIDEST_GAP - 1, OPENING_GAP + round(lead)))


def standing(course: Course, pursuit: Pursuit, pursuer: str, quarry: str) -> Line:
    lead = pursuit.quarry_points - pursuit.pursuer_points
    if not pursuit.live:
        text = _ENDINGS[pursuit.ending].format(pursuer=pursuer, quarry=quarry)
    elif course.points:
        scores = f"{pursuer} has {pursuit.pursuer_points}, {quarry} has {pursuit.quarry_points}"
        text = f"{scores}: first to {course.points}."
    else:
        text = (
            f"{quarry} is pulling away from {pursuer}." if lead > 0 else f"{pursuer} is closing on {quarry}."
        )
        text = text if lead else f"{pursuer} keeps pace with {quarry}."
    tallies = [
        [at < points for at in range(course.points)]
        for points in (pursuit.pursuer_points, pursuit.quarry_points)
    ]
    track = {"gap": gap(course, pursuit), "tallies": tallies}
    return Line(text, Tone.PLAIN if pursuit.live else Tone.GRAVE, picture=Picture("track", track))
