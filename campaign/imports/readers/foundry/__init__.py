"""Actors, items and packs from Foundry VTT's two Dark Heresy systems."""

from campaign.imports.readers.foundry.actors import read_actor
from campaign.imports.readers.foundry.documents import Document, check_game, read_documents, systems_of
from campaign.imports.readers.foundry.items import read_loose_item
from campaign.imports.readers.parsed import FileKind, ParsedFile
from rules.record import Refused

SOURCE = "Foundry VTT"


def read(text: str, reading: str = "") -> ParsedFile:
    """`reading` names the system, for actors that could be from either."""
    documents, warnings = read_documents(text)
    for document in documents:
        check_game(document)
    actors = [each for each in documents if each.is_character]
    wanted = actors or [each for each in documents if each.is_item]
    if not wanted:
        raise Refused(
            "That JSON holds no Dark Heresy character or item. In Foundry, right-click one and choose "
            "Export Data. From New Recruit, export a .ros or .rosz file."
        )
    if left_out := [
        _described(each) for each in documents if not (each.is_character if actors else each.is_item)
    ]:
        kind = "characters" if actors else "items"
        warnings.append(f"Left out, as they are not {kind}: {'; '.join(left_out)}.")
    if actors:
        parsed_items = tuple(map(read_actor, actors, systems_of(actors, reading)))
        return ParsedFile(FileKind.CHARACTERS, SOURCE, parsed_items, tuple(warnings))
    return ParsedFile(FileKind.GEAR, SOURCE, tuple(map(read_loose_item, wanted)), tuple(warnings))


def _described(document: Document) -> str:
    return f"{document.name} ({document.kind})" if document.kind else document.name
