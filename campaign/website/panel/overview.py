"""The party's numbers side by side, for a GM."""

from dataclasses import dataclass

from campaign.advancement.models import experience_of
from campaign.campaigns.models import Campaign
from campaign.characters.roster import party
from campaign.characters.sheet import Sheet
from rules.d100.character.advancement import Experience
from rules.d100.checks.trial import prepare


@dataclass(frozen=True)
class Numbers:
    sheet: Sheet
    awareness: int
    armour: str
    xp: Experience


def party_numbers(campaign: Campaign) -> dict[str, Numbers]:
    """By each PC's id."""
    rules, found = campaign.ruleset, {}
    for pc in party(campaign):
        who = pc.profile
        sheet = Sheet(rules, who)
        least, *_, most = sorted(part["armour"] or 0 for part in sheet.body.values())
        armour = str(least) if least == most else f"{least}\N{EN DASH}{most}"
        found[who.id] = Numbers(sheet, prepare(rules, who, "awareness").sum.total, armour, experience_of(pc))
    return found
