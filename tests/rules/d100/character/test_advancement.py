import pytest

from rules.d100.character.advancement import Advance, Buys, Match, advanced, next_rank, price_of
from rules.d100.character.profile import Profile
from rules.d100.ruleset import Ruleset
from rules.record import Refused

DH2 = Ruleset.of("dh2", ["starting_wounds"])
TOUGHNESS = Advance(Buys.CHARACTERISTIC, "t")


@pytest.mark.parametrize(
    ("buys", "match", "prices"),
    [
        (Buys.CHARACTERISTIC, Match.TWO, [100, 250, 500, 750, 1250]),
        (Buys.CHARACTERISTIC, Match.ONE, [250, 500, 750, 1000, 1500]),
        (Buys.CHARACTERISTIC, Match.NONE, [500, 750, 1000, 1500, 2500]),
        (Buys.SKILL, Match.TWO, [100, 200, 300, 400]),
        (Buys.SKILL, Match.ONE, [200, 400, 600, 800]),
        (Buys.SKILL, Match.NONE, [300, 600, 900, 1200]),
        (Buys.TALENT, Match.TWO, [200, 300, 400]),
        (Buys.TALENT, Match.ONE, [300, 450, 600]),
        (Buys.TALENT, Match.NONE, [600, 900, 1200]),
    ],
)
def test_suggested_prices(buys, match, prices):
    for level, price in enumerate(prices, 1):
        assert price_of(DH2, Advance(buys, "t", level, match), None).total == price


@pytest.mark.parametrize(("line", "step"), [("dh1", 1), ("rt", 1), ("dw", 1), ("dh2", 6)])
def test_the_old_lines_and_a_sixth_step_have_only_typed_prices(line, step):
    advance = TOUGHNESS.but(level=step, match=Match.TWO)
    assert price_of(Ruleset.of(line), advance, None) is None
    assert price_of(Ruleset.of(line), advance, 0).total == 0


def test_the_old_lines_stop_at_plus_20():
    who = Profile(skills={"dodge": 20})
    assert (next_rank(DH2, who, "Dodge"), next_rank(Ruleset.of("rt"), who, "Dodge")) == (4, None)


@pytest.mark.parametrize(
    ("toughness", "wounds", "after", "said"),
    [(30, 18, 18, "from 30 to 35"), (35, 24, 25, "held at the ceiling"), (35, 25, 25, "stay at 25")],
)
def test_wounds_grow_only_with_the_bonus_and_up_to_the_ceiling(toughness, wounds, after, said):
    who, lines = advanced(DH2, Profile(t=toughness, wounds=wounds), TOUGHNESS)
    assert who.wounds == after
    assert said in lines[-1].text


@pytest.mark.parametrize("buys", [Buys.TALENT, Buys.OTHER])
@pytest.mark.parametrize("name", ["sound constitution", "Sound Constitution (2)"])
def test_sound_constitution_is_banned_only_under_starting_wounds(buys, name):
    with pytest.raises(Refused, match="cannot be bought"):
        advanced(DH2, Profile(), Advance(buys, name))
    who, _ = advanced(Ruleset(), Profile(), Advance(buys, name))
    assert who.has_talent(name) == (buys is Buys.TALENT)


@pytest.mark.parametrize(
    ("line", "buys", "level", "prices"),
    [
        ("bc", Buys.CHARACTERISTIC, 4, [750, 1000, 2500]),
        ("ow", Buys.CHARACTERISTIC, 4, [750, 1000, 2500]),
        ("bc", Buys.SKILL, 2, [200, 350, 500]),
        ("bc", Buys.SKILL, 4, [600, 750, 1000]),
        ("bc", Buys.TALENT, 1, [200, 250, 500]),
        ("ow", Buys.TALENT, 1, [200, 300, 600]),
    ],
)
def test_black_crusade_and_only_war_have_their_own_prices(line, buys, level, prices):
    rules = Ruleset.of(line)
    assert [price_of(rules, Advance(buys, "t", level, match), None).total for match in Match] == prices
    assert price_of(rules, TOUGHNESS.but(level=5, match=Match.TWO), None) is None


def test_infamy_costs_500_while_it_is_under_40():
    rules, infamy = Ruleset.of("bc"), Advance(Buys.CHARACTERISTIC, "infamy")
    assert price_of(rules, infamy, None).total == 500
    assert advanced(rules, Profile(influence=39), infamy)[0].influence == 44
    with pytest.raises(Refused, match="only while it is under 40"):
        advanced(rules, Profile(influence=40), infamy)
