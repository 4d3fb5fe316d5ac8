"""Adding combatants: copies from the bestiary, a PC, or a pasted stat line."""

from collections.abc import Container
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.accounts.access import Request
from campaign.characters.models import Character
from campaign.characters.roster import adversaries, everyone, matching
from campaign.encounters.finding import find_encounter
from campaign.encounters.firefight import muster
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.muster_pages import changing, popover
from campaign.encounters.firefight.pasting import facts_of, read_npc
from campaign.encounters.firefight.state import KIND
from campaign.encounters.firefight.turn_wizards import Latecomers, RollInitiative
from campaign.encounters.firefight.unit_forms import UnitForm, arrivals
from campaign.encounters.models import Encounter
from campaign.play import driver
from campaign.play.pages import done, gm_page, gm_tap, valid
from campaign.play.replies import Reply
from campaign.play.viewer import Viewer
from rules.d100.character.profile import Kind, Side
from rules.d100.house_rules import Switch
from rules.record import Refused

FEW = 8  # a longer list of NPCs can be searched
MOST_OFFERED = 50
LONGEST_PASTE = 20_000


class ArrivalForm(UnitForm):
    count = forms.IntegerField(label="How many", min_value=1, max_value=muster.MOST_AT_ONCE, required=False)
    grouped = forms.BooleanField(required=False)
    hidden = forms.BooleanField(required=False)
    side = forms.TypedChoiceField(
        coerce=Side, choices=[(each, each) for each in Side], required=False, empty_value=Side.ENEMY
    )


class AddForm(ArrivalForm):
    who = forms.IntegerField(label="Who joins")


class PasteForm(ArrivalForm):
    pasted = forms.CharField(label="Stat line", max_length=LONGEST_PASTE, strip=False)


@gm_page
def add(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    if request.method != "POST":
        return _offer(request, viewer, find_encounter(viewer, KIND, encounter_id))

    given = valid(AddForm(request.POST))
    with changing(request, viewer, encounter_id, "Reinforcements") as (gate, encounter):
        who = get_object_or_404(everyone(viewer.campaign), pk=given["who"])
        before = Fight(encounter).slots
        if encounter.stage == Encounter.Stage.ENDED or (who.is_pc and not encounter.running):
            raise Refused("PCs join when a fight starts, and nobody joins once it is over.")
        rows = arrivals(viewer.campaign, who.profile, given["count"] or 1, given)
        if who.is_pc:
            muster.join(gate, encounter, who)
        else:
            muster.add_rows(
                gate, encounter, rows, grouped=given["grouped"], hidden=given["hidden"], side=given["side"]
            )
    return _welcome(request, viewer, encounter, before)


@gm_tap
def paste(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    """Copies of a pasted NPC, who is not kept in the bestiary. With `look`, only how it was read."""
    if "look" in request.POST:
        return render(request, "firefight/pasted.html", _reading(viewer, request.POST.get("pasted", "")))
    given = valid(PasteForm(request.POST))
    who, find = read_npc(viewer.campaign.ruleset, given["pasted"])
    with changing(request, viewer, encounter_id, "Reinforcements") as (gate, encounter):
        if encounter.stage == Encounter.Stage.ENDED:
            raise Refused("Nobody joins a fight once it is over.")
        before = Fight(encounter).slots
        rows = arrivals(viewer.campaign, who, given["count"] or 1, given)
        copies = muster.add_rows(
            gate, encounter, rows, grouped=given["grouped"], hidden=given["hidden"], side=given["side"]
        )
        gate.change_all({copy: {"gm_notes": find.with_notes(find.gm_notes)} for copy in copies})
    return _welcome(request, viewer, encounter, before)


def _reading(viewer: Viewer, pasted: str) -> dict[str, Any]:
    if not pasted.strip():
        return {}
    try:
        who, find = read_npc(viewer.campaign.ruleset, valid(PasteForm({"pasted": pasted}))["pasted"])
    except Refused as refusal:
        return {"refusal": str(refusal)}
    return {"who": who, "find": find, "facts": facts_of(who)}


def _welcome(request: Request, viewer: Viewer, encounter: Encounter, before: Container[str]) -> HttpResponse:
    """In a running fight, newcomers roll initiative."""
    if encounter.running:
        newcomers = Latecomers(tuple(key for key in Fight(encounter).slots if key not in before))
        driver.start(viewer, RollInitiative, newcomers, encounter=encounter, first=Reply(roll="on"))
    return done(request, viewer)


def _offer(request: Request, viewer: Viewer, encounter: Encounter) -> HttpResponse:
    """The pop-over, or with `pick`, only the options of that list which match a search."""
    npcs = adversaries(viewer.campaign)
    troops = npcs.filter(kind=Kind.TROOP)
    if field := request.GET.get("pick"):
        picks = _picks(npcs if field == "who" else troops, request.GET.get("q", ""))
        context = {"picks": picks, "optional": field != "who" and not request.GET.get("q")}
        return render(request, "firefight/pick.html#options", context)
    free = muster.free_pcs(viewer.campaign).values("pk", "name") if encounter.running else []
    units = viewer.campaign.ruleset.uses(Switch.COMRADES)
    lists = {"npcs": _picks(npcs), "troops": _picks(troops) if units else None, "pcs": free}
    return popover(request, viewer, "firefight/add.html", lists | {"most": muster.MOST_AT_ONCE})


def _picks(npcs: QuerySet[Character], search: str = "") -> dict[str, Any]:
    npcs = matching(npcs, search)
    shown, total = list(npcs.values("pk", "name", "kind")[:MOST_OFFERED]), npcs.count()
    return {"shown": shown, "more": total - len(shown), "searchable": total > FEW}
