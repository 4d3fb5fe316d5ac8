"""The figure of hit locations, for someone who cannot see it."""

from collections.abc import Mapping

from django import template

from rules.d100.character.gear import PLACES
from rules.story import counted

register = template.Library()


@register.filter
def in_words(body: Mapping[str, Mapping[str, int | None]]) -> str:
    """Hit locations. Head: armour 2, 1 hit. Body: armour 4."""
    sentences = ["Hit locations."]
    for place in PLACES:
        armour, hits = body[place]["armour"], body[place]["hits"]
        facts = [] if armour is None else [f"armour {armour}"]
        if hits:
            facts.append(counted(hits, "hit"))
        if body[place].get("injured"):
            facts.append("a lasting injury")
        if facts:
            sentences.append(f"{place.replace('_', ' ').capitalize()}: {', '.join(facts)}.")
    return " ".join(sentences)
