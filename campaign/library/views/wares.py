"""The GM's edits to the armoury, with the forms that a sheet uses."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaign.accounts.access import Request
from campaign.characters.editor import gear, weapons
from campaign.characters.editor.rows import RowForm
from campaign.library.models import WEAPON, Ware, columns
from campaign.library.shelves import Armoury
from campaign.play.gate import Gate, Repeated, writing
from campaign.play.merging import Values, seal, unseal
from campaign.play.pages import done, gm_page, gm_tap, own_address, token_of
from campaign.play.viewer import Viewer
from rules.d100.character.gear import ItemKind
from rules.d100.character.weapon import Weapon, WeaponClass
from rules.story import GM_ONLY, Line


@gm_page
def edit(request: Request, viewer: Viewer, ware_id: int | None = None) -> HttpResponse:
    if request.method != "POST":
        ware = _ware(request, viewer, ware_id)
        return _draw(request, viewer, ware, _form(ware, None), _read(ware))
    opened = unseal(request.POST.get("opened", ""))
    try:
        with writing(viewer, "The armoury changes", token=token_of(request)) as gate:
            ware = _ware(request, viewer, ware_id)
            form = _form(ware, request.POST)
            values = form.merged(opened, _read(ware))
            if not form.errors:
                _save(gate, viewer, ware, form, values)
            if form.errors:
                return _draw(request, viewer, ware, form, opened, status=422)
    except Repeated:
        return done(request, viewer, _back(request, viewer))
    messages.success(request, f"{values['name']} is saved.")
    return done(request, viewer, _back(request, viewer))


@gm_tap
def remove(request: Request, viewer: Viewer, ware_id: int) -> HttpResponse:
    with writing(viewer, "The armoury changes", token=token_of(request)) as gate:
        ware = _ware(request, viewer, ware_id)
        gate.change(ware, removed=True)
        gate.tell(Line(f"The armoury loses {ware}.", audience=GM_ONLY))
    messages.success(request, f"{ware} is removed. You can take it back from the bin, on the panel.")
    return done(request, viewer, _back(request, viewer))


def _ware(request: Request, viewer: Viewer, ware_id: int | None) -> Ware:
    if ware_id is not None:
        return get_object_or_404(Armoury(viewer).rows(), pk=ware_id)
    kind = next((each for each in ItemKind if each == request.GET.get("kind")), None)
    return Ware.of(gear.BLANK.but(kind=kind) if kind else weapons.BLANK)


def _read(ware: Ware) -> Values:
    thing = ware.thing
    stats = weapons.read(thing) if isinstance(thing, Weapon) else gear.read(thing)
    return stats | {"gm_only": ware.gm_only}


def _form(ware: Ware, sent: QueryDict | None) -> RowForm[Any]:
    sort = weapons.WeaponForm if ware.kind == WEAPON else gear.ItemForm
    form = sort("ware", sent, _read(ware), new=False)
    form.fields.pop("ammo", None)  # it leaves the armoury full
    form.fields["gm_only"] = forms.BooleanField(label="GM only: players do not see it", required=False)
    return form


def _save(gate: Gate, viewer: Viewer, ware: Ware, form: RowForm[Any], values: Values) -> None:
    before, name = _read(ware), values["name"]
    stats = {field: value for field, value in values.items() if field != "gm_only"}
    if ware.kind == WEAPON:
        one_at_a_time = stats["category"] == WeaponClass.THROWN and stats["clip"] is None
        stats = stats | {"ammo": 1 if one_at_a_time else None}
    thing = form.written(ware.thing, stats)
    if name.casefold() in Armoury(viewer).names() - {ware.name.casefold()}:
        form.add_error("name", f"The armoury already has {name}. Give this its own name.")
    if form.errors:
        return
    if ware.pk is None:
        gate.add(Ware.of(thing, gm_only=values["gm_only"]))
        gate.tell(Line(f"The armoury gains {name}.", audience=GM_ONLY))
        return
    gate.change(ware, gm_only=values["gm_only"], **columns(thing))
    if changes := form.differences(before, _read(ware)):
        gate.tell(Line(f"{before['name']}: {'; '.join(changes)}.", audience=GM_ONLY))


def _draw(
    request: Request, viewer: Viewer, ware: Ware, form: RowForm[Any], opened: Values, status: int = 200
) -> HttpResponse:
    context = {
        "ware_id": ware.pk,
        "noun": WEAPON if ware.kind == WEAPON else "item",
        "form": form,
        "notes": ware.notes,
        "mistakes": [field for field in form if field.errors],
        "opened": seal(opened),
        "at": viewer.campaign.sequence,
        "back": _back(request, viewer),
    }
    return render(request, "library/armoury_item.html", context, status=status)


def _back(request: Request, viewer: Viewer) -> str:
    came_from = own_address(request, request.GET.get("next", ""))
    return came_from or reverse("library:armoury", args=[viewer.campaign.pk])
