"""The odds on the page before a volley: as it stands, and with each target, sight, weapon and range."""

from contextlib import suppress

from campaign.campaigns.models import Campaign
from campaign.miniatures.evasion.state import Battlefield, VolleyPlan
from campaign.miniatures.evasion.wizards import aimed
from campaign.play.figures import chance_of, mean_of
from campaign.play.hints import Hints, sampler
from rules.evasion.odds import volley_odds
from rules.evasion.volley import Sight
from rules.odds.answer import Odds
from rules.record import Refused


def volley_hints(campaign: Campaign, field: Battlefield, plan: VolleyPlan) -> Hints:
    def odds(**changes: object) -> Odds:
        return volley_odds(aimed(campaign, field, plan.but(**changes)), {}, sampler())

    hints = {}
    with suppress(Refused):
        whole = odds()
        hints["plan"] = (
            f"Expect {mean_of(whole)} casualties\n"
            f"{chance_of(whole, 'suppressed')} to suppress · {chance_of(whole, 'wiped_out')} wiped out"
        )
    for target in field.standing(1 - field.place(plan.shooters).side):
        with suppress(Refused):
            hints[f"target={target}"] = f"{mean_of(odds(target=target))} casualties"
    for sight in Sight:
        with suppress(Refused):
            hints[f"sight={sight}"] = f"{mean_of(odds(sight=sight))} casualties"
    for weapon in range(len(plan.firing)):
        alone = tuple(models * (each == weapon) for each, models in enumerate(plan.firing))
        with suppress(Refused):
            near, far = (mean_of(odds(firing=alone, long_range=(far,) * len(alone))) for far in (False, True))
            hints[f"weapon={weapon}"] = f"Alone: {near} casualties · {far} at long range"
    return hints
