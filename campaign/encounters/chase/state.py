"""What a chase remembers between rounds."""

from collections.abc import Iterable

import msgspec

from campaign.campaigns.models import Campaign
from campaign.characters.roster import present, read
from campaign.encounters.models import Encounter
from campaign.play.gate import Gate
from rules.d100.character.profile import Profile
from rules.d100.chase.field import Course, Ending, Field, Gait, Pursuit, Runner
from rules.ids import EncounterId, Key
from rules.record import Record, Refused, to_data

KIND = "chase"
_AWAY = {Ending.ESCAPED, Ending.ABANDONED}


class Entrant(Record, frozen=True):
    """A runner: one character, or a group that runs on its best."""

    id: Key
    label: str
    fleeing: bool
    gait: Gait
    members: tuple[Key, ...]
    carried: tuple[Key, ...] = ()  # the vehicle that they drive, and its passengers


class Chase(Record, frozen=True):
    course: Course
    entrants: dict[Key, Entrant]
    pursuits: tuple[Pursuit, ...]
    round: int = 1
    fight: EncounterId | None = None  # the firefight that it came from, or led to

    def is_running(self, entrant: Entrant) -> bool:
        """Until the pursuers have picked, every quarry is."""
        live = [pursuit for pursuit in self.pursuits if pursuit.live]
        return any(each.involves(entrant.id) or (entrant.fleeing and not each.quarry) for each in live)

    def is_busy(self, entrant: Entrant) -> bool:
        """Running, or in a catch that has yet to be followed through."""
        return self.is_running(entrant) or any(each.involves(entrant.id) for each in self.catches)

    def is_away(self, entrant: Entrant) -> bool:
        """A quarry who has lost every pursuer, or a pursuer who is left behind."""
        endings = {each.ending for each in self.pursuits if each.involves(entrant.id)}
        return endings <= _AWAY and not self.is_running(entrant)

    @property
    def at_hand(self) -> set[str]:
        """The characters who are still in sight of their rivals."""
        return {
            key
            for each in self.entrants.values()
            if not self.is_away(each)
            for key in (*each.members, *each.carried)
        }

    @property
    def live(self) -> bool:
        return any(pursuit.live for pursuit in self.pursuits)

    @property
    def catches(self) -> list[Pursuit]:
        return [pursuit for pursuit in self.pursuits if pursuit.ending is Ending.CAUGHT]

    @property
    def runs_by_itself(self) -> bool:
        return all(each.gait.automatic for each in self.entrants.values() if self.is_running(each))


def chase_of(encounter: Encounter) -> Chase:
    return msgspec.convert(encounter.state, Chase)


def chases(campaign_id: int) -> dict[Encounter, Chase]:
    """Those that are under way."""
    found = Encounter.objects.filter(
        campaign_id=campaign_id, kind=KIND, stage=Encounter.Stage.RUNNING, removed=False
    )
    return {each: chase_of(each) for each in found}


def runners(campaign_id: int) -> dict[str, Encounter]:
    """Each character who is at hand in a chase, to that chase."""
    return {key: encounter for encounter, chase in chases(campaign_id).items() for key in chase.at_hand}


def under_way(encounter: Encounter | None) -> tuple[Encounter, Chase]:
    if encounter is None or not encounter.running:
        raise Refused("This chase is over.")
    return encounter, chase_of(encounter)


def remember(gate: Gate, encounter: Encounter, chase: Chase) -> None:
    """A chase ends when nobody is running, and every catch has been followed through."""
    stage = Encounter.Stage.RUNNING if chase.live or chase.catches else Encounter.Stage.ENDED
    gate.change(encounter, state=to_data(chase), stage=stage.value)


def front_runners(campaign: Campaign, entrants: Iterable[Entrant]) -> dict[str, Profile]:
    """By entrant, whose numbers count: a group's best, or if they fall, the next. The fallen have none."""
    entrants = list(entrants)
    people = read(present(campaign.pk, (key for each in entrants for key in each.members)))
    found = {}
    for each in entrants:
        left = [people[key] for key in (each.id, *each.members) if key in people and people[key].targetable]
        if left:
            found[each.id] = max(left, key=lambda who: who.can_act)
    return found


def field_of(campaign: Campaign, chase: Chase) -> Field:
    # Stored JSON keeps no order, and dice should fall in the same one every round: pursuers first.
    running = sorted(
        filter(chase.is_running, chase.entrants.values()), key=lambda each: (each.fleeing, int(each.id))
    )
    profiles = front_runners(campaign, running)
    for each in running:
        if each.id not in profiles or not profiles[each.id].can_act:
            raise Refused(f"{each.label} is in no state to run. Have them give up, or mend them first.")
    runners = tuple(Runner(_named(profiles[each.id], each), each.fleeing, each.gait) for each in running)
    return Field(campaign.ruleset, chase.course, runners, chase.pursuits, chase.round)


def _named(who: Profile, entrant: Entrant) -> Profile:
    """A group runs under its own name. It spends no Fate, so that name is never written to a sheet."""
    return who.but(id=entrant.id, name=entrant.label, fate=0) if len(entrant.members) > 1 else who
