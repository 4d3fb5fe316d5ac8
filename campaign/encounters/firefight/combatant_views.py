"""The GM's changes to who is in a fight."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.accounts.access import Request
from campaign.characters.models import Character
from campaign.characters.roster import adversaries, everyone, in_encounter, matching
from campaign.characters.sheet import tools_of
from campaign.characters.wizards import Adjust, AdjustPlan
from campaign.encounters.finding import find_encounter
from campaign.encounters.firefight import combatants, units
from campaign.encounters.firefight.combatant_forms import UniteForm, UnitForm, arrivals, facts_of, read_npc
from campaign.encounters.firefight.combatants import prepare_again
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import KIND
from campaign.encounters.firefight.turn_wizards import Latecomers, RollInitiative, set_initiative, yet_to_roll
from campaign.encounters.models import Encounter
from campaign.play import driver
from campaign.play.gate import Gate, writing
from campaign.play.open_action import Reply
from campaign.play.pages import done, gm_page, gm_tap, token_of, valid, whole_number
from campaign.play.unfinished import minding_unfinished
from campaign.play.viewer import Viewer
from rules.d100.character.comrades import unpooled
from rules.d100.character.profile import LARGEST_UNIT, Exposure, Kind, Profile, Side
from rules.d100.harm.by_hand import Adjustment, What
from rules.d100.house_rules import Switch
from rules.record import Refused
from rules.story import GM_ONLY, Line


@contextmanager
def changing(
    request: Request, viewer: Viewer, encounter_id: int, title: str
) -> Iterator[tuple[Gate, Encounter]]:
    with writing(viewer, title, token=token_of(request)) as gate:
        gate.action.encounter = encounter = find_encounter(viewer, KIND, encounter_id)
        yield gate, encounter


def popover(request: Request, viewer: Viewer, template: str, context: dict[str, Any]) -> HttpResponse:
    context |= {"at": viewer.campaign.sequence, "popover": template}
    return render(request, template if request.htmx else "play/popover_page.html", context)


FEW = 8  # a longer list of NPCs can be searched
MOST_OFFERED = 50
LONGEST_PASTE = 20_000


class ArrivalForm(UnitForm):
    count = forms.IntegerField(
        label="How many", min_value=1, max_value=combatants.MOST_AT_ONCE, required=False
    )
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
            combatants.join(gate, encounter, who)
        else:
            combatants.add_rows(
                gate, encounter, rows, grouped=given["grouped"], hidden=given["hidden"], side=given["side"]
            )
    return _welcome(request, viewer, encounter, before)


@gm_tap
def paste(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    """Copies of a pasted NPC, who is not kept in the bestiary. With `look`, only how it was read."""
    if "look" in request.POST:
        return render(request, "firefight/pasted.html", _reading(viewer, request.POST.get("pasted", "")))
    given = valid(PasteForm(request.POST))
    who, parsed = read_npc(viewer.campaign.ruleset, given["pasted"])
    with changing(request, viewer, encounter_id, "Reinforcements") as (gate, encounter):
        if encounter.stage == Encounter.Stage.ENDED:
            raise Refused("Nobody joins a fight once it is over.")
        before = Fight(encounter).slots
        rows = arrivals(viewer.campaign, who, given["count"] or 1, given)
        copies = combatants.add_rows(
            gate, encounter, rows, grouped=given["grouped"], hidden=given["hidden"], side=given["side"]
        )
        for copy in copies:
            gate.change(copy, gm_notes=parsed.with_notes(parsed.gm_notes))
    return _welcome(request, viewer, encounter, before)


def _reading(viewer: Viewer, pasted: str) -> dict[str, Any]:
    if not pasted.strip():
        return {}
    try:
        who, parsed = read_npc(viewer.campaign.ruleset, valid(PasteForm({"pasted": pasted}))["pasted"])
    except Refused as refusal:
        return {"refusal": str(refusal)}
    return {"who": who, "parsed": parsed, "facts": facts_of(viewer.campaign.ruleset, who)}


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
    free = combatants.free_pcs(viewer.campaign).values("pk", "name") if encounter.running else []
    units = viewer.campaign.ruleset.uses(Switch.COMRADES)
    lists = {"npcs": _picks(npcs), "troops": _picks(troops) if units else None, "pcs": free}
    return popover(request, viewer, "firefight/add.html", lists | {"most": combatants.MOST_AT_ONCE})


def _picks(npcs: QuerySet[Character], search: str = "") -> dict[str, Any]:
    npcs = matching(npcs, search)
    shown, total = list(npcs.values("pk", "name", "kind")[:MOST_OFFERED]), npcs.count()
    return {"shown": shown, "more": total - len(shown), "searchable": total > FEW}


class NameForm(forms.Form):
    name = forms.CharField(max_length=80)


class ComradeForm(forms.Form):
    comrade = forms.IntegerField(min_value=0, max_value=LARGEST_UNIT)
    what = forms.TypedChoiceField(coerce=What, choices=[(each, each) for each in (What.WOUND, What.HEAL)])
    amount = forms.IntegerField(label="How much", min_value=1, max_value=999)


class ExposeForm(forms.Form):
    exposure = forms.TypedChoiceField(coerce=Exposure, choices=[(each, each) for each in Exposure])
    whole_group = forms.BooleanField(required=False)


class SideForm(forms.Form):
    side = forms.TypedChoiceField(coerce=Side, choices=[(each, each) for each in Side])
    whole_group = forms.BooleanField(required=False)


@gm_tap
def create(request: Request, viewer: Viewer) -> HttpResponse:
    name = valid(NameForm(request.POST))["name"]
    with writing(viewer, f"Preparing {name}", token=token_of(request)) as gate:
        encounter = combatants.prepare(gate, name)
    return done(request, viewer, encounter.get_absolute_url())


@gm_tap
def reuse(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    name = valid(NameForm(request.POST))["name"]
    with writing(viewer, f"Preparing {name}", token=token_of(request)) as gate:
        encounter = prepare_again(gate, find_encounter(viewer, KIND, encounter_id), name)
    return done(request, viewer, encounter.get_absolute_url())


@gm_tap
def start(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    with changing(request, viewer, encounter_id, "The fight begins") as (gate, encounter):
        combatants.start(gate, encounter)
    if (everybody := yet_to_roll(Fight(encounter))).places:
        driver.start(viewer, RollInitiative, everybody, encounter=encounter)
    return done(request, viewer)


@gm_tap
@minding_unfinished("end the fight", cancels=True, besides=[RollInitiative.name])
def end(request: Request, viewer: Viewer, encounter_id: int) -> HttpResponse:
    with changing(request, viewer, encounter_id, "The fight ends") as (gate, encounter):
        combatants.end(gate, encounter)
    return done(request, viewer)


@gm_page
def combatant(request: Request, viewer: Viewer, encounter_id: int, character_id: int) -> HttpResponse:
    fight = Fight(find_encounter(viewer, KIND, encounter_id))
    character = _combatant(fight.encounter, character_id)
    slot = fight.slots[fight.slot_key(str(character.pk))]
    context = {
        "tools": tools_of(viewer, character),
        "initiative": slot.initiative,
        "group": slot.group,
        "running": fight.encounter.running,
        "exposure": "" if character.is_pc else character.profile.exposure,
        "side": "" if character.is_pc else character.profile.allegiance,
        "unpooled": unpooled(character.profile),
        **_could_unite(viewer, fight, character.profile),
    }
    return popover(request, viewer, "firefight/combatant.html", context)


def _could_unite(viewer: Viewer, fight: Fight, leader: Profile) -> dict[str, Any]:
    room = LARGEST_UNIT - 1 - len(leader.comrades)
    prepared = fight.encounter.stage == Encounter.Stage.PREPARED
    if (
        not (room and prepared and viewer.campaign.ruleset.uses(Switch.COMRADES))
        or leader.dead
        or leader.horde
    ):
        return {}
    others = [who for who in fight.combatants.values() if who.id != leader.id and who.is_beside(leader)]
    return {
        "room": room,
        "recruits": [{"id": who.id, "name": who.name} for who in units.free_troops(others)],
        "squad_unites": len(units.free_troops(fight.slots[fight.slot_key(leader.id)].members)) > 1,
    }


@gm_tap
def unite(request: Request, viewer: Viewer, encounter_id: int, character_id: int) -> HttpResponse:
    form = UniteForm(request.POST)
    given = valid(form)
    with changing(request, viewer, encounter_id, "A unit forms") as (gate, encounter):
        fight, leader = Fight(encounter), _combatant(encounter, character_id).profile
        if given["size"]:
            units.unite_squad(gate, fight, leader, given["size"])
        else:
            units.unite(gate, fight, leader, {key: given[f"ability_{key}"] for key in form.ticked})
    return done(request, viewer)


@gm_tap
def comrade(request: Request, viewer: Viewer, encounter_id: int, character_id: int) -> HttpResponse:
    """Damage and healing by hand, for a comrade whose Wounds are their own."""
    encounter = find_encounter(viewer, KIND, encounter_id)
    leader = _combatant(encounter, character_id)
    plan = AdjustPlan(str(leader.pk), Adjustment(**valid(ComradeForm(request.POST))))
    driver.start(viewer, Adjust, plan, encounter=encounter, token=token_of(request))
    return done(request, viewer)


@gm_tap
def fight_on(request: Request, viewer: Viewer, encounter_id: int, character_id: int) -> HttpResponse:
    with changing(request, viewer, encounter_id, "Comrades fight on") as (gate, encounter):
        units.fight_on(gate, Fight(encounter), _combatant(encounter, character_id).profile)
    return done(request, viewer)


@gm_tap
def place(request: Request, viewer: Viewer, encounter_id: int, character_id: int) -> HttpResponse:
    total = whole_number(request.POST.get("initiative"), "Initiative", 0, 99)
    with changing(request, viewer, encounter_id, "Initiative is changed") as (gate, encounter):
        fight = Fight.under_way(encounter)
        key = fight.slot_key(str(_combatant(encounter, character_id).pk))
        gate.tell(Line(f"{fight.slots[key].name} has initiative {total}.", audience=GM_ONLY))
        set_initiative(gate, fight, {key: total})
    return done(request, viewer)


@gm_tap
def expose(request: Request, viewer: Viewer, encounter_id: int, character_id: int) -> HttpResponse:
    given = valid(ExposeForm(request.POST))
    with changing(request, viewer, encounter_id, "What can be seen") as (gate, encounter):
        fight, character = Fight(encounter), _combatant(encounter, character_id)
        if character.is_pc:
            raise Refused("A PC cannot be hidden from the players.")
        group = fight.slots[fight.slot_key(str(character.pk))].members
        for who in group if given["whole_group"] else [character.profile]:
            combatants.expose(gate, encounter, _combatant(encounter, int(who.id)), given["exposure"])
    return done(request, viewer)


@gm_tap
def side(request: Request, viewer: Viewer, encounter_id: int, character_id: int) -> HttpResponse:
    given = valid(SideForm(request.POST))
    with changing(request, viewer, encounter_id, "Changing sides") as (gate, encounter):
        fight, who = Fight(encounter), _combatant(encounter, character_id).profile
        if who.is_pc:
            raise Refused("A PC is always with the party.")
        squad = fight.slots[fight.slot_key(who.id)].members
        combatants.change_side(gate, fight, squad if given["whole_group"] else [who], given["side"])
    return done(request, viewer)


@gm_tap
def remove(request: Request, viewer: Viewer, encounter_id: int, character_id: int) -> HttpResponse:
    with changing(request, viewer, encounter_id, "Leaving the fight") as (gate, encounter):
        combatants.leave(gate, encounter, _combatant(encounter, character_id))
    return done(request, viewer)


def _combatant(encounter: Encounter, character_id: int) -> Character:
    return get_object_or_404(in_encounter(encounter), removed=False, pk=character_id)
