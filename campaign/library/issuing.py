"""Putting a copy of something from the armoury on a sheet."""

from campaign.characters.editor.gear import Items
from campaign.characters.editor.weapons import MOST_WEAPONS
from campaign.encounters.firefight.muster import numbered, numbers_taken
from rules.d100.character.gear import Item
from rules.d100.character.profile import Profile
from rules.d100.character.weapon import Weapon
from rules.record import Refused


def issued(who: Profile, thing: Weapon | Item) -> Profile:
    """More of an item or a grenade adds to its count. Anything else whose name is taken gets a number."""
    if isinstance(thing, Weapon):
        for same in who.weapons:
            if thing.stock and same.stock is not None and same == thing.but(ammo=same.ammo):
                return who.holding(same.but(ammo=same.stock + thing.stock))
        if len(who.weapons) >= MOST_WEAPONS:
            raise Refused(f"{who} already has {MOST_WEAPONS} weapons. Remove one from the sheet first.")
        return who.but(weapons=(*who.weapons, thing.but(name=_free_name(thing, who.weapons))))
    for held in who.gear:
        if held == thing.but(count=held.count, in_use=held.in_use):
            more = held.but(count=held.count + thing.count)
            return who.but(gear=tuple(more if each is held else each for each in who.gear))
    if len(who.gear) >= Items.most:
        raise Refused(f"{who} already has {Items.most} items. Remove one from the sheet first.")
    return who.but(gear=(*who.gear, thing.but(name=_free_name(thing, who.gear))))


def carried(who: Profile, thing: Weapon | Item) -> int:
    if isinstance(thing, Weapon):
        held = (each for each in who.weapons if numbers_taken(thing.name, [each.name]))
        return sum(1 if each.stock is None else each.stock for each in held)
    return sum(each.count for each in who.gear if numbers_taken(thing.name, [each.name]))


def _free_name(thing: Weapon | Item, held: tuple[Weapon | Item, ...]) -> str:
    return numbered(thing.name, 1, [each.name for each in held])[0]
