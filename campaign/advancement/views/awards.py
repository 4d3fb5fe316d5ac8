"""The GM's page: awarding XP, answering purchases, and the campaign's policy."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaign.accounts.access import Request
from campaign.advancement import ledger
from campaign.advancement.forms import AwardForm, PolicyForm
from campaign.advancement.models import experience_of
from campaign.advancement.policy import policy_of, set_policy
from campaign.campaigns.returning import way_back
from campaign.characters.roster import party
from campaign.play.gate import writing
from campaign.play.pages import done, gm_page, gm_tap, render_live, token_of, valid
from campaign.play.viewer import Viewer
from rules.record import Refused
from rules.story import counted


@gm_page
def awards(request: Request, viewer: Viewer) -> HttpResponse:
    campaign, sent = viewer.campaign, request.POST if request.method == "POST" else None
    sets_policy = "policy" in request.POST
    award = AwardForm(campaign, None if sets_policy else sent)
    policy = PolicyForm(policy_of(campaign), sent if sets_policy else None)
    here = reverse("advancement:awards", args=[campaign.pk])
    if award.is_bound:
        given = valid(award)  # a refusal leaves the GM where they were: here, or on the panel
        to, xp, reason = given["to"], given["xp"], given["reason"]
        with writing(viewer, "XP awarded", token=token_of(request)) as gate:
            ledger.award(gate, to, xp, reason)
        messages.success(request, f"{xp} XP awarded to {counted(len(to), 'PC')}.")
        return done(request, viewer, way_back(request, campaign.pk, "advancement:awards"))
    if policy.is_valid():
        with writing(viewer, "Advancement settings") as gate:
            set_policy(gate, policy.policy)
        messages.success(request, "The settings are saved.")
        return done(request, viewer, here)
    context = {
        "award": award,
        "policy": policy,
        "party": [(pc.pk, pc.name, experience_of(pc)) for pc in party(campaign)],
        "waiting": ledger.waiting(campaign),
    }
    if sent is None:
        return render_live(request, viewer, "advancement/awards.html", context)
    context |= {"seen": campaign.sequence, "campaign_id": campaign.pk}
    return render(request, "advancement/awards.html", context, status=422)


@gm_tap
def decide(request: Request, viewer: Viewer, entry_id: int) -> HttpResponse:
    with writing(viewer, "", token=token_of(request)) as gate:
        entry = get_object_or_404(ledger.entries(viewer.campaign), pk=entry_id)
        match request.POST.get("verdict"):
            case "approve":
                ledger.approve(gate, entry)
            case "decline":
                ledger.drop(gate, entry, ledger.Status.DECLINED)
            case _:
                raise Refused("Either approve the purchase or decline it.")
        gate.action.title = f"{entry.character}: {entry} {entry.status}"
    return done(request, viewer)
