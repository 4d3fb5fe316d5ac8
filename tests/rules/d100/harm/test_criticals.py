import pytest

from rules.d100.character.body import Location
from rules.d100.character.weapon import DamageType
from rules.d100.harm.critical_table import stock_effect
from rules.d100.harm.criticals import critical_effect
from rules.questions import THE_GM
from tests.rules.scenes import DH2, elite, fires, game, gun, pc, play

PLACES = [Location.HEAD, Location.BODY, Location.LEFT_ARM, Location.RIGHT_LEG]
KILLS_AT = {
    "energy": (8, 9, 10, 10),
    "explosive": (6, 8, 8, 8),
    "impact": (8, 9, 9, 9),
    "rending": (8, 9, 9, 9),
}
MY_BOOK = game(own_book=True)


def suffers(kind, place, level, under=DH2, **answers):
    return play(critical_effect(under, pc(), DamageType(kind), place, level, THE_GM), **answers)


@pytest.mark.parametrize("kind", KILLS_AT)
def test_each_type_and_place_kills_from_its_level(kind):
    for place, fatal in zip(PLACES, KILLS_AT[kind], strict=True):
        killing = [level for level in range(1, 11) if stock_effect(DamageType(kind), place, level).kills]
        assert killing == list(range(fatal, 11))


@pytest.mark.parametrize("kind", DamageType)
@pytest.mark.parametrize("place", PLACES)
def test_every_level_short_of_death_has_its_own_words_and_the_last_maims(kind, place):
    effects = [effect for level in range(1, 11) if not (effect := stock_effect(kind, place, level)).kills]
    assert len({effect.text for effect in effects}) == len(effects)
    assert (bool(effects[0].injury), bool(effects[-1].injury)) == (False, True)


def test_damage_past_no_wounds_is_critical():
    vex = fires(elite(bs=40), at=pc(damage=7)).rolling(attack=44, damage=5).target
    assert (vex.wounds_left, vex.critical, vex.dead) == (0, 2, False)


def test_exactly_no_wounds_is_not_critical():
    vex = fires(elite(bs=40), at=pc(damage=5)).rolling(attack=44, damage=5).target
    assert (vex.wounds_left, vex.critical, vex.can_act) == (0, 0, True)


def test_critical_damage_adds_up_to_the_level():
    shot = fires(elite(bs=40), at=pc(damage=10, critical=7)).rolling(attack=44, damage=2)
    assert "Impact critical 9, body." in shot.log
    assert shot.target.dead


def test_a_hit_that_is_soaked_repeats_no_effect():
    vex = pc(damage=10, critical=7, armour=5)
    assert fires(elite(bs=40), at=vex).rolling(attack=44, damage=2).target == vex


def test_the_level_stops_at_ten():
    shot = fires(elite(bs=40), gun("1d10+40", type="energy"), at=pc()).rolling(attack=44, damage=2)
    assert "Energy critical 10, body." in shot.log


def test_the_worst_that_a_leg_survives_is_applied_in_full():
    vex = suffers("energy", Location.LEFT_LEG, 9, critical=4).outcome
    assert vex.conditions == {"stunned": 4, "prone": 0, "blood_loss": 0, "on_fire": 0}
    assert (vex.injuries, vex.fatigue) == (("Lost left leg",), 3)


def test_with_my_book_the_gm_ticks_the_effects():
    ticks = ["fatigue_1", "fatigue_2", "stun_1d10", "blinded", "maimed"]
    scene = suffers("rending", Location.HEAD, 4, MY_BOOK, book=[ticks], critical=7)
    vex = scene.outcome
    assert scene.question("book").seat == "gm"
    assert scene.log.splitlines()[0] == "Vex suffers Rending critical 4, head."
    assert (vex.fatigue, vex.conditions, vex.injuries) == (3, {"stunned": 7, "blinded": 0}, ("Maimed head",))


def test_with_my_book_only_the_book_kills():
    assert suffers("impact", Location.HEAD, 10, MY_BOOK).outcome == pc()
    assert suffers("impact", Location.HEAD, 1, MY_BOOK, book="dies").outcome.dead
