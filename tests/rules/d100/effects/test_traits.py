"""Traits, a scene each."""

import pytest

from rules.d100.actions.upkeep import end_turn
from rules.d100.attack.declaration import blows_of
from rules.d100.attack.reaction import reactions
from rules.d100.attack.spending import halves_taken
from rules.d100.character.bonuses import movement
from rules.d100.checks.trial import prepare
from rules.d100.effects.in_play import immunity
from rules.d100.harm.wounds import hazard_wounds
from rules.story import Term
from tests.rules.scenes import DH2, blade, brute, fires, game, gun, pc, play, strikes


@pytest.mark.parametrize(
    ("traits", "quality", "wounds"),
    [
        (["Natural Armor (2)"], "", 12 - 1 - 2 - 3),
        (["Machine (3)", "Natural Armour (2)"], "", 12 - 1 - 3 - 3),
        (["Machine (3)", "Natural Armour (5)"], "", 12 - 1 - 5 - 3),
        (["Daemonic (4)"], "", 12 - 1 - 3 - 4),
        (["Daemonic (4)"], "Sanctified", 12 - 1 - 3),
        (["Swarm", "Machine (1)"], "", 4),  # half of 7
        (["Swarm"], "Blast (2)", 8),
    ],
)
def test_what_twelve_damage_does_past_armour_1_and_tb_3(traits, quality, wounds):
    shot = fires(pc(bs=40), gun("12", quality), at=brute(armour=1, traits=traits)).rolling(attack=44)
    assert shot.wounds == [wounds]


@pytest.mark.parametrize(
    ("trait", "wounds"), [("Machine (4)", 2), ("Natural Armour (4)", 6), ("The Stuff of Nightmares", 0)]
)
def test_what_nine_points_of_fire_do(trait, wounds):
    assert hazard_wounds(DH2, brute(traits=[trait]), Term("fire", 9), hazard="fire").total == wounds


@pytest.mark.parametrize(
    ("trait", "to", "but_not"),
    [
        ("Undying", "toxic", "fear"),
        ("From Beyond", "pinning", "toxic"),
        ("Daemonic (1)", "toxic", "stunned"),
        ("Stuff of Nightmares", "stunned", "prone"),
        ("Swarm", "grappled", "stunned"),
    ],
)
def test_immunities(trait, to, but_not):
    who = brute(traits=[trait])
    assert immunity(DH2, who, to) and not immunity(DH2, who, but_not)


@pytest.mark.parametrize(("quality", "fatigue"), [("", 0), ("Sanctified", 1)])
def test_only_a_holy_hit_has_a_lesser_critical_effect_on_a_nightmare(quality, fatigue):
    horror = brute(wounds=5, traits=["Stuff of Nightmares"])
    after = fires(pc(bs=40), gun("9", quality), at=horror).rolling(attack=44).target
    assert (after.critical, after.fatigue) == (1, fatigue)


@pytest.mark.parametrize(
    ("attacker", "manner", "wounds"),
    [
        ({}, {}, []),
        ({}, {"psychic": True}, [6]),
        ({"daemonic": 1}, {}, [6]),
        ({"traits": ["Incorporeal"]}, {}, [6]),
    ],
)
def test_what_harms_the_incorporeal(attacker, manner, wounds):
    shot = fires(pc(bs=40, **attacker), gun("9"), at=brute(traits=["Incorporeal"]), **manner).rolling(
        attack=44
    )
    assert shot.wounds == wounds and "Incorporeal" not in shot.log_for("vex")


@pytest.mark.parametrize(("wounds", "damage", "dead"), [(40, 6 + 1 + 3, False), (9, 9, True)])
def test_an_unstable_daemon_that_is_hurt_and_does_no_harm_fades(wounds, damage, dead):
    daemon = brute(wounds=wounds, traits=["Warp Instability"])
    assert not play(end_turn(DH2, daemon, 1)).asked
    hurt = fires(pc(bs=40), gun("9"), at=daemon).rolling(attack=44).target
    after = play(end_turn(DH2, hurt, 1), dealt_harm="no", instability=55).outcome  # WP 30: 3 degrees
    assert (after.damage, after.dead) == (damage, dead)
    assert not play(end_turn(DH2, after, 2)).asked
    avenged = strikes(hurt, blade("5"), at=pc(reacts="never")).rolling(attack=33).attacker
    assert not play(end_turn(DH2, avenged, 1)).asked


@pytest.mark.parametrize(
    ("line", "traits", "mode", "wounds"),
    [
        ("dh2", ["Natural Weapons"], "single", 7 + 3 - 2 - 3),
        ("rt", ["Natural Weapons (Claws)"], "single", 9 + 3 - 4 - 3),
        ("dh2", ["Natural Weapons", "Deadly Natural Weapons"], "single", 9 + 3 - 2 - 3),
        ("dh2", ["Deadly Natural Weapons", "Brutal Charge (2)"], "charge", 9 + 3 + 2 - 2 - 3),
        ("rt", ["Improved Natural Weapons", "Brutal Charge (2)"], "charge", 9 + 3 + 3 - 2 - 3),
        ("dh2", ["Deadly Natural Weapons", "Warp Weapons"], "single", 9 + 3 - 3),
    ],
)
def test_a_beast_rolls_9_against_armour_2(line, traits, mode, wounds):
    beast = pc(ws=50, traits=traits)
    blow = strikes(beast, beast.arms[0], at=brute(armour=2), under=game(line), mode=mode)
    assert blow.rolling(attack=44, damage=9).wounds == [wounds]


@pytest.mark.parametrize(("name", "natural"), [("Hooked claws", True), ("Power fist", False)])
def test_only_natural_weapons_are_toxic_and_cannot_parry(name, natural):
    beast = brute(traits=["Natural Weapons", "Toxic (2)"], weapons=[weapon := blade(name=name)])
    assert ("Toxic (2)" in strikes(beast, weapon).attack.wielded.qualities) == natural
    assert ("parry" not in reactions(strikes(pc(), at=beast).attack)) == natural


@pytest.mark.parametrize(("trait", "needs"), [("Sturdy", -20), ("Dark Sight", 10), ("Auto-stabilized", 10)])
def test_an_unbraced_shot_in_the_dark(trait, needs):
    heavy = gun(**{"class": "heavy"})
    assert fires(pc(traits=[trait]), heavy, circumstances=["unbraced", "darkness"]).needs == needs


def test_an_auto_stabilised_burst_is_a_half_action_in_the_old_lines():
    bursts = (fires(pc(traits=traits), mode="full", under=game("rt")) for traits in ([], ["Auto-stabilised"]))
    assert [halves_taken(each.attack) for each in bursts] == [2, 1]


@pytest.mark.parametrize(
    ("trait", "test", "purpose", "needs"),
    [
        ("Sturdy", "s", "resisting a grapple", 50),
        ("Sturdy", "s", "grapple", 30),
        ("Sturdy", "t", "takedown", 50),
        ("Incorporeal", "concealment", "", 60),
        ("Multiple Arms", "climb", "", 40),
    ],
)
def test_bonuses_to_tests(trait, test, purpose, needs):
    who = pc(traits=[trait], skills={"climb": 0, "concealment": 0})
    assert prepare(game("rt"), who, test, purposes=(purpose,)).sum.total == needs


@pytest.mark.parametrize(("line", "blows"), [("dh2", 3), ("rt", 2)])
def test_six_arms_strike_three_times_in_the_new_lines(line, blows):
    declared = strikes(pc(traits=["Multiple Arms (6)"]), off_hand=blade(name="knife"), under=game(line))
    assert len(blows_of(declared.attack)) == blows


@pytest.mark.parametrize(
    ("line", "traits", "half"),
    [
        ("dh2", ["Quadruped"], 6),
        ("dh2", ["Quadruped (6)"], 8),
        ("rt", ["Quadruped (6)"], 9),
        ("dh2", ["Crawler"], 2),
        ("rt", ["Unnatural Speed", "Crawler"], 4),
        ("dh2", ["Hoverer (2)"], 2),
        ("dh2", ["Flyer (8)"], 8),
        ("dh2", ["Burrower (1)"], 3),
    ],
)
def test_moves_at_agility_bonus_3(line, traits, half):
    move = movement(game(line), brute(traits=traits))
    assert (move.half, move.run) == (half, 6 * half)
