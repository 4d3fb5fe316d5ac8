import pytest

from rules.d100.attack.declaration import Attack
from rules.d100.attack.spending import attack_warnings
from rules.d100.character.body import Location, body_picture, first_location, locations, lost_hands
from rules.d100.character.gear import Armour
from rules.record import to_data
from tests.rules.scenes import blade, brute, fires, game, pc


@pytest.mark.parametrize(
    ("rolls", "place"),
    [
        ((10, 1), "head"),
        ((11, 2), "right_arm"),
        ((12, 3), "left_arm"),
        ((13, 7), "body"),
        ((17, 58), "right_leg"),
        ((68, 100), "left_leg"),
    ],
)
def test_the_reversed_roll_at_both_ends_of_each_place(rolls, place):
    assert {first_location(roll) for roll in rolls} == {place}


@pytest.mark.parametrize(
    ("first", "row"),
    [
        (Location.HEAD, "head head arm body arm body body"),
        (Location.LEFT_ARM, "arm arm body head body arm arm"),
        (Location.BODY, "body body arm head arm body body"),
        (Location.RIGHT_LEG, "leg leg body arm head body body"),
    ],
)
def test_further_hits_follow_the_row_and_repeat_its_end(first, row):
    assert [place.part for place in locations(first, 7)] == row.split()


def test_a_roll_of_05_is_read_as_50():
    shot = fires(pc(bs=40), distance=60).rolling(attack=5, damage=5)
    assert shot.verdict == (50, "pass", 6)
    assert (shot.places, shot.damage, shot.wounds, shot.weapon.ammo) == (["body"], [8], [5], 29)


def test_each_hit_meets_the_armour_where_it_lands():
    target = brute(armour={"legs": 1, "body": 2, "arms": 3, "head": 4})
    shot = fires(pc(bs=70), at=target, mode="full").rolling(attack=18, damage=6)
    assert shot.places == ["leg", "leg", "body", "arm", "head", "body"]
    assert shot.wounds == [5, 5, 4, 3, 2, 4]


def test_a_called_shot_lands_where_it_was_called():
    shot = fires(pc(bs=70), mode="called", called_at="head").rolling(attack=44, damage=6)
    assert (shot.result.target_number, shot.places) == (50, ["head"])


@pytest.mark.parametrize(("roll", "wounds"), [(11, 5), (12, 1), (17, 2), (68, 6)])
def test_each_limb_has_its_own_armour(roll, wounds):
    """9 damage less TB 3, and less 1 or 5 on the arms, or 4 or nothing on the legs."""
    greave = {"name": "Greave", "kind": "armour", "armour": {"right_leg": 4}}
    target = brute(armour={"arms": 1, "left_arm": 5}, gear=[greave])
    assert fires(pc(bs=70), at=target).rolling(attack=roll, damage=6).wounds == [wounds]


def test_limbs_that_are_alike_are_stored_as_a_pair():
    armour = Armour.of(Armour(1, 2, 3, 4, left_leg=0).by_place)
    assert to_data(armour) == {"head": 1, "body": 2, "arms": 3, "legs": 0, "right_leg": 4, "left_leg": 0}
    assert armour.in_words() == "head 1, body 2, arms 3, right leg 4"


def test_the_picture_marks_injuries_only_for_those_who_know_the_sheet():
    who = pc(injuries=["Lost hand (left arm)", "Broken ribs", "Limp (right leg)", "Nightmares"])
    marked = {at for at, part in body_picture(game(), who).parts.items() if part.get("injured")}
    assert marked == {"left_arm", "body", "right_leg"}
    assert "injured" not in str(body_picture(game(), who, armour=False))


@pytest.mark.parametrize(
    ("injury", "fitted", "lost"),
    [
        ("Lost hand (left arm)", "Bionic eye", True),
        ("Lost right arm, below the elbow", "Bionic left arm", True),
        ("Missing a hand", "Bionic eye", True),
        ("Lost hand (left arm)", "Bionic left hand", False),
        ("Lost left arm", "Bionic arm", False),
        ("Missing a hand", "Bionic right hand", False),
        ("Lost fingers (left arm)", "Bionic eye", False),
        ("Lost foot (left leg)", "Bionic eye", False),
    ],
)
def test_a_hand_is_lost_until_one_is_fitted(injury, fitted, lost):
    who = pc(injuries=[injury], gear=[{"name": fitted, "kind": "cybernetic"}])
    assert lost_hands(who) == [injury] * lost


def test_a_lost_hand_warns_against_two_weapons():
    def warned(**manner):
        attack = Attack(rules=game(), attacker=maimed, weapon=blade(), target=brute(), **manner)
        return any("Lost hand (left arm)" in line.text for line in attack_warnings(attack))

    maimed = pc(injuries=["Lost hand (left arm)"])
    assert warned(off_hand=blade(name="knife")) and not warned()
