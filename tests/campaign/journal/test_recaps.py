"""What the log leaves behind: a recap's draft, and the fallen and XP on the home page."""

import pytest
from django.urls import reverse

from campaign.encounters.models import Encounter
from campaign.journal.models import GameSession, Page
from rules.d100.character.profile import Exposure
from tests.campaign.encounters.chase.chasing import start_chase


def begin(table):
    table.gm.taps(reverse("games:begin", args=[table.campaign.pk]))
    return GameSession.objects.latest("pk")


def drafted(table, game):
    table.gm.taps(reverse("games:recap", args=[table.campaign.pk, game.pk]))
    return Page.objects.get(game_session=game)


def kill(table, name):
    table.gm.adjusts(name, "wound", 99)


def award(table):
    awards = reverse("advancement:awards", args=[table.campaign.pk])
    table.gm.taps(awards, to=[table.id("Vex"), table.id("Bram")], xp=300, reason="The docks")


@pytest.fixture
def game(table):
    Encounter.objects.update(name="Ambush")
    return begin(table)


def test_a_recap_sums_up_the_fight_and_keeps_secrets_in_the_gms_part(table, game):
    table.give("Boss", exposure=Exposure.HIDDEN)
    for _ in range(4):
        table.gm.ends_turn()
    for name in ("Thug 1", "Thug 2", "Boss", "Bram", "Vex"):
        kill(table, name)
    table.player.answers("unconscious")
    award(table)
    table.prepare_another("The trap")

    recap = drafted(table, game)
    assert recap.text == (
        "## Ambush\n\nA fight that ran to round 2.\n\n"
        "- **Slain:** Thug 1, Thug 2\n- **Fallen:** Bram\n- **Burned Fate to live:** Vex"
    )
    assert recap.gm_text == (
        "## Ambush\n\n- **Slain:** Boss\n\n## Along the way\n\n- **300 XP (The docks):** Bram, Vex"
    )
    assert "Session 1" not in table.player.reads(table.home)
    assert "Read the recap" not in table.player.reads(reverse("games:index", args=[table.campaign.pk]))


def test_a_recap_holds_only_its_own_game_and_nothing_undone(table, game):
    kill(table, "Thug 1")
    kill(table, "Thug 2")
    table.gm.undoes(table.last)
    second = begin(table)
    kill(table, "Thug 3")
    assert drafted(table, game).text.endswith("**Slain:** Thug 1")
    assert drafted(table, second).text.endswith("**Slain:** Thug 3")


def test_a_recap_tells_how_a_chase_ended(table, game):
    start_chase(table, pursues=["Vex"], flees=["Boss"], points=1)
    table.next_faces = [12, 20]
    table.player.answers("none")
    assert "- **The end of the chase:** Vex catches Boss" in drafted(table, game).text


def test_a_name_is_never_markdown(table, game):
    table.give("Boss", name="*[[Boss]]* <b>")
    kill(table, "*[[Boss]]* <b>")
    assert drafted(table, game).text.endswith(r"\*\[\[Boss\]\]\* \<b\>")


def test_drafting_again_never_loses_what_the_gm_wrote(table, game):
    drafted(table, game)
    Page.objects.update(text="In my own words.")
    assert drafted(table, game).text == "In my own words."


def test_the_home_says_how_the_fallen_died_without_naming_a_hidden_killer(table, game):
    table.give(
        "Boss", exposure=Exposure.HIDDEN, weapons=(table["Boss"].weapon("Carbine").but(damage="1d10+40"),)
    )
    table.give("Bram", reacts=table["Boss"].reacts)
    table.gm.attacks("Boss", "Bram", "34")
    table.gm.types("9")
    table.gm.confirms()
    assert "in “Ambush”: ⟦Boss⟧ attacks Bram" in table.gm.reads(table.home)
    home = table.player.reads(table.home)
    assert "The fallen Bram Died on" in home
    assert "Boss" not in home


def test_xp_to_spend_is_shown_to_its_player_and_the_gm(table):
    award(table)
    assert [who.reads(table.home).count("300 XP to spend") for who in (table.player, table.gm)] == [1, 2]


def test_a_recap_counts_the_rounds_that_a_chase_ran(table, game):
    start_chase(table, pursues=["Vex"], flees=["Boss"], points=2)
    for _ in range(2):
        table.next_faces = [12, 20]
        table.player.answers("none")
    assert "A chase that ran to round 2." in drafted(table, game).text


@pytest.mark.parametrize(
    ("what", "amount", "cause"),
    [
        ("wound", 99, "Bram suffers Impact critical 10, body."),
        ("kill", "", "The GM rules that Bram is killed."),
    ],
)
def test_a_death_by_hand_is_remembered_by_its_cause(table, what, amount, cause):
    table.gm.adjusts("Bram", what, amount)
    assert f"in “Ambush at the Mill”: {cause}" in table.player.reads(table.home)
    assert "Make a new character" in table.other_player.reads(table.sheet("Bram"))


def test_the_gms_home_shows_who_is_deciding_whether_to_burn_fate(table):
    kill(table, "Vex")
    assert "Waiting for Vex" in table.gm.reads(table.home)
    assert "Waiting for Vex" not in table.other_player.reads(table.home)


def test_an_ally_falls_and_an_enemy_is_slain(table):
    game = begin(table)
    table.gm.taps(table.combatant("Boss") + "side/", side="party")
    kill(table, "Boss")
    kill(table, "Thug 1")
    assert "- **Fallen:** Boss\n- **Slain:** Thug 1" in drafted(table, game).text
