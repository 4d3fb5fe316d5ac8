"""A site that 0.1.0 left in the middle of a fight, with the cast of `tests/campaign/table.py`.

In the Ambush at the Mill, Vex took 3 points of cover, dodged a shot and lost 2 Wounds. It ended. An Imp
began to chase Ash, and then The Docks began, with a Brute, its comrade, two Thugs and a hidden third. There
Vex took 4 points of cover and shot at the comrade behind 2; Bram, behind 5, dodged; and the Brute grappled
him. Thug 2 has just hit Vex, who has yet to say whether she dodges.
"""

from zipfile import ZipFile

import pytest
from django.urls import reverse

from campaign.accounts.models import User
from campaign.campaigns.models import Campaign
from rules.d100.character.profile import FightState, Side
from rules.d100.character.uses import REACTION
from tests.campaign.archive.moving import pack, unpack
from tests.campaign.imports.test_printed_totals import assert_nothing_counts_twice
from tests.campaign.table import Table
from tests.conftest import client_for
from tests.slow.databases.make_release import RELEASES
from tests.slow.databases.test_releases import assert_every_page_opens, assert_the_log_can_be_undone

RELEASE = RELEASES / "0.1.0"


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_its_database_goes_on(kind, empty_site, tmp_path):
    site = empty_site(kind)
    with ZipFile(RELEASE / "mid-fight-database.zip") as zipped:
        assert site.run("restore", zipped.extract("fateburn.sqlite3", tmp_path)).returncode == 0
    with site.entered():
        plays_on_and_back(User.objects.get(username="Greta"), Campaign.objects.get())


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_database_with_a_machine_in_it_counts_nothing_twice(kind, empty_site, tmp_path):
    site = empty_site(kind)
    with ZipFile(RELEASE / "machine-database.zip") as zipped:
        assert site.run("restore", zipped.extract("fateburn.sqlite3", tmp_path)).returncode == 0
    with site.entered():
        assert_nothing_counts_twice(Campaign.objects.get(), User.objects.get(username="Greta"))


def test_its_archive_goes_on(gm):
    upgraded = unpack((RELEASE / "mid-fight.zip").read_bytes(), gm)
    plays_on_and_back(gm, unpack(pack(upgraded), gm))


def test_its_open_attack_follows_cover_that_is_changed_afterwards(gm):
    campaign, client = unpack((RELEASE / "mid-fight.zip").read_bytes(), gm), client_for(gm)
    table = Table(campaign, campaign.encounters.latest("pk"), client, client, client)
    shot = campaign.actions.get(title="Thug 2 attacks Vex", status="open")
    table.gm.adjusts("Vex", "cover", 12)
    table.gm.answers("dodge", "90", action=shot)
    table.gm.answers("no", action=shot)
    table.gm.types("7", action=shot)
    table.gm.confirms(shot)
    assert (table["Vex"].damage, table["Vex"].cover) == (2, 12)  # 7 + 3 − 2 armour − 12 cover adds none


def plays_on_and_back(user, campaign):
    client, ambush, chase, docks = client_for(user), *campaign.encounters.order_by("pk")
    table = Table(campaign, docks, client, client, client)
    gm = table.gm

    def logged(title, encounter=docks, status="done"):
        return campaign.actions.get(title=title, encounter=encounter, status=status)

    assert_every_page_opens(client, campaign)
    for sheet in campaign.characters.values_list("sheet", flat=True):
        for each in (sheet, *(comrade["who"] for comrade in sheet["comrades"])):
            assert each.keys().isdisjoint(FightState.__struct_fields__)
    assert (table["Vex"].cover, table["Bram"].cover, table["Brute"].comrades[0].who.cover) == (4, 5, 2)
    assert (table["Brute"].holds, table["Bram"].held_by) == ((table.id("Bram"),), (table.id("Brute"),))
    assert (table["Bram"].used(REACTION, 1), table["Vex"].used(REACTION, 1)) == (1, 0)
    assert (table["Thug 3"].hidden, table["Thug 3"].side, table["Vex"].side) == (True, Side.ENEMY, Side.PARTY)
    assert "Vex: cover" not in gm.reads(reverse("characters:history", args=[campaign.pk, table.id("Vex")]))

    shot = logged("Thug 2 attacks Vex", status="open")
    assert shot.plan["strikes"][0]["found"]["cover"] == 4
    gm.answers("dodge", "90", action=shot)
    gm.answers("no", action=shot)  # no Fate on it
    gm.types("7", action=shot)
    gm.confirms(shot)
    assert (table["Vex"].damage, table["Vex"].used(REACTION, 1)) == (
        6,
        1,
    )  # 2, and 7 + 3 − 2 armour − 4 cover

    gm.undoes(logged("Thug 1 attacks Bram"))
    assert table["Bram"].used(REACTION, 1) == 0
    gm.undoes(logged("Brute: Start a grapple"))
    assert (table["Brute"].holds, table["Bram"].conditions) == ((), {})
    gm.undoes(logged("Vex attacks Thug (Brute)"))
    assert table["Brute"].comrades[0].who.cover == 0
    gm.undoes(shot)
    gm.taps(logged("Vex: cover", status="undone").get_absolute_url() + "redo/")
    assert table["Vex"].cover == 9

    gm.rewinds(logged("Preparing The Docks"))
    places = {pc.name: pc.encounter for pc in campaign.characters.filter(kind="pc")}
    assert places == {"Vex": None, "Bram": None, "Ash": chase}
    assert (table["Vex"].cover, table["Vex"].damage) == (0, 2)

    gm.undoes(logged("The fight ends", ambush))
    assert (table["Vex"].cover, table["Vex"].used(REACTION, 1)) == (3, 1)
    gm.rewinds(logged("Vex: cover", ambush))
    assert (table["Vex"].cover, table["Vex"].damage, table["Vex"].used(REACTION, 1)) == (0, 0, 0)

    assert_the_log_can_be_undone(client, campaign)
    assert campaign.characters.get(name="Ash").encounter is None
