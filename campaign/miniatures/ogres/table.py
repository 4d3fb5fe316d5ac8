"""A skirmish as it is being played: who plays each figure, and the campaign's settings."""

import msgspec

from campaign.campaigns.models import Campaign
from campaign.encounters.models import Encounter
from campaign.miniatures.battles import under_way
from campaign.miniatures.ogres.state import Skirmish
from campaign.play.models import Seat
from rules.ogres.figure import Figure
from rules.ogres.harm import KILL, Stakes
from rules.record import Record, Refused
from rules.story import GM

KIND = "ogres"


class Settings(Record, frozen=True):
    mercy: bool = False
    spells_on_d20: bool = False


def settings_of(campaign: Campaign) -> Settings:
    return msgspec.convert(campaign.game_settings.get(KIND, {}), Settings)


def seated(campaign: Campaign, state: Skirmish) -> Skirmish:
    """A figure answers to its own seat, else its side's, else the GM. Only players' figures show numbers."""
    seats = Seat.objects.filter(campaign=campaign).select_related("member")
    by_a_gm = {seat.key: seat.member.is_gm for seat in seats}
    figures: dict[str, Figure] = {}
    for group in state.slots().values():
        wanted = state.own_seat(group), state.sides[group[0].side].seat
        seat = next((each for each in wanted if each in by_a_gm), GM)
        figures |= {each.key: each.but(seat=seat, secret=by_a_gm.get(seat, True)) for each in group}
    return state.but(figures=figures)


def in_play(campaign: Campaign, battle: Encounter | None) -> Skirmish:
    """For reading only: a change starts from `under_way`."""
    return seated(campaign, under_way(battle, Skirmish))


def stakes_of(campaign: Campaign, state: Skirmish, effect: str) -> Stakes:
    effects = (*state.rings, KILL)
    if effect and effect not in effects:
        raise Refused(f"There is no ring called “{effect}” in this battle.")
    return Stakes(settings_of(campaign).mercy, effect, effects)
