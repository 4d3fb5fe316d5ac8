"""Each page of the demo campaign, on the GM's laptop and a player's phone: axe, the console and scrolling."""

import pytest
from django.urls import reverse

from campaign.characters.models import Character
from campaign.miniatures.game import GAMES
from campaign.miniatures.models import Unit
from campaign.play.models import Encounter, Seat
from campaign.website.demo import make_demo

FOR_ALL = [
    "website:campaign",
    "characters:roster",
    "characters:create",
    "advancement:guided",
    "library:armoury",
    "at_the_table:search",
    "miniatures:units",
    "evasion:charts",
    "evasion:report",
    "tables:dice",
    "play:actions",
    "reference:contents",
    "campaigns:members",
]
OF_A_PC = [
    "website:character",
    "characters:edit",
    "characters:full_sheet",
    "characters:history",
    "advancement:ledger",
]
FOR_THE_GM = [
    "website:settings",
    "library:bestiary",
    "library:new_ware",
    "advancement:awards",
    "asking:ask",
    "chase:create",
    "tables:criticals",
    "tables:new_table",
]


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_every_page_is_usable(device, laptop, phone, gm, player, as_gm, assert_usable):
    fight = make_demo(gm)
    campaign, pc = fight.campaign, Character.objects.get(name="Ysolde Varn")
    Seat.objects.create(campaign=campaign, key=str(pc.pk), member=campaign.memberships.create(user=player))
    for kind in GAMES:
        as_gm.post(reverse("miniatures:demo", args=[campaign.pk, kind]))
    addresses = [
        *(reverse(name, args=[campaign.pk]) for name in FOR_ALL + (FOR_THE_GM if device == "laptop" else [])),
        *(reverse(name, args=[campaign.pk, pc.pk]) for name in OF_A_PC),
        *(encounter.get_absolute_url() for encounter in Encounter.objects.all()),
        reverse("firefight:attack", args=[campaign.pk, fight.pk, pc.pk]),
        reverse("miniatures:edit_unit", args=[campaign.pk, Unit.objects.first().pk]),
    ]
    page, faults = laptop(gm) if device == "laptop" else phone(player), {}

    for address in addresses:
        assert page.goto(address).ok, address
        page.evaluate("scrollTo(0, document.body.scrollHeight)")  # so that no sticky bar lies over a field
        try:
            assert_usable(page)
        except AssertionError as fault:
            faults[address] = str(fault)

    assert not faults, "\n\n".join(f"{address}\n{fault}" for address, fault in faults.items())
