"""Vehicles and those who ride in them, kept in step as each action closes."""

from collections.abc import Collection

from django.db.models import Q

from campaign.characters.models import Character, profiles_in
from campaign.characters.roster import store
from campaign.encounters.models import Combatant, Encounter
from campaign.play.gate import Gate
from rules.d100.vehicles.crew import in_step

# The fields, of a row or of its JSON, that a vehicle and its riders know of each other.
_OF_A_SHEET = {"removed", "combatant_id", "name", "vehicle", "weapons", "damage", "critical", "conditions"}
_OF_A_SHEET |= {"injuries", "traits", "skills", "ag"}
_OF_A_FIGHT = {"aboard", "driving", "ride", "motion", "position", "exposure"}


def keep_crews_aboard(gate: Gate) -> None:
    def changed(model: type[Character | Combatant], fields: Collection[str]) -> set[int]:
        ours = (each for each in gate.changes if each.model == model._meta.label_lower)
        return {each.pk for each in ours if any(key in fields for key in each.path[:2])}

    sheets, stays = changed(Character, _OF_A_SHEET), changed(Combatant, _OF_A_FIGHT)
    if not (sheets or stays):
        return
    touched = Combatant.objects.filter(Q(character__in=sheets) | Q(pk__in=stays))
    riders = Combatant.objects.filter(state__has_key="aboard").exclude(state__aboard="")
    crewed = Q(pk__in=riders.filter(encounter__in=touched.values("encounter")).values("encounter"))
    left = Q(pk__in=touched.filter(pk__in=changed(Combatant, {"aboard"})).values("encounter"))
    for encounter in Encounter.objects.filter(crewed | left):
        ids = {pk: str(who) for pk, who in touched.values_list("pk", "character")}
        moving = changed(Combatant, {"position"}) if gate.action.wizard else ()  # placing a token is no move
        fired, moved = ([ids[pk] for pk in each] for each in (changed(Combatant, {"ride"}), moving))
        store(gate, in_step(gate.campaign.ruleset, profiles_in(encounter), fired=fired, moved=moved))


def carried_by(fight: Encounter | None, runners: Collection[str]) -> tuple[str, ...]:
    """Whoever goes where these vehicles or drivers do."""
    people = profiles_in(fight) if fight else {}
    vehicles = {people[key].aboard or key for key in runners if key in people}
    along = (key for key, who in people.items() if (who.aboard or key) in vehicles)
    return tuple(key for key in along if key not in runners)
