from collections import Counter

from campaign.library import starter
from campaign.library.models import ArmouryItem
from campaign.play.models import Action
from campaign.website.demo import PARTY
from rules.d100.character.skills import skills_of
from rules.d100.effects.in_play import Standing, standing
from rules.d100.effects.perk_language import read_perks
from rules.d100.ruleset import EffectKind, Ruleset
from tests.campaign.library.shelf import armoury_items, at, bestiary

QUALITIES = """Accurate, Inaccurate, Tearing, Proven, Primitive, Vengeful, Razor Sharp, Melta, Lance, Felling,
Storm, Twin-Linked, Scatter, Blast, Spray, Flame, Toxic, Shocking, Concussive, Snare, Crippling, Overheats,
Recharge, Maximal, Defensive, Balanced, Unbalanced, Unwieldy, Flexible, Reliable, Unreliable"""


def test_the_weapons_use_every_quality_between_them():
    used = {each.partition(" (")[0] for weapon in starter.weapons().values() for each in weapon.qualities}
    assert used == {name.strip() for name in QUALITIES.split(",")}


def test_every_item_and_adversary_can_be_read():
    items, npcs = starter.items().values(), starter.adversaries().values()
    kinds = Counter(item.kind for item in items)
    assert kinds == {"armour": 8, "ammunition": 4, "force_field": 1, "gear": 3, "cybernetic": 1}
    assert all(item == item.true_to_kind() for item in items)
    assert all(read_perks(item.perk) for item in items if item.perk)
    assert Counter(who.kind for who in npcs) == {"troop": 12, "elite": 10, "master": 4}
    assert all(who.weapons for who in npcs)
    listed = {each.name.lower() for each in skills_of(Ruleset()).values()}
    assert {skill for who in npcs for skill in who.skills} <= listed


def test_only_colour_is_left_to_the_gm():
    names = {
        name for who in (*starter.adversaries().values(), *PARTY) for name in (*who.talents, *who.traits)
    }
    assert {
        name for name in names if standing(Ruleset(), EffectKind.TALENT, name) is not Standing.AUTOMATIC
    } == {
        "Tracks by scent",
        "Drawn to any light",
        "Obeys its last order",
        "Passes wherever smoke can",
        "Swims",
        "Feels footsteps through the ground",
    }


def test_one_tap_adds_it_a_second_adds_nothing_and_undo_takes_it_away(table):
    table.gm.taps(at(table, "starter_set"))
    table.gm.taps(at(table, "starter_set"))
    assert (ArmouryItem.objects.count(), len(bestiary(table.campaign)), Action.objects.count()) == (46, 27, 1)
    assert armoury_items(table.campaign)["Slug carbine"].thing.ammo == 24
    assert bestiary(table.campaign)["The Unpaid Debt"].fear == 4
    assert "Gunhand" not in table.player.reads(table.log)
    table.gm.undoes(table.last)
    assert (armoury_items(table.campaign), list(bestiary(table.campaign))) == ({}, ["Thug"])


def test_it_leaves_the_gms_own_entry_of_the_same_name(table):
    table.give("Thug", name="GUNHAND")
    table.gm.taps(at(table, "starter_set"))
    assert "Gunhand" not in bestiary(table.campaign)
    assert table["GUNHAND"].wounds == 8
