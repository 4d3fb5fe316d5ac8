"""The controls that change a character in place."""

from dataclasses import dataclass

from campaign.characters.models import Character
from campaign.characters.projection import Tag, glance
from campaign.play.viewer import Viewer
from rules.d100.actions.catalogue import remedies
from rules.d100.character.body import Location
from rules.d100.character.conditions import BY_HAND
from rules.d100.character.powers import Power
from rules.d100.character.weapon import DamageType, Weapon


@dataclass(frozen=True)
class Tools:
    id: str
    name: str
    url: str
    gm: bool
    out: bool
    in_bestiary: bool
    cover: int | None  # None outside an encounter
    ending: list[Tag]
    needy_weapons: list[Weapon]
    powers: tuple[Power, ...]
    remedies: list[tuple[str, str]]  # keys and names

    conditions = tuple((each.value, each.label) for each in BY_HAND)
    types = tuple(DamageType)
    locations = tuple(
        (each.value, each.label) for each in sorted(Location, key=lambda at: at is not Location.BODY)
    )


def needs_care(weapon: Weapon) -> bool:
    return weapon.jammed or (weapon.clip is not None and weapon.ammo != weapon.clip)


def tools_of(viewer: Viewer, character: Character) -> Tools:
    who = character.profile
    return Tools(
        who.id,
        who.name,
        character.get_absolute_url(),
        viewer.is_gm,
        out=not who.targetable,
        in_bestiary=character.in_bestiary,
        cover=who.cover if character.combatant_id else None,
        ending=[tag for tag in glance(viewer, who).tags if tag.ends],
        needy_weapons=[weapon for weapon in who.weapons if needs_care(weapon)],
        powers=who.powers if who.psy_rating and who.can_act else (),
        remedies=[(deed.key, deed.name) for deed in remedies(who)],
    )
