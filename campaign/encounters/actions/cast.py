"""Who can take part in a ready-made action, and what the players know of them."""

from typing import Any

from django.db.models import Case, Q, QuerySet, When

from campaign.campaigns.models import Campaign
from campaign.characters.models import Character
from campaign.characters.roster import BESTIARY, everyone, profiles, store
from campaign.encounters.chase.state import runners
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import KIND as FIREFIGHT
from campaign.encounters.models import Encounter
from campaign.play.gate import Gate, is_unannounced
from rules.d100.actions.catalogue import remedies
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Exposure, Kind, Profile


class Cast:
    """Nothing is read until it is narrowed down, so a large bestiary costs nothing."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.runners = runners(campaign.pk)

    def in_play(self) -> QuerySet[Character]:
        """PCs, then NPCs in whatever is under way, then those in prepared fights, then the bestiary."""
        pc, running = (
            Q(kind=Kind.PC),
            Q(combatant__encounter__stage=Encounter.Stage.RUNNING) | Q(pk__in=list(self.runners)),
        )
        fielded = Q(combatant__encounter__removed=False) & (
            running | Q(combatant__encounter__stage=Encounter.Stage.PREPARED)
        )
        rank = Case(When(pc, then=0), When(running, then=1), When(BESTIARY, then=3), default=2)
        return everyone(self.campaign).filter(pc | fielded | BESTIARY).order_by(rank, "name", "pk")

    def company(self, actor: Character) -> QuerySet[Character]:
        """The other PCs, anyone in a chase, and the NPCs of the actor's fight, or else of the bestiary."""
        place = actor.encounter
        if actor.is_pc and not firefight_of(actor):
            place = None
        near = Q(kind=Kind.PC) | Q(combatant__encounter=place)
        found = self.in_play().exclude(pk=actor.pk)
        if is_unannounced(place) or not self.runners:
            return found.filter(near)
        running = everyone(self.campaign).filter(pk__in=list(self.runners))
        originals = BESTIARY & Q(name__in={each.profile.creature for each in running})
        return found.filter(near | Q(pk__in=list(self.runners))).exclude(originals)


def fight_of(character: Character) -> Encounter | None:
    fight = character.encounter
    return fight if fight and fight.running else None


def firefight_of(character: Character) -> Fight | None:
    fight = fight_of(character)
    return Fight(fight) if fight and fight.kind == FIREFIGHT else None


def as_known(character: Character) -> Profile:
    """An NPC in the bestiary, or in a fight that has yet to start, is unknown to the players."""
    if character.is_pc or not (character.in_bestiary or is_unannounced(character.encounter)):
        return character.profile
    return character.profile.but(exposure=Exposure.HIDDEN)


def as_found(campaign: Campaign, changed: list[Profile]) -> list[Profile]:
    """An NPC who is unknown was hidden for the action only."""
    stored = profiles(campaign, (who.id for who in changed))
    return [who.but(exposure=stored[who.id].exposure) for who in changed]


def store_as_found(gate: Gate, changed: list[Profile]) -> None:
    store(gate, as_found(gate.campaign, changed))


def remedies_of(who: Profile) -> dict[str, Any]:
    """The context of `actions/remedies.html`."""
    return {"remedies": remedies(who), "half_action_only": Condition.PINNED in who.conditions}
