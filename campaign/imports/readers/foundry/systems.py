"""Two systems keep different things under the same names, so an actor's must be known."""

from enum import StrEnum

from campaign.imports.readers.foundry.documents import Document, dig, table, words
from campaign.imports.readers.parsed import Ambiguous
from rules.record import Refused

NAMED_AT = ("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system")


class System(StrEnum):
    POINTS = "dark-heresy"  # advances are points, and `wounds.value` is damage taken
    STEPS = "dark-heresy-2nd"  # advances are steps, and `wounds.value` is what is left


LABELS = {
    System.POINTS: "Wounds count up with damage (dark-heresy)",
    System.STEPS: "Wounds count down (dark-heresy-2nd)",
}


def check_game(document: Document) -> None:
    if (named := _named(document)) and named not in LABELS:
        raise Refused(
            f"{document.name[:80]} is from Foundry's “{named[:80]}” system. Only dark-heresy and "
            "dark-heresy-2nd can be read: paste a stat block instead."
        )


def systems_of(actors: list[Document], reading: str) -> list[System]:
    """An actor that shows no sign is of the system that was chosen, or that the rest of its file is."""
    own = [_system(actor) for actor in actors]
    in_file = {System(reading)} if reading in LABELS else {system for system in own if system}
    if None in own and len(in_file) != 1:
        raise Ambiguous(
            f"{actors[own.index(None)].name[:80]} could be from either of Foundry's Dark Heresy systems, "
            "which count Wounds and advances differently. Which is it?",
            {system.value: label for system, label in LABELS.items()},
        )
    return [system or next(iter(in_file)) for system in own]


def _named(document: Document) -> str:
    return next(filter(None, (words(dig(document.raw, path)) for path in NAMED_AT)), "")


def _system(actor: Document) -> System | None:
    if named := _named(actor):
        return System(named)
    scores = [table(each) for each in table(actor.payload.get("characteristics")).values()]
    skills = [table(each) for each in table(actor.payload.get("skills")).values()]
    advances = [str(each.get("advance")) for each in (*scores, *skills)]
    items = [Document(table(each)).payload for each in actor.contents]
    points = (
        any(advance in {"-20", "10", "15", "20", "25", "30"} for advance in advances)
        or any("aptitudes" in score for score in scores)
        or any("isAdditive" in item for item in items)
    )
    steps = (
        any(advance in {"1", "2", "3", "4"} for advance in advances)
        or "backpack" in actor.payload
        or any("modifier" in score for score in scores)
        or any("armourPoints" in item for item in items)
    )
    if points == steps:
        return None
    return System.POINTS if points else System.STEPS
