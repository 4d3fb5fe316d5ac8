from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaign.accounts.access import Request
from campaign.characters.roster import adversaries
from campaign.encounters.finding import known_encounters
from campaign.encounters.firefight import muster
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import KIND
from campaign.encounters.models import Encounter
from campaign.library.projection import adversary_row
from campaign.library.shelves import Bestiary
from campaign.play.gate import writing
from campaign.play.pages import came_from, done, gm_page, gm_tap, render_live, token_of
from campaign.play.viewer import Viewer
from rules.d100.character.sheet_edits import raised_by_size
from rules.d100.character.starting_wounds import with_wounds
from rules.d100.house_rules import Switch
from rules.story import GM_ONLY, Line


@gm_page
def bestiary(request: Request, viewer: Viewer) -> HttpResponse:
    open_to_more = known_encounters(viewer).filter(kind=KIND).exclude(stage=Encounter.Stage.ENDED)
    fights = {str(each.pk): each for each in open_to_more.order_by("-pk")}
    # With none named, the newest. One that has since ended is not swapped for another.
    fight = fights.get(request.GET.get("fight", next(iter(fights), "")))
    fielded = (
        [each.creature for who in Fight(fight).combatants.values() for each in who.pool] if fight else []
    )
    context = Bestiary(viewer).browsing(request.GET)
    context |= {
        "rows": [adversary_row(npc, fielded) for npc in context["page"]],
        "fights": fights.values(),
        "fight": fight,
        "most": muster.MOST_AT_ONCE,
        "by_size": viewer.campaign.ruleset.uses(Switch.ADVERSARY_WOUNDS),
    }
    return render_live(request, viewer, "library/bestiary.html", context)


@gm_tap
def duplicate(request: Request, viewer: Viewer, character_id: int) -> HttpResponse:
    """Go straight on to edit the duplicate, since that is what it is for."""
    with writing(viewer, "The bestiary changes", token=token_of(request)) as gate:
        npcs = adversaries(viewer.campaign)
        original = get_object_or_404(npcs, pk=character_id)
        (name,) = muster.numbered(original.name, 1, list(npcs.values_list("name", flat=True)))
        twin = Bestiary(viewer).add_copy(gate, original)
        gate.change(twin, name=name)
        gate.tell(Line(f"{original} is duplicated as {twin}.", audience=GM_ONLY))
    back = came_from(request) or reverse("library:bestiary", args=[viewer.campaign.pk])
    editor = reverse("characters:edit", args=[viewer.campaign.pk, twin.pk])
    return done(request, viewer, f"{editor}?{urlencode({'next': back})}")


@gm_tap
def by_size(request: Request, viewer: Viewer, character_id: int) -> HttpResponse:
    with writing(viewer, "Adversaries’ Wounds") as gate:
        npc = get_object_or_404(adversaries(viewer.campaign), pk=character_id)
        who = npc.profile
        printed = who.printed_wounds or who.wounds
        if request.POST.get("raised"):
            after = raised_by_size(viewer.campaign.ruleset, who, printed)
        else:
            after = with_wounds(who, printed)
        if after != who:
            npc.store(gate, after)
            gate.tell(Line(f"{npc} has {after.wounds} Wounds, from {printed} as printed.", audience=GM_ONLY))
    return done(request, viewer)
