"""Markers are planted in everything that players may not know, and looked for in all that they can get."""

import re

import pytest

from campaign.characters.models import Character
from campaign.encounters.models import Encounter
from campaign.play.models import Action
from rules.d100.character.profile import Armour, Kind, Reacts
from tests.campaign.table import CARBINE, HTMX, person

WORD = "Zq"  # in every secret name
NUMBERS = {"armour": 73, "bs": 187, "ag": 163, "wounds": 7919, "fate": 59, "fate_threshold": 59}
# Those, and what the scenes below make of them: 187 + 10, 7919 less up to 99, and 59 − 1.
SECRET_NUMBER = re.compile(r"\b(73|187|197|163|79[01]\d|78\d\d|59|58)\b")


def marked(name, **rest):
    gun = CARBINE.but(qualities=("Zqquality",), ammo=None)
    return person(name, Kind.ELITE, **NUMBERS | {"talents": ("Zqtalent",), "weapons": (gun,)} | rest)


def assert_no_secret(response):
    assert response.status < 500
    markup = re.sub(r'(csrfmiddlewaretoken" value=|X-CSRFToken": )"\w+"', "", response.markup)
    assert WORD.lower() not in (markup + str(response.headers.get("HX-Redirect"))).lower()
    labels = " ".join(re.findall(r'(?:aria-label|title|viewBox|alt)="([^"]*)"', markup))
    assert not SECRET_NUMBER.findall(f"{response.text} {labels}"), response.text


def assert_nothing_shows(table, *, every_action=True):
    """In what Vex's player can open, and on a TV that the GM has opened."""
    fight = Encounter.objects.earliest("pk").get_absolute_url()
    pages = [table.home, table.home + "characters/", table.log, fight, table.sheet("Vex")]
    pages += [f"{fight}attack/{table.id('Vex')}/"]
    actions = Action.objects.all() if every_action else [table.last]
    for url in [*pages, *(each.get_absolute_url() for each in actions)]:
        assert_no_secret(table.player.opens(url))
    assert_no_secret(table.player.opens(table.home + "asked/", HTMX))
    assert_no_secret(table.gm.opens(fight + "tv/"))


@pytest.fixture
def lurker(table):
    table.write_up(marked("Zqlurker", weapons=(CARBINE.but(name="Zqgun"),)), gm_notes="Zqnote")
    table.gm.adds("Zqlurker", count=2, grouped="on", hidden="on")
    table.gm.taps(table.combatant("Zqlurker 1") + "place/", initiative=11)
    Character.objects.update(gm_notes="Zqnote")


def test_the_markers_would_be_noticed(table, lurker):
    page = table.gm.opens(table.sheet("Zqlurker 1"))
    assert all(marker in page.text for marker in ("Zqlurker", "Zqgun", "Zqnote", "Zqtalent"))
    assert {"73", "187", "163", "7919"} <= set(SECRET_NUMBER.findall(page.text))


def test_a_hidden_npc_shoots_a_player(table, lurker):
    table.gm.attacks("Zqlurker 1", "Vex", "34", weapon="Zqgun")
    assert "Someone unseen scores 1 hit on Vex" in table.player.reads()
    assert_nothing_shows(table, every_action=False)
    assert_no_secret(table.player.tries.answers("dodge", "101"))
    assert_no_secret(table.player.answers("none"))
    assert_no_secret(table.player.tries.goes_back())
    table.player.answers("none")
    table.gm.types("6")
    assert_no_secret(table.player.tries.confirms())
    table.gm.confirms()
    shot = table.last
    table.gm.adjusts("Vex", "wound", 1)
    table.gm.corrects(shot)
    assert_nothing_shows(table)


def test_what_only_the_hidden_do_is_not_even_counted(table, lurker):
    before = table.player.reads(table.log), table.player.reads()
    gm = table.gm
    gm.attacks("Zqlurker 1", "Zqlurker 2", "34", weapon="Zqgun")
    secret = table.last
    assert table.player.tries.answers(question=gm.questions()[0], dice="6").status == 404
    gm.types("6")
    gm.confirms()
    gm.tests("Zqlurker 1", "ag", "34")  # left open, at the offer of Fate
    gm.adjusts("Zqlurker 2", "afflict", condition="on_fire")
    gm.taps(table.sheet("Zqlurker 2") + "orders/", reacts="always")
    gm.taps(table.combatant("Zqlurker 2") + "place/", initiative=2)
    gm.taps(table.combatant("Zqlurker 2") + "remove/")
    gm.taps(table.sheet("Zqlurker 1") + "burn-fate/", option="withdrawn")
    gm.confirms()
    gm.taps(table.sheet("Zqlurker 1") + "remove/")

    assert (table.player.reads(table.log), table.player.reads()) == before
    assert table.player.opens(secret.get_absolute_url()).status == 404
    assert_nothing_shows(table)


def test_a_hidden_npc_answers_a_player_as_one_who_does_not_exist(table, lurker):
    def probes(who):
        piet = table.player.tries
        found = [
            piet.opens(f"{table.home}characters/{who}/", HTMX),
            piet.opens(f"{table.home}characters/{who}/edit/", HTMX),
            piet.opens(f"{table.screen}attack/{who}/", HTMX),
            piet.opens(f"{table.screen}combatants/{who}/", HTMX),
            piet.taps(f"{table.home}characters/{who}/take/"),
            piet.taps(table.attack_page("Vex"), target=who, faces="34"),
            piet.taps(table.screen + "next/", turn=f"2.g{who}"),
        ]
        return [(each.status, each.text) for each in found]

    for _ in range(5):  # they joined after their place in the first round
        table.gm.ends_turn()
    assert table.turn == (2, "Zqlurker squad")
    assert probes(table.id("Zqlurker 1")) == probes(99999)


def test_a_hidden_helper_goes_unmentioned(table):
    table.give("Thug 2", name="Zqthug")
    table.gm.exposes("Zqthug", "hidden")
    table.gm.attacks("Thug 1", "Vex", "34", helpers=["Zqthug"])
    assert "helped by" not in table.player.reads()
    assert_nothing_shows(table)


def test_an_npcs_numbers_stay_secret_until_they_are_revealed(table):
    table.give("Boss", **marked("Boss").besides("id"))
    table.give("Vex", weapons=(CARBINE.but(damage="1d10+80"),))
    table.player.attacks("Vex", "Boss", "34")
    assert_no_secret(table.player.types("6"))
    table.player.confirms()
    assert table["Boss"].damage == 13  # 6 + 80 − 73
    assert "Body: 86 damage." in table.player.reads()
    assert "Boss is hurt" in table.player.reads()
    assert "13 wounds" not in table.player.reads()

    gm = table.gm
    gm.adjusts("Boss", "heal", 2)
    gm.adjusts("Boss", "fall", 3, faces="4")
    gm.taps(table.sheet("Boss") + "spend-fate/", option="heal", faces="1")
    gm.attacks("Boss", "Vex", "34")
    assert_nothing_shows(table)
    gm.cancels()

    gm.exposes("Boss", "revealed")
    assert "/7919" in table.player.reads()


def test_an_npc_who_burns_fate_keeps_their_numbers(table):
    table.give("Boss", **marked("Boss", fatigue=1).besides("id"))
    table.gm.taps(table.sheet("Boss") + "burn-fate/", option="fight_on", faces="2")
    table.gm.confirms()
    assert "Boss burns Fate" in table.player.reads()
    assert "3 Fatigue" not in table.player.reads()
    assert_nothing_shows(table)


def test_npcs_in_no_fight_and_prepared_fights_do_not_exist(table):
    before = table.player.reads(table.log)
    table.write_up(marked("Zqvillain", fate=0))
    table.gm.tests("Zqvillain", "bs", "34")
    table.gm.adjusts("Zqvillain", "fall", 3)  # left open
    table.prepare_another("Zqtrap")
    table.gm.adds("Zqvillain", count=2)
    table.gm.exposes("Zqvillain 1", "revealed")
    table.gm.adjusts("Zqvillain 1", "fall", 2)
    table.gm.taps(table.combatant("Zqvillain 2") + "remove/")

    for url in (table.screen, table.sheet("Zqvillain"), table.sheet("Zqvillain 1")):
        assert table.player.opens(url).status == 404
    assert table.gm.opens(table.screen + "tv/").status == 404
    assert table.player.reads(table.log) == before
    assert_nothing_shows(table)


def test_the_tv_never_shows_a_notice_meant_for_the_gm(table):
    table.write_up(marked("Zqvillain"))
    table.gm.taps(table.sheet("Zqvillain") + "remove/")
    assert_no_secret(table.gm.opens(table.screen + "tv/"))
    assert "Zqvillain is removed" in table.gm.reads()


def test_another_players_sheet_is_only_a_card(table):
    table.give("Bram", bs=187, armour=Armour(73, 73, 73, 73), talents=("Zqtalent",))
    table.gm.attacks("Thug 1", "Bram", "34")
    table.other_player.answers("none")
    table.gm.types("6")
    table.gm.confirms()
    assert "14 /14" in table.player.reads(table.sheet("Bram"))
    assert_no_secret(table.player.opens(table.sheet("Bram")))
    assert_nothing_shows(table)


def test_a_copys_number_does_not_count_the_hidden(table):
    table.gm.adds("Thug", count=2, hidden="on")
    last = table.id("Thug 6")
    before = table.snapshot()

    table.gm.adds("Thug", count=1)
    assert "Joining the fight: Thug 5." in table.player.reads()
    assert "Thug 7" not in table.player.reads()
    table.gm.rewinds(Action.objects.filter(title="Reinforcements").latest("pk"))
    assert table.snapshot() == before

    table.gm.exposes("Thug 6", "seen")
    assert "Thug 5 comes into view" in table.player.reads()
    assert table.id("Thug 5") == last

    table.gm.exposes("Thug 5", "hidden")  # they know this one now, so it keeps its number
    table.gm.exposes("Thug 6", "seen")
    assert table.id("Thug 5") == last


def test_a_prepared_fight_starts_with_no_gap_in_its_numbers(table):
    table.prepare_another("The cellar")
    table.gm.adds("Thug", count=3)
    table.gm.exposes("Thug 1", "hidden")
    table.gm.taps(table.screen + "start/")
    assert "Thug 1" in table.player.reads() and "Thug 3" not in table.player.reads()


def test_how_long_an_npcs_condition_lasts_is_one_of_its_numbers(table):
    table.gm.adjusts("Boss", "afflict", 3, condition="stunned")
    assert "Boss: stunned for 3 rounds." in table.gm.reads()
    assert "Boss: stunned." in table.player.reads()
    assert "3 rounds" not in table.player.reads()


@pytest.mark.parametrize("damage", ["6", "10"])
def test_a_blast_that_hits_only_someone_hidden_reads_like_one_that_hits_nobody(table, damage):
    table.give("Vex", fate=0, weapons=(CARBINE.but(qualities=("Blast (3)",)),))
    table.give("Thug 1", reacts=Reacts.ALWAYS, ag=60)
    table.gm.exposes("Boss", "hidden")
    seen = []
    for caught in ([], [table.id("Boss")]):
        table.gm.attacks("Vex", "Thug 1", "34", caught=caught)  # the Thug dodges on a 5
        page = table.last.get_absolute_url()
        asked = table.player.reads(page)
        table.player.types(damage)
        seen.append((asked, table.player.reads(page)))
        table.player.confirms()
        hurt = table["Boss"].damage
        table.gm.undoes()
    assert seen[0] == seen[1]
    assert hurt == int(damage) + 3 - 4
