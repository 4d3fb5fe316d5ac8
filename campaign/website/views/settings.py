from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse

from campaign.accounts.access import Request
from campaign.characters.roster import party
from campaign.play.gate import writing
from campaign.play.merging import Values, seal, unseal
from campaign.play.open_action import throw
from campaign.play.pages import done, gm_page, token_of
from campaign.play.viewer import Viewer
from campaign.website.new_wounds import NewWounds
from campaign.website.settings_form import NUMBERS, SettingsForm, columns, read
from rules.d100.house_rules import IN_A_PRESET, PRESETS, Switch
from rules.dice import D5, Thrown
from rules.record import Refused
from rules.story import Line


@gm_page
def settings(request: Request, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    if request.method != "POST":
        return _settings_page(request, viewer, SettingsForm(campaign, None), read(campaign))
    opened = unseal(request.POST.get("opened", ""))
    if {"look", "preset", "reset"} & set(request.POST):
        form = SettingsForm(campaign, _after_a_tap(request.POST))
        form.errors.clear()
        return _settings_page(request, viewer, form, opened)

    with writing(viewer, "The house rules change", token=token_of(request)) as gate:
        campaign.refresh_from_db()
        form, before = SettingsForm(campaign, request.POST), read(campaign)
        values = form.merged(opened, before)
        if form.errors:
            return _settings_page(request, viewer, form, opened, status=422)
        gate.change(campaign, **columns(values))
        gate.tell(*(Line(f"{change}.") for change in form.differences(before, read(campaign))))
    messages.success(request, "The house rules are saved.")
    rework = (
        values[Switch.STARTING_WOUNDS] and not before[Switch.STARTING_WOUNDS] and party(campaign).exists()
    )
    return done(
        request, viewer, reverse("website:starting_wounds", args=[campaign.pk]) if rework else request.path
    )


@gm_page
def starting_wounds(request: Request, viewer: Viewer) -> HttpResponse:
    if not viewer.campaign.ruleset.uses(Switch.STARTING_WOUNDS):
        raise Refused("Starting Wounds is switched off. Switch it on under House rules first.")
    if request.method != "POST":
        return _wounds_page(request, viewer, _rows(viewer, None, {}))
    sent, opened = request.POST.copy(), unseal(request.POST.get("opened", ""))
    rolled = opened.get("rolled", {})
    if "roll" in sent:
        _roll_missing(request, viewer, sent, rolled)
    if {"look", "roll"} & set(sent):
        return _wounds_page(request, viewer, _rows(viewer, sent, rolled))

    with writing(viewer, "Starting Wounds for the party", token=token_of(request)) as gate:
        rows = _rows(viewer, sent, rolled)
        for row in rows:
            row.check(opened.get("bases", {}).get(row.prefix))
        if any(row.errors for row in rows):
            return _wounds_page(request, viewer, rows, status=422)
        for row in rows:
            if row.typed["chosen"] and row.result:
                after, working = row.result
                row.character.store(gate, after)
                gate.tell(Line(f"{after} has {after.wounds} Wounds, in place of {row.who.wounds}."), working)
    told = "The new Wounds are saved. Undo, in the log, takes them all back."
    messages.success(request, told if gate.lines else "Nobody was ticked, so nothing has changed.")
    return done(request, viewer, reverse("characters:roster", args=[viewer.campaign.pk]))


def _after_a_tap(sent: QueryDict) -> QueryDict:
    """A preset sets the switches that presets know, and Reset blanks a number. Neither saves."""
    data = sent.copy()
    if (preset := PRESETS.get(sent.get("preset", ""))) is not None:
        for switch in IN_A_PRESET:
            data[switch] = "on" if switch in preset.switches else ""
    for field in NUMBERS:
        if sent.get("reset") in (field, "all"):
            data[field] = ""
    return data


def _rows(viewer: Viewer, sent: QueryDict | None, rolled: Values) -> list[NewWounds]:
    rules = viewer.campaign.ruleset
    return [NewWounds(rules, each, sent, rolled.get(f"pc{each.pk}")) for each in party(viewer.campaign)]


def _roll_missing(request: Request, viewer: Viewer, sent: QueryDict, rolled: Values) -> None:
    with writing(viewer, "Rolls for Starting Wounds", token=token_of(request)) as gate:
        for row in _rows(viewer, sent, rolled):
            if row.typed["chosen"] and not row["die"].value():
                die = Thrown(throw(D5), D5.sides)
                rolled[str(row.prefix)], sent[row["die"].html_name] = die.total, str(die.total)
                gate.tell(Line(f"For {row.who}.", dice=die))


def _settings_page(
    request: Request, viewer: Viewer, form: SettingsForm, opened: Values, status: int = 200
) -> HttpResponse:
    context = {
        "form": form,
        "opened": seal(opened),
        "presets": PRESETS,
        "unsaved": form.is_bound,
        "may_rework": viewer.campaign.ruleset.uses(Switch.STARTING_WOUNDS)
        and party(viewer.campaign).exists(),
        "back": viewer.campaign.get_absolute_url(),
    }
    return _draw(request, viewer, "website/settings.html", context, status)


def _wounds_page(request: Request, viewer: Viewer, rows: list[NewWounds], status: int = 200) -> HttpResponse:
    opened = {
        "rolled": {row.prefix: row.rolled for row in rows},
        "bases": {row.prefix: row.basis for row in rows},
    }
    context = {
        "rows": rows,
        "sums": ",".join(f"#{row.prefix}-sum:innerHTML" for row in rows),
        "opened": seal(opened),
        "mistakes": [row[name] for row in rows for name in row.errors] if status == 422 else [],
        "back": reverse("website:settings", args=[viewer.campaign.pk]),
    }
    return _draw(request, viewer, "website/starting_wounds.html", context, status)


def _draw(request: Request, viewer: Viewer, template: str, context: Values, status: int) -> HttpResponse:
    context |= {"at": viewer.campaign.sequence}
    return render(request, f"{template}#form" if request.htmx else template, context, status=status)
