import re

from django.urls import reverse

from rules.d100.character.gear import Item, ItemKind, Power
from rules.d100.character.profile import Exposure
from rules.d100.character.weapon import Weapon
from tests.campaign.table import SWORD


def test_only_those_who_have_a_talent_are_offered_it(table):
    offered = ("Takedown", "Killing Strike", "Disarm", "Go into a Frenzy", "Second weapon")
    assert not any(each in table.player.reads(table.attack_page("Vex"), weapon="Sword") for each in offered)
    table.give("Vex", talents=("Takedown", "Killing Strike", "Disarm", "Frenzy", "Two-Weapon Wielder"))
    assert all(each in table.player.reads(table.attack_page("Vex"), weapon="Sword") for each in offered)


def test_a_repeated_attack_keeps_a_free_tick_and_never_spends_fate_unasked(table):
    table.give("Vex", talents=("Hatred (Mutants)", "Killing Strike"), fate=2)
    table.player.attacks("Vex", "Boss", "90", weapon="Sword", using=["Hatred", "Killing Strike"])
    table.player.answers("no")
    for _ in range(4):
        table.gm.ends_turn()
    table.player.taps(table.attack_page("Vex") + "repeat/", faces="90")
    assert "10 Hatred (Mutants) = 50" in table.player.reads(table.last.get_absolute_url())
    table.player.answers("no")
    assert table["Vex"].fate == 1


def test_a_counter_attack_is_asked_of_its_player_and_undone_with_the_blow(table):
    table.give("Bram", talents=("Counter Attack",), skills={"parry": 0})
    table.gm.attacks("Boss", "Bram", "34", weapon="Sword")
    table.other_player.answers("parry", "20")
    table.other_player.answers("yes", "04")  # WS 30 - 20, to the body
    table.other_player.types("5")
    table.gm.confirms()
    assert (table["Boss"].damage, table["Bram"].damage) == (5 + 2 + 3 - 4, 0)
    table.gm.undoes()
    assert table["Boss"].damage == 0


def test_a_whirlwind_strikes_those_who_are_ticked(table):
    table.give("Bram", talents=("Whirlwind of Death",))
    others = [table.id("Thug 1"), table.id("Thug 2")]
    table.other_player.attacks(
        "Bram", "Boss", "90", weapon="Sword", using="Whirlwind of Death", caught=others
    )
    for dice in ("90", "34", "1"):
        table.other_player.types(dice)
    table.other_player.confirms()
    assert [table[name].damage for name in ("Boss", "Thug 1", "Thug 2")] == [0, 0, 1 + 2 + 3 - 1]


def test_a_weapon_that_is_taken_changes_sheets(table):
    table.give("Bram", weapons=(), talents=("Disarm",))
    table.other_player.taps(
        reverse("actions:plan", args=[table.campaign.pk, "disarm"]),
        actor=table.id("Bram"),
        target=table.id("Boss"),
        filled=1,
        faces="01",
    )
    table.gm.types("90")
    table.gm.answers("Sword")
    assert table["Bram"].weapons == (SWORD,) and SWORD not in table["Boss"].weapons


def test_deny_the_witch_is_a_reaction_to_a_power(table):
    bolt = Power("Bolt", weapon=Weapon("Bolt", damage="1d10"))
    table.give("Boss", psy_rating=1, powers=(bolt,))
    table.give("Bram", wp=60, talents=("Deny the Witch",))
    table.gm.taps(
        reverse("psychic:plan", args=[table.campaign.pk, table.id("Boss")]),
        power="Bolt",
        target=table.id("Bram"),
        filled=1,
        faces="14",
    )
    table.other_player.answers("willpower", "55")
    assert "Bram avoids the attack" in table.other_player.reads(table.last.get_absolute_url())


def test_an_empty_gun_offers_its_loads_beside_reload(table):
    stock = Item("Dumdum", kind=ItemKind.AMMUNITION, count=9)
    table.give("Vex", weapons=(Weapon("Stubber", clip=6, ammo=0),), gear=(stock,))
    assert "Reload Stubber fires Ordinary rounds Dumdum Change" in table.player.reads(
        table.attack_page("Vex")
    )


def test_hatred_gives_no_secret_trait_away(table):
    table.give("Vex", talents=("Hatred (Mutants)",))
    table.give("Boss", traits=("Mutant",))

    def form(person):
        return person.reads(table.attack_page("Vex"), weapon="Sword", target=table.id("Boss"))

    assert "Hatred (Mutants)" not in form(table.player) and "Hatred (Mutants) fits Boss" in form(table.gm)
    table.give("Boss", exposure=Exposure.REVEALED)
    assert "+10 Hatred (Mutants) = 50" in form(table.player)


def test_a_second_reaction_names_what_allows_it(table):
    table.give("Vex", talents=("Step Aside",), fate=0)
    for thug, again in (("Thug 1", False), ("Thug 2", True)):
        table.gm.attacks(thug, "Vex", "34")
        table.player.answers("dodge", "20")
        told = table.player.reads(table.last.get_absolute_url())
        assert ("Vex reacts again: Step Aside." in told) is again
        table.gm.confirms()


def test_every_warning_of_one_attacker_is_shown(table):
    table.give("Vex", injuries=("Lost left hand",))
    table.player.attacks("Vex", "Boss", "90")
    table.player.answers("no")
    form = table.player.reads(
        table.attack_page("Vex"),
        filled=1,
        target=table.id("Boss"),
        weapon="Sword",
        off_hand="Carbine",
        more=1,
    )
    assert "lacks Two-Weapon Wielder" in form and "Lost left hand" in form
    assert "more like that" not in form and re.search("Vex has (already|.*half action)", form)
