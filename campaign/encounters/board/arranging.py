"""Changes to a board that are no move: laying it out, its cover, and what follows from play."""

from collections import Counter
from collections.abc import Iterable, Sequence

from campaign.characters.roster import store
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import KIND
from campaign.encounters.models import Combatant, Encounter
from campaign.play.changes import Change
from campaign.play.gate import Gate
from rules.d100.board.geometry import Box, at, bearing, distance, step
from rules.d100.board.layout import MOST_COVER, Board, Cover
from rules.d100.board.moving import place_of, together
from rules.d100.harm.by_hand import usually_uncovered
from rules.record import Refused
from rules.story import Line

AFTER_A_CHASE = 6  # metres


def lay_out(gate: Gate, fight: Fight, board: Board | None) -> None:
    """Everyone lines up afresh on it. With None, the fight goes back to range bands."""
    old, everyone = fight.state.board or Board(), []
    for who in fight.combatants.values():
        lifted = who.but(position=None, facing=0.0)
        everyone.append(old.sheltered(lifted) if board and old.cover_at(who.position) else lifted)
    fight.remember(gate, board=board)
    store(gate, board.lined_up(everyone) if board else everyone)


def set_cover(gate: Gate, fight: Fight, before: Board, cover: Iterable[Cover]) -> None:
    """Whoever stands where it has changed has the new."""
    board = before.but(cover=tuple(each for each in cover if each.armour))
    fight.remember(gate, board=board)
    everyone = fight.combatants.values()
    changed = (who for who in everyone if board.cover_at(who.position) != before.cover_at(who.position))
    store(gate, map(board.sheltered, changed))


def draw_cover(gate: Gate, fight: Fight, board: Board, box: Box, armour: int) -> None:
    """It replaces any whose middle it lies over, so a box of no armour rubs out."""
    for corner in box.corners:
        board.check(corner)
    if not (box.width and box.height):
        raise Refused("Cover needs some width and some depth. Mark two opposite corners.")
    kept = [each for each in board.cover if each.box.centre not in box]
    if armour and len(kept) >= MOST_COVER:
        raise Refused(f"A board holds at most {MOST_COVER} pieces of cover.")
    if not armour and len(kept) == len(board.cover):
        raise Refused("To rub cover out, draw a box of AP 0 over its middle.")
    set_cover(gate, fight, board, [*kept, Cover(box, armour, usually_uncovered(gate.campaign.ruleset))])
    gate.tell(Line(f"There is new cover, of AP {armour}." if armour else "Some cover is gone."))


def stretch(gate: Gate, fight: Fight, board: Board, times: float) -> None:
    """Everyone stays on the same part of the picture."""
    board = board.stretched(times)
    fight.remember(gate, board=board)
    places = ((who, who.position) for who in fight.combatants.values() if who.position)
    store(gate, (who.but(position=board.bounds.nearest(at(p.x * times, p.y * times))) for who, p in places))
    gate.tell(Line(f"The board is {board.width:g} m by {board.height:g} m."))


def set_apart(gate: Gate, encounter: Encounter, fleeing: Sequence[str], chasing: Sequence[str]) -> None:
    """A chase has come to blows, so the pursuers stand just short of their quarry."""
    if (board := Fight(encounter).state.board) is None:
        return
    here = place_newcomers(gate, Fight(encounter)).combatants
    quarry, pursuers = ([here[key] for key in keys if key in here] for keys in (fleeing, chasing))
    if quarry and pursuers:
        goal = place_of(quarry[0])
        first = min(pursuers, key=lambda who: distance(place_of(who), goal))
        strides = together(pursuers, first, step(goal, bearing(goal, place_of(first)), AFTER_A_CHASE))
        store(gate, (board.moved(each.who, board.bounds.nearest(each.to)) for each in strides))


def place_newcomers(gate: Gate, fight: Fight) -> Fight:
    if fight.state.board:
        store(gate, fight.state.board.lined_up(list(fight.combatants.values())))
    return Fight(fight.encounter)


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
            place_newcomers(gate, fight)
            wear: Counter[Cover | None] = Counter()
            for pk, who in rows.filter(pk__in=worn, encounter=encounter).values_list("pk", "character"):
                wear[board.cover_at(fight.combatant(str(who)).position)] += worn[pk]
            if any(wear):
                left = (each.but(armour=max(0, each.armour - wear[each])) for each in board.cover)
                set_cover(gate, Fight(encounter), board, left)
                if gate.action.encounter:  # whatever follows the action writes through this copy
                    gate.action.encounter.refresh_from_db(fields=["state"])


def _worn(changes: list[Change]) -> dict[int, int]:
    """How much cover each has lost, of those who stayed where they were."""
    moved = {each.pk for each in changes if each.path[:2] == ("state", "position")}
    covers = (each for each in changes if each.path == ("state", "cover") and each.pk not in moved)
    return {each.pk: each.before - each.after for each in covers if each.after < (each.before or 0)}
