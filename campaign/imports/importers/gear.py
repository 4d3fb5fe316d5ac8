"""Weapons and items go to the armoury, where each has a name of its own."""

from collections.abc import Sequence
from typing import Any, cast

from django.http import QueryDict
from django.urls import reverse

from campaign.characters.editor import gear, weapons
from campaign.characters.editor.section import RowForm
from campaign.imports.importers.importer import Glimpse, Hold, check_perks, named
from campaign.imports.models import Entry
from campaign.imports.readers.parsed import Find, Haul
from campaign.library.models import Ware
from campaign.library.projection import ware_row
from campaign.library.shelves import Armoury
from campaign.play.gate import Gate
from rules.d100.character.gear import Item
from rules.d100.character.weapon import Weapon
from rules.record import Refused
from rules.story import GM_ONLY, Line


class Gear(Hold):
    noun, template, unique_names = "item", "imports/armoury_item.html", True

    def entries(self, haul: Haul) -> list[Entry]:
        self._must_be_gm()
        entries, taken = [self.keep(Entry(), find) for find in haul.finds], self.names()
        for entry in entries:
            entry.left_out = entry.name.casefold() in taken
            taken.add(entry.name.casefold())
        return entries

    def check(self, entry: Entry) -> None:
        check_perks(_thing(entry.find).perk)

    def names(self) -> set[str]:
        return Armoury(self.viewer).names()

    def glimpse(self, entry: Entry) -> Glimpse:
        row = ware_row(Ware.of(_thing(entry.find)), None)
        return Glimpse([row.kind], [" · ".join((*row.facts, *row.qualities))])

    def correct(self, entry: Entry, sent: QueryDict | None) -> dict[str, Any] | None:
        thing = _thing(entry.find)
        form: RowForm[Any]
        if isinstance(thing, Weapon):
            form = weapons.WeaponForm("ware", sent, weapons.read(thing), new=False)
        else:
            form = gear.ItemForm("ware", sent, gear.read(thing), new=False)
        if form.is_valid():
            written = form.written(cast(Any, thing), form.cleaned_data)
            if not form.errors:
                self.keep(entry, entry.find.but(**{"weapon" if entry.find.weapon else "item": written}))
                return None
        return {"form": form, "mistakes": [field for field in form if field.errors]}

    def rows(self, entries: list[Entry]) -> list[Ware]:
        self._must_be_gm()
        finds = (entry.find for entry in entries)
        return [Ware.of(_full(_thing(find)), notes=find.with_notes(find.background)) for find in finds]

    def announce(self, gate: Gate, rows: Sequence[Ware]) -> str:
        gate.tell(Line(f"The armoury gains {named(rows)}.", audience=GM_ONLY))
        return reverse("library:armoury", args=[self.viewer.campaign.pk])

    def _must_be_gm(self) -> None:
        if not self.viewer.is_gm:
            raise Refused(
                "That is gear, and only a GM stocks the armoury. You can import your character or army."
            )


def _thing(find: Find) -> Weapon | Item:
    thing = find.weapon or find.item
    assert thing is not None
    return thing


def _full(thing: Weapon | Item) -> Weapon | Item:
    """A weapon leaves the armoury loaded."""
    return thing.but(ammo=thing.clip) if isinstance(thing, Weapon) and thing.clip else thing
