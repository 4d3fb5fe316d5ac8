from rules.d100.actions.initiative import Entrant, Initiative, precedence, roll_initiative
from tests.rules.scenes import DH2, pc, play, so_far, troop, waiting_for


def initiative(*combatants):
    return roll_initiative(Initiative(DH2, tuple(Entrant(who.id, who) for who in combatants)))


def test_everyone_is_asked_at_once():
    progress = so_far(initiative(pc(), pc("Orla", fate=1), troop()))
    assert waiting_for(progress) == [
        ("vex.initiative#1", "vex"),
        ("orla.take_ten#1", "orla"),
        ("ganger.initiative#1", "gm"),
    ]


def test_initiative_is_a_d10_and_the_agility_bonus():
    scene = play(
        initiative(pc(ag=42), troop(ag=29, unnatural={"ag": 3})),
        {"vex.initiative": 6, "ganger.initiative": 2},
    )
    assert [total for total, _ in scene.outcome] == [10, 7]


def test_fate_makes_the_die_a_ten():
    [(total, vex)] = play(initiative(pc(ag=42, fate=2)), {"vex.take_ten": True}).outcome
    assert (total, vex.fate) == (14, 1)


def test_ties_go_to_the_higher_agility():
    rolls = [(9, pc("Slow", ag=31)), (9, pc("Quick", ag=38)), (12, pc("Lucky", ag=20))]
    assert [who.name for _, who in sorted(rolls, key=lambda each: precedence(*each))] == [
        "Lucky",
        "Quick",
        "Slow",
    ]


def test_whoever_rolls_for_a_squad_names_it():
    squad = Entrant("g1", troop(ag=30), "Thug squad")
    scene = play(roll_initiative(Initiative(DH2, (squad,))), {"g1.initiative": 5})
    assert scene.log.endswith("has initiative 8, for Thug squad.")
