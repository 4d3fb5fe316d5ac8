"""What the GM has decided about spending XP and making PCs."""

import msgspec

from campaign.campaigns.models import Campaign
from campaign.play.gate import Gate
from rules.d100.character.creation import Allowance
from rules.record import Record, to_data
from rules.story import Line

KEY = "advancement"


class Policy(Record, frozen=True):
    gm_approves: bool = False
    allowance: Allowance = Allowance()


def policy_of(campaign: Campaign) -> Policy:
    return msgspec.convert(campaign.game_settings.get(KEY, {}), Policy)


def set_policy(gate: Gate, policy: Policy) -> None:
    campaign, allowance = gate.campaign, policy.allowance
    campaign.refresh_from_db(fields=["game_settings"])
    before = policy_of(campaign)
    if policy.gm_approves != before.gm_approves:
        gate.tell(Line(f"Purchases {'now' if policy.gm_approves else 'no longer'} wait for the GM."))
    if allowance != before.allowance:
        points = f"{allowance.points} points, at most {allowance.cap} in each"
        gate.tell(Line(f"A new PC’s characteristics start at {allowance.base}, plus dice or {points}."))
    if policy != before:
        gate.change(campaign, game_settings=campaign.game_settings | {KEY: to_data(policy)})
