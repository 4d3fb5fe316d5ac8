"""Only the editions in which AP names the save that it ignores are read."""

import re

from campaign.imports.readers.battlescribe.selections import Entry, Roster
from rules.record import Refused

OURS = "Bring a roster for sixth or seventh edition, or for the first or second edition of the Horus Heresy."
HERESY = re.compile(r"heresy|30[,. ]?000|30k|\bhh")
FORTY_THOUSAND = re.compile(r"40[,. ]?000|40k")
SPIN_OFF = re.compile(r"kill ?team|apocalypse|imperialis|titanicus|epic|armageddon|necromunda|gothic")
LATER_HERESY = re.compile(r"\b(?:[3-9](?:rd|th|e|\.0)|(?:v|hh ?)[3-9]|third|fourth|202[5-9]|20[3-9]\d)\b")
LATER_FORTY = re.compile(r"\b(?:(?:[89]|1\d)(?:th|e|ed)|eighth|ninth|tenth|eleventh)\b")
EARLIER_FORTY = re.compile(r"\b(?:[1-5](?:st|nd|rd|th)|rogue trader)\b")


def check_edition(roster: Roster) -> list[str]:
    """Refuses another game or edition, and gives any warnings."""
    game = roster.game.casefold()
    heresy = HERESY.search(game)
    other = not heresy and (not FORTY_THOUSAND.search(game) or EARLIER_FORTY.search(game))
    if game and (other or SPIN_OFF.search(game)):
        raise Refused(f"That roster is for “{roster.game}”, which Fateburn does not play. {OURS}")
    entries = (entry for top in roster.selections for each in top.walk() for entry in each.entries)
    if (LATER_HERESY if heresy else LATER_FORTY).search(game) or any(map(_is_later, entries)):
        named = f"“{roster.game}”, " if game else ""
        raise Refused(f"That roster is for {named}a later edition in which AP means something else. {OURS}")
    return [] if game else ["The roster does not name its game. Check that its edition is one of ours."]


def _is_later(entry: Entry) -> bool:
    """Later editions give a weapon Damage, and a model Objective Control or Cool."""
    return not entry.values.keys().isdisjoint({"d", "damage"} if entry.is_weapon else {"oc", "cl"})
