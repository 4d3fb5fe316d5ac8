"""Army rosters from BattleScribe and New Recruit."""

from campaign.imports.readers.battlescribe.selections import check_edition, read_roster
from campaign.imports.readers.battlescribe.units import units_in
from campaign.imports.readers.files import check_rows
from campaign.imports.readers.parsed import Cargo, Find, Haul
from rules.record import Refused


def read(data: bytes) -> Haul:
    roster = read_roster(data)
    warnings = check_edition(roster)
    finds: list[Find] = []
    left_out: list[str] = []
    for selection in roster.selections:
        units = units_in(selection)
        finds += units
        check_rows(len(finds))
        if not units:
            left_out.append(selection.name)
    if not finds:
        raise Refused("That roster has no models with stat lines. Add a unit to it, and save it again.")
    if left_out:
        warnings.append(f"Left out, as they have no stat line: {'; '.join(dict.fromkeys(left_out))}.")
    return Haul(Cargo.ROSTER, "BattleScribe roster", tuple(finds), tuple(warnings))
