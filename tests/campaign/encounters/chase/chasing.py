"""Starting a chase at the table."""

from django.urls import reverse

from campaign.encounters.models import Encounter

TERMS = {"name": "The Run", "baseline": "athletics", "points": 3, "leaps": "on", "stumbles": "on"}


def start_chase(table, *, pursues, flees, from_fight=True, by=None, **terms):
    """NPCs run by themselves, and a squad as one, unless the terms say otherwise."""
    sides = {f"side_{table.id(name)}": "pursues" for name in pursues}
    sides |= {f"side_{table.id(name)}": "flees" for name in flees}
    url = reverse("chase:create", args=[table.campaign.pk]) + (
        f"?fight={table.fight.pk}" if from_fight else ""
    )
    response = (by or table.gm).taps(url, **TERMS | {"automatic": "on", "as_one": "on"} | sides | terms)
    return response if response.refusal else Encounter.objects.latest("pk")
