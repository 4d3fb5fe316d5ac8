import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.scenes import ALL_LINES, brute, fires, game, gun, pc

LUCKY = pc(bs=40, fate=2, fate_threshold=2)


def test_a_miss_spends_the_whole_burst_from_the_gun_in_hand():
    vex = pc().but(weapons=(gun(), gun(name="spare")))
    shot = fires(vex, mode="full").rolling(attack=80)
    assert [weapon.ammo for weapon in shot.attacker.weapons] == [20, 30]
    assert shot.target == brute()


def test_untracked_ammunition_stays_untracked():
    assert fires(pc(), gun(ammo=None), mode="full").rolling(attack=80).weapon.ammo is None


def test_a_re_roll_spends_fate_and_ammunition_once():
    shot = fires(LUCKY, mode="semi").rolling(attack=[80, 34], reroll=True, damage=5)
    assert shot.verdict == (40, "pass", 2)
    assert (shot.weapon.ammo, shot.wounds, shot.attacker.fate) == (27, [5], 1)


def test_a_re_roll_undoes_a_jam():
    shot = fires(LUCKY).rolling(attack=[99, 70], reroll=True)
    assert (shot.weapon.jammed, shot.weapon.ammo) == (False, 29)


def test_a_degree_from_fate_buys_a_second_hit():
    shot = fires(LUCKY, mode="semi").rolling(attack=34, extra_degree=True, damage=[5, 6])
    assert (shot.wounds, shot.attacker.fate) == ([5, 6], 1)


def test_it_buys_a_sharper_cut_or_another_accurate_die():
    razor = fires(LUCKY, gun("1d10+3", "Razor Sharp", pen=2), at=brute(armour=4))
    assert razor.rolling(attack=44, extra_degree=True, damage=5).wounds == [5]
    aimed = fires(LUCKY, gun("1d10+3", "Accurate"), aim="half")
    assert aimed.rolling(attack=66, extra_degree=True, damage=[5, 6]).damage == [14]


def test_a_degree_that_buys_nothing_is_not_offered():
    assert "extra_degree" not in fires(LUCKY).rolling(attack=44, damage=5).asked


def test_a_second_attack_in_a_round_is_noted_but_allowed():
    vex = fires(pc()).rolling(attack=80).attacker
    assert "Vex has already attacked this round." in fires(vex).rolling(attack=80).log
    assert "already" not in fires(vex, round=2).rolling(attack=80).log


def test_the_gm_overrules_hits_place_and_wounds():
    rulings = {"ruling.hits": 2, "ruling.location": 0, "ruling.wounds": [1, 9]}
    shot = fires(pc(bs=40)).rolling(rulings, attack=44, damage=[5, 5])
    assert (shot.places, shot.wounds, shot.target.wounds_left) == (["head", "head"], [1, 9], 30)
    assert "by the ruling of the GM" in shot.log


@pytest.mark.parametrize("line", ALL_LINES)
@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(
    mode=st.sampled_from(["single", "semi", "full"]),
    ammo=st.integers(1, 12),
    armour=st.integers(0, 9),
    pen=st.integers(0, 9),
    dice=st.randoms(use_true_random=True),
)
def test_wounds_and_rounds_add_up(line, mode, ammo, armour, pen, dice):
    target = brute(wounds=12, armour=armour)
    shot = fires(pc(bs=60), gun(ammo=ammo, pen=pen), at=target, mode=mode, under=game(line)).rolling_anything(
        dice
    )

    assert sum(shot.wounds) == shot.target.damage + shot.target.critical
    assert not (shot.target.critical and shot.target.wounds_left)
    spent = 0 if shot.result.jammed else min(ammo, {"single": 1, "semi": 3, "full": 10}[mode])
    assert len(shot.hits) <= spent == ammo - shot.weapon.ammo
    for hit in shot.hits:
        through = max(0, hit.damage - max(0, armour - pen) - 3)
        assert hit.wounds == through or (hit.wounds, through) == (1, 0)  # Righteous Fury does at least 1
