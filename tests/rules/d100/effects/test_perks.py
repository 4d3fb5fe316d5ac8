import pytest

from rules.d100.character.body import Location, armour_at
from rules.d100.checks.trial import prepare
from rules.d100.effects.perks import read_perks
from rules.record import Refused
from tests.rules.scenes import DH2, brute, fires, gun, pc, strikes


def gifted(perk, **sheet):
    return pc(talents=["Knack"], perks={"Knack": perk}, skills={"dodge": 0}, **sheet)


def needs(who, test):
    return prepare(DH2, who, test).sum.total


def test_a_talent_shows_in_the_sum_of_its_test_and_no_other():
    who = gifted("+10 to Dodge")
    assert [(term.label, term.value) for term in prepare(DH2, who, "dodge").sum.terms] == [
        ("Ag", 30),
        ("Knack", 10),
    ]
    assert needs(who, "ag") == 30


def test_a_characteristics_perk_reaches_its_skills_and_goes_with_its_talent():
    who = gifted("+5 to Agility; −10 to all tests while prone")
    assert (
        needs(who, "dodge"),
        needs(who.suffering("prone"), "dodge"),
        needs(who.but(talents=()), "dodge"),
    ) == (35, 25, 30)


def test_damage_in_melee_is_not_damage_at_range():
    who = gifted("+2 damage in melee")
    assert strikes(who).rolling(attack=34, damage=5).damage == [5 + 3 + 2]
    assert fires(who).rolling(attack=34, damage=5).damage == [5 + 3]


def test_a_perk_can_name_a_weapon_and_a_kind_of_foe():
    who = gifted("+10 to hit with an autogun against Daemons")
    assert [fires(who, at=brute(traits=traits)).needs for traits in (["Daemon"], [])] == [50, 40]


def test_an_item_counts_only_while_it_is_in_use():
    lens = {"name": "Lens", "perk": "+10 to Perception"}
    assert [needs(pc(gear=[lens | {"in_use": worn}]), "per") for worn in (True, False)] == [40, 30]


def test_special_ammunition_changes_only_the_weapon_that_is_loaded_with_it():
    rounds = {
        "name": "Borers",
        "kind": "ammunition",
        "count": 9,
        "perk": "+3 Pen",
        "ignores_cover": True,
        "qualities": ["Proven (4)"],
    }
    who, target = pc(gear=[rounds]), brute(armour=4)
    loaded = fires(who, gun(ammunition="Borers"), at=target, cover=5).rolling(attack=34, damage=1)
    assert loaded.wounds == [4 + 3 - (4 - 3) - 3]
    assert fires(who, at=target, cover=5).rolling(attack=34, damage=5).wounds == [0]


def test_armour_is_the_best_piece_worn_plus_any_that_adds():
    pieces = [
        {"name": "Coat", "armour": {"body": 4}},
        {"name": "Plate", "armour": {"body": 7}, "in_use": False},
        {"name": "Weave", "armour": {"body": 2}, "adds": True},
    ]
    assert armour_at(DH2, pc(armour=3, gear=pieces), Location.BODY) == 6
    assert armour_at(DH2, gifted("+1 armour", armour=3, gear=pieces), Location.HEAD) == 4


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("ten to Dodge", "not a modifier"),
        ("+10 to Doge", "not a characteristic"),
        ("+10 to hit when it rains", "cannot tell"),
        ("+10 to Charm in melee", "goes only with"),
    ],
)
def test_a_perk_that_could_never_apply_is_refused(text, why):
    with pytest.raises(Refused, match=why):
        read_perks(text)
