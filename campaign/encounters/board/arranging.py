"""Changes to a board that are no move: laying it out, its cover, and what follows from play."""

from collections import Counter
from collections.abc import Iterable

from campaign.characters.roster import store
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import KIND
from campaign.encounters.models import Combatant, Encounter
from campaign.play.changes import Change
from campaign.play.gate import Gate
from rules.d100.board.layout import Board, Cover


def lay_out(gate: Gate, fight: Fight, board: Board | None) -> None:
    """Everyone lines up afresh on it. With None, the fight goes back to range bands."""
    everyone = [who.but(position=None, facing=0.0) for who in fight.combatants.values()]
    fight.remember(gate, board=board)
    store(gate, board.lined_up(everyone) if board else everyone)


def set_cover(gate: Gate, fight: Fight, before: Board, cover: Iterable[Cover]) -> None:
    """Whoever stands where it has changed has the new."""
    board = before.but(cover=tuple(each for each in cover if each.armour))
    fight.remember(gate, board=board)
    everyone = fight.combatants.values()
    changed = (who for who in everyone if board.cover_at(who.position) != before.cover_at(who.position))
    store(gate, map(board.sheltered, changed))


def keep_in_step(gate: Gate) -> None:
    """As an action closes: newcomers get a place, and cover that was worn is worn for all who are in it."""
    changes = [each for each in gate.changes if each.model == Combatant._meta.label_lower]
    joined = {each.pk for each in changes if each.path == ("removed",)}
    worn = _worn(changes) if gate.action.wizard not in ("", "adjust") else {}
    if not (joined or worn):
        return
    rows = Combatant.objects.filter(pk__in=[*joined, *worn], encounter__kind=KIND)
    for encounter in Encounter.objects.filter(pk__in=rows.values("encounter")):
        fight = Fight(encounter)
        if board := fight.state.board:
            store(gate, board.lined_up(list(fight.combatants.values())))
            wear: Counter[Cover | None] = Counter()
            for pk, who in rows.filter(pk__in=worn, encounter=encounter).values_list("pk", "character"):
                wear[board.cover_at(fight.combatant(str(who)).position)] += worn[pk]
            if any(wear):
                left = (each.but(armour=max(0, each.armour - wear[each])) for each in board.cover)
                set_cover(gate, Fight(encounter), board, left)


def _worn(changes: list[Change]) -> dict[int, int]:
    """How much cover each has lost, of those who stayed where they were."""
    moved = {each.pk for each in changes if each.path[:2] == ("state", "position")}
    covers = (each for each in changes if each.path == ("state", "cover") and each.pk not in moved)
    return {each.pk: each.before - each.after for each in covers if each.after < (each.before or 0)}
