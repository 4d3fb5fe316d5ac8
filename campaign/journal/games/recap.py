"""The first draft of a recap: what the whole table saw, and apart from it what only the GM may read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from campaign.characters.history import killed_by, maimed_by
from campaign.characters.models import Character
from campaign.encounters.models import Encounter
from campaign.journal.games.schedule import share_of_log
from campaign.journal.models import GameSession
from campaign.play.changes import Change
from campaign.play.gate import is_unannounced
from campaign.play.models import Action
from campaign.play.viewer import Viewer
from rules.d100.character.profile import Side
from rules.story import VEIL_MARKS, Line, Tone, mask

BURNING = re.compile(r"(.+) burns (.+), and lives\.")
AWARD = re.compile(r"(.+?) gains (\d+) XP: (.*)", re.DOTALL)
KINDS = {"firefight": "A fight", "chase": "A chase"}
DEATHS = {Side.PARTY: "Fallen", Side.ENEMY: "Slain", Side.NEUTRAL: "Bystanders killed"}
NOTHING = "The log holds no fights that the players saw. Tell its story here."


@dataclass(frozen=True)
class Note:
    """A name under a label, such as "Slain"."""

    label: str
    name: str
    is_open: bool


@dataclass
class Scene:
    """An encounter, or with none, all that happened between them."""

    encounter: Encounter | None
    is_open: bool = False
    rounds: int = 0
    notes: list[Note] = field(default_factory=list)


def draft(gm: Viewer, game: GameSession) -> tuple[str, str]:
    """The open part and the GM's part, in Markdown."""
    scenes = sorted(_scenes(gm, game), key=lambda scene: scene.encounter is None)
    told = [_section(scene, is_open=True) for scene in scenes if scene.is_open]
    kept = [_section(scene, is_open=False) for scene in scenes]
    return "\n\n".join(filter(None, told)) or NOTHING, "\n\n".join(filter(None, kept))


def _scenes(gm: Viewer, game: GameSession) -> list[Scene]:
    onlooker = Viewer(gm.member, onlooker=True)
    encounters = Encounter.objects.filter(campaign=gm.campaign).defer("state").in_bulk()
    cast = Character.objects.filter(campaign=gm.campaign).only("name", "kind", "combatant__side").in_bulk()
    scenes: dict[int | None, Scene] = {}
    for action in share_of_log(game).defer("plan", "setup", "answers").order_by("number", "pk").iterator():
        encounter = encounters.get(action.encounter_id)
        scene = scenes.setdefault(action.encounter_id, Scene(encounter))
        lines, changes = (
            msgspec.convert(action.lines, list[Line]),
            msgspec.convert(action.changes, list[Change]),
        )
        seen = [] if _is_secret(action, encounter) else onlooker.story(lines)
        scene.is_open |= bool(seen)
        scene.rounds = max([scene.rounds, *_rounds(changes, encounter)])
        scene.notes += [*_casualties(changes, seen, cast), *_remarks(lines, seen)]
    return list(scenes.values())


def _is_secret(action: Action, encounter: Encounter | None) -> bool:
    return action.secret or is_unannounced(encounter) or bool(encounter and encounter.removed)


def _rounds(changes: list[Change], encounter: Encounter | None) -> list[int]:
    ahead = int(encounter is not None and encounter.kind == "chase")  # it stores the round to come
    counts = (each.after for each in changes if each.path[-1] == "round")
    return [count - ahead for count in counts if isinstance(count, int)]


def _casualties(changes: list[Change], seen: list[Line], cast: dict[int, Character]) -> Iterator[Note]:
    killed = killed_by(changes)
    for who in (cast[pk] for pk in killed if pk in cast):
        witnessed = any(line.text == f"{who.name} dies." for line in seen)
        yield Note(DEATHS[_side_of(who)], who.name, witnessed)
    for who in (cast[pk] for pk in maimed_by(changes) if pk in cast and pk not in killed):
        if _side_of(who) is Side.PARTY:
            yield Note("Critically wounded", who.name, bool(seen))


def _side_of(who: Character) -> Side:
    return Side.PARTY if who.is_pc else Side(who.combatant.side) if who.combatant else Side.ENEMY


def _remarks(lines: list[Line], seen: list[Line]) -> Iterator[Note]:
    for line in lines:
        is_open = any(each.text == line.text for each in seen)
        if line.tone is Tone.FATE and (burning := BURNING.match(line.text)):
            yield Note(f"Burned {burning[2]} to live", burning[1], is_open)
        elif line.tone is Tone.GOOD and (award := AWARD.match(line.text)):
            yield Note(f"{award[2]} XP ({award[3]})", award[1], is_open)
        elif line.tone is Tone.GRAVE and line.picture and line.picture.kind == "track":
            yield Note("The end of the chase", line.text.rstrip("."), is_open)


def _section(scene: Scene, *, is_open: bool) -> str:
    names: dict[str, list[str]] = {}
    for note in scene.notes:
        if note.is_open == is_open:
            names.setdefault(note.label, []).append(note.name)
    items = "\n".join(
        f"- **{_escaped(label)}:** {_escaped(', '.join(dict.fromkeys(each)))}"
        for label, each in names.items()
    )
    if scene.encounter is None:
        return items and f"## Along the way\n\n{items}"
    if not (items or is_open):
        return ""
    what = KINDS.get(scene.encounter.kind, "A battle")
    opening = f"{what} that ran to round {scene.rounds}." if scene.rounds > 1 else f"{what}."
    heading = f"## {_escaped(mask(scene.encounter.name) if is_open else scene.encounter.name)}"
    return "\n\n".join(filter(None, [heading, opening if is_open else "", items]))


def _escaped(text: str) -> str:
    one_line = " ".join(re.sub(f"[{VEIL_MARKS}]", "", text).split())
    return re.sub(r"[\\`*_\[\]<>&#|~]", r"\\\g<0>", one_line)
