"""Comrade units in a fight. A unit is one character, whose sheet holds its comrades."""

from collections.abc import Mapping, Sequence

from campaign.characters.models import Character
from campaign.characters.roster import store
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.turn_wizards import set_initiative
from campaign.encounters.models import Encounter
from campaign.play.gate import Gate
from rules.d100.character.comrades import form_unit, in_units_of, leader_id, orphans, unpooled, with_comrade
from rules.d100.character.profile import Comrade, Kind, Profile
from rules.record import Refused
from rules.story import GM_ONLY, Line, Tone


def free_troops(people: Sequence[Profile]) -> list[Profile]:
    return [who for who in people if who.kind is Kind.TROOP and not (who.comrades or who.horde or who.dead)]


def unite(gate: Gate, fight: Fight, leader: Profile, abilities: Mapping[str, str]) -> None:
    """`abilities` has each new comrade's id, and what they bring."""
    _before_combat(fight)
    if leader.id in abilities:
        raise Refused(f"{leader.name} cannot be their own comrade.")
    if not set(abilities) <= set(fight.combatants):
        raise Refused("One of those is no longer in the fight on their own. Pick again.")
    joining = [Comrade(fight.combatants[key], ability) for key, ability in abilities.items()]
    if not all(each.who.is_beside(leader) for each in joining):
        raise Refused(f"A unit is all of one side. Pick comrades who are on the side of {leader.name}.")
    _take_the_field(gate, fight, [form_unit(gate.campaign.ruleset, leader, joining)])


def unite_squad(gate: Gate, fight: Fight, member: Profile, size: int) -> None:
    _before_combat(fight)
    troops = free_troops(fight.slots[fight.slot_key(member.id)].members)
    if len(troops) < 2:
        raise Refused(f"{member.name} has no squad with two Troops who are free to form a unit.")
    units = in_units_of(gate.campaign.ruleset, troops, size)
    _take_the_field(gate, fight, [unit for unit in units if unit.comrades])


def _before_combat(fight: Fight) -> None:
    if fight.encounter.stage != Encounter.Stage.PREPARED:
        raise Refused("No unit forms once combat has begun. Reinforcements may arrive already formed.")


def _take_the_field(gate: Gate, fight: Fight, units: list[Profile]) -> None:
    store(gate, units)
    joined = {each.who.id for unit in units for each in unit.comrades} & set(fight.combatants)
    for row in Character.objects.filter(pk__in=joined):
        gate.change(row, removed=True)
    for unit in units:
        names = " and ".join(each.who.name for each in unit.comrades)
        gate.tell(Line(f"{unit.name} forms a unit with {names}.", audience=GM_ONLY))


def store_with_comrades(gate: Gate, fight: Fight, changed: Sequence[Profile]) -> None:
    """Store an attack's outcome. A comrade who was targeted alone goes back on their leader's sheet."""
    sheets = {who.id: who for who in changed if leader_id(who.id) == who.id}
    for who in changed:
        if (key := leader_id(who.id)) != who.id:
            leader = sheets.get(key) or fight.combatant(key)
            number = next(number for number, each in unpooled(leader).items() if each.id == who.id)
            sheets[key] = with_comrade(leader, number, who)
    store(gate, sheets.values())
    for leader in filter(orphans, sheets.values()):
        fight_on(gate, Fight(fight.encounter), leader)


def fight_on(gate: Gate, fight: Fight, leader: Profile) -> None:
    """Comrades who outlive their leader take rows of their own, at the leader's initiative."""
    if not (survivors := orphans(leader)):
        raise Refused(f"Units never split: comrades fight alone only if they outlive {leader.name}.")
    rows = [Character.copy_into(gate, fight.encounter, who) for who in survivors]
    store(
        gate, [leader.but(comrades=tuple(each for each in leader.comrades if each.pooled or each.who.dead))]
    )
    gate.tell(*(Line(f"{who} fights on alone.", Tone.NOTE, audience=who.witnesses) for who in survivors))
    if (initiative := fight.state.initiative.get(fight.slot_key(leader.id))) is not None:
        set_initiative(gate, Fight(fight.encounter), {str(row.pk): initiative for row in rows})
