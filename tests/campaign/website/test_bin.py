import re

from django.urls import reverse
from django.utils import timezone

from campaign.encounters.models import Encounter
from campaign.journal.models import GameSession, Page
from campaign.library.models import ArmouryItem
from campaign.miniatures.models import Unit
from campaign.tables.models import Table
from tests.campaign.encounters.chase.chasing import start_chase
from tests.campaign.table import CARBINE


def binned(table):
    """Each name, to the address that takes it back."""
    markup = table.gm.opens(table.home + "panel/bin/").markup
    found = re.findall(r'action="([^"]*/bin/[^"]*)">.*?<b>(.*?)</b>', markup, re.DOTALL)
    return {name: url for url, name in found}


def delete(table, route, row):
    table.gm.taps(reverse(route, args=[table.campaign.pk, row.pk]))


def roll_table(table, name):
    return Table.objects.create(campaign=table.campaign, name=name, dice="1d10", rows="1-10 Rain")


def test_every_delete_goes_to_the_bin_and_comes_back(table):
    campaign = table.campaign
    armoury_item = ArmouryItem.of(CARBINE, campaign=campaign)
    armoury_item.save()
    rows = {
        "library:remove_item": armoury_item,
        "tables:remove_table": roll_table(table, "Weather"),
        "miniatures:remove_unit": Unit.objects.create(campaign=campaign, game="allocation", name="Guards"),
        "journal:remove": Page.objects.create(campaign=campaign, title="A letter"),
        "games:cancel": GameSession.objects.create(campaign=campaign, title="Friday", starts=timezone.now()),
    }
    for route, row in rows.items():
        delete(table, route, row)
    table.gm.taps(table.sheet("Thug") + "remove/")

    found = binned(table)
    assert set(found) == {"Carbine", "Weather", "Guards", "A letter", "Friday", "Thug"}
    for url in found.values():
        table.gm.taps(url)
    assert binned(table) == {}
    assert not [row for row in rows.values() if type(row).objects.get(pk=row.pk).removed]
    assert "Thug is back" not in table.player.reads(table.log)


def test_a_pc_comes_back_to_their_player_and_their_fight(table):
    table.gm.taps(table.sheet("Vex") + "remove/")
    back = binned(table)["Vex"]
    table.gm.taps(back)
    table.player.adjusts("Vex", "wound", 3)
    assert table["Vex"].wounds_left == 9
    assert table.combatant("Vex") in table.gm.opens(table.screen).markup
    assert table.gm.tries.taps(back).refusal == "That is no longer in the bin."


def test_taking_back_can_be_undone(table):
    table.gm.taps(table.sheet("Vex") + "remove/")
    table.gm.taps(binned(table)["Vex"])
    table.gm.undoes(table.last)
    assert list(binned(table)) == ["Vex"]


def test_a_fight_comes_back_with_its_combatants(table):
    table.prepare_another("The cellar")
    table.gm.adds("Thug", count=2)
    before = table.snapshot()
    table.gm.taps(table.screen + "discard/")
    table.gm.taps(binned(table)["The cellar"])
    assert table.snapshot() == before
    assert "Thug 2" in table.gm.reads()
    assert "cellar" not in table.player.reads(table.log)


def test_what_nobody_deleted_is_left_out(table):
    table.gm.taps(table.sheet("Boss") + "remove/")  # a copy, in a fight
    table.prepare_another("The cellar")
    table.gm.undoes(table.last)
    table.prepare_another("The attic")
    table.gm.corrects(table.last)
    assert binned(table) == {}


def test_a_name_that_has_been_reused_is_refused(table):
    delete(table, "tables:remove_table", roll_table(table, "Weather"))
    roll_table(table, "weather")
    assert "Another is now called Weather" in table.gm.tries.taps(binned(table)["Weather"]).refusal


def test_a_page_comes_back_with_its_links_once_its_title_is_free(table):
    old = table.campaign.pages.create(title="The Mill", removed=True)
    new = table.campaign.pages.create(title="the mill")
    link = table.campaign.pages.create(title="Letter", text="[[The Mill]]").links.create(
        name="the mill", to_page=new
    )
    assert "Another is now called The Mill" in table.gm.tries.taps(binned(table)["The Mill"]).refusal
    delete(table, "journal:remove", new)
    table.gm.taps(binned(table)["The Mill"])
    link.refresh_from_db()
    assert link.to_page == old


def test_a_chase_or_a_battle_is_discarded_once_it_is_over(table):
    chase = start_chase(table, pursues=["Vex"], flees=["Boss"])
    table.gm.taps(table.home + "miniatures/allocation/demo/")
    battle = Encounter.objects.latest("pk")
    early = table.gm.tries.taps(chase.get_absolute_url() + "discard/")
    assert "still running" in early.refusal
    table.gm.taps(f"{chase.get_absolute_url()}runners/{table.id('Vex')}/stop/")
    delete(table, "miniatures:end", battle)
    for encounter in (chase, battle):
        screen = encounter.get_absolute_url()
        assert "Discard" not in table.player.reads(screen)
        table.gm.taps(re.search(r'hx-post="([^"]*/discard/)"', table.gm.opens(screen).markup)[1])
        assert table.player.client.get(screen).status_code == 404
        table.gm.taps(binned(table)[encounter.name])
        assert table.player.client.get(screen).status_code == 200


def test_a_full_bin_shows_the_newest_and_leads_to_the_rest(table):
    for number in range(1, 23):
        delete(table, "tables:remove_table", roll_table(table, f"Table {number}"))
    assert list(binned(table)) == [f"Table {number}" for number in range(22, 2, -1)]
    page = table.home + "panel/bin/"
    older = re.search(r'href="(\?sort=[^"]+)">Older', table.gm.opens(page).markup)[1].replace("&amp;", "&")
    assert re.findall(r"<b>(Table \d+)</b>", table.gm.opens(page + older).markup) == ["Table 2", "Table 1"]
