"""Volleys as cases. Unless a scene says otherwise, S4 rifles at BS 4 fire on T3 Troopers with a 5+ save."""

import random

import pytest

from rules.allocation.charts import to_wound
from rules.allocation.forces import Cover, Fire, Model, Orders, Volley
from rules.allocation.morale import PhaseEnd, Shaken, morale, must_test
from rules.allocation.volley import volley
from rules.cases import resolve
from rules.questions import Answer, Choice, How, Roll
from rules.replay import run
from rules.sides import Side
from tests.rules.scenes import play, rolled, so_far

US, THEM = Side("Us", "us"), Side("Them", "them")


def rifle(shots=1, **stats):
    return {"weapon": "rifle", "bs": 4, "shots": shots, "s": 4} | stats


def men(count=5, **stats):
    return {"id": "man", "name": "Trooper", "t": 3, "save": 5, "count": count} | stats


def sergeant(**stats):
    return {"id": "sergeant", "name": "Sergeant", "t": 3, "save": 5, "character": True} | stats


def fired(shooters, models, keyed=None, **answers):
    setup = {"shooters": shooters, "models": models}
    return resolve({"procedure": "volley", "setup": setup, "answers": answers | (keyed or {})})


def test_the_worked_example():
    raider = {"t": 4, "save": 6, "invulnerable": 5}
    leader = raider | {"w": 2, "character": True}
    leaders, covered, exposed = ["shaman", "tinker", "chief"], ["c1", "c2", "c3"], ["o1", "o2", "o3", "o4"]
    rifles_on = ["shaman", "c2", "chief", "c3", *exposed, "shaman", "c1", "chief", "c2", "o1", "c3", "o2"]
    result = fired(
        [
            rifle(weapon="pistol", bs=3, s=7, ap=2, reaches=["tinker"]),
            rifle(weapon="cannon", bs=3, s=9, ap=2),
            rifle(weapon="lance", bs=3, s=8, ap=1),
            rifle(32, bs=3, s=3),
        ],
        [
            leader | {"id": "shaman", "name": "Shaman", "cover": "cover"},
            leader | {"id": "tinker", "name": "Tinker", "save": 2},
            leader | {"id": "chief", "name": "Chief"},
            raider | {"id": "c", "name": "Raider", "cover": "cover", "count": 3},
            raider | {"id": "o", "name": "Raider", "count": 4},
        ],
        {
            "hit.rifle": [4] * 15 + [3] * 17,
            "cover.Shaman": [5, 2],
            "cover.Raider.lance": 6,
            "cover.Raider.rifle": [5, 6, 1, 2, 4],
            "look_out.tinker.cannon": 3,
            "look_out.chief": [4, 2],
            "wound.Raider.rifle": [5, 6, 5, 4, 4, 3, 2, 1, 1, 4],
            "save.Tinker": 5,
        },
        place=[
            ["cannon", "tinker"],
            ["lance", "c1"],
            ["pistol", "tinker"],
            *(["rifle", m] for m in rifles_on),
        ],
        hit=4,
        look_out=2,
        move=["o3", "o4"],
        wound=4,
        save=4,
        remove=["o1", "o2", "o3", "c1"],
    )
    assert result["placed"] == dict.fromkeys([*leaders, *covered, "o1", "o2"], 2) | {"o3": 1, "o4": 1}
    assert result["after_look_out"] == dict.fromkeys(leaders + covered, 1) | dict.fromkeys(exposed, 2)
    assert [result[each] for each in ("hits", "after_cover", "wounds", "unsaved")] == [18, 14, 5, 4]
    assert (result["removed"], result["morale_test"]) == (["c1", "o1", "o2", "o3"], True)


@pytest.mark.parametrize(
    ("second", "why"),
    [
        (["rifle", "man1"], "man1 already has 1 hit, and man2 has 0"),
        (["rifle", "man3"], "man3 is out of range or sight"),
        (["rifle", "man9"], "no model “man9”"),
        (["bow", "man2"], "no “bow” hit left"),
    ],
)
def test_an_illegal_placement_is_refused_with_its_reason(second, why):
    result = fired([rifle(3, reaches=["man1", "man2"])], [men()], hit=4, place=[["rifle", "man1"], second])
    assert why in result["refused"]


def test_a_precision_hit_passes_cover_and_look_out_sir():
    unit = [men(4, cover="fortified"), sergeant(cover="fortified")]
    result = fired([rifle(precision=True)], unit, hit=6, place=[["rifle", "sergeant"]], wound=3, save=4)
    assert (result["removed"], result["morale_test"]) == (["sergeant"], False)


def test_a_precision_hit_counts_as_a_hit_and_kills_its_own_model():
    shots = [rifle(2, precision=True)]
    assert "already has" in fired(shots, [men()], hit=[6, 3], place=[["rifle", "man4"]] * 2)["refused"]
    assert fired(shots, [men()], hit=[6, 1], place=[["rifle", "man4"]], wound=3, save=1)["removed"] == [
        "man4"
    ]


def test_cover_is_rolled_by_grade():
    unit = [men(1, cover="cover"), men(1, id="dug", cover="fortified")]
    assert fired([rifle(2)], unit, hit=3, cover=4, wound=1)["after_look_out"] == {"man1": 1, "dug1": 0}


def test_casualties_stay_in_range_but_need_not_be_in_sight():
    result = fired([rifle(5, ap=5, reaches=["man1", "man2"])], [men(8)], hit=3, wound=3)
    assert (result["unsaved"], result["removed"], result["morale_test"]) == (5, ["man1", "man2"], True)
    unseen = rifle(5, ap=5, reaches=["man1"], in_range=["man1", "man2", "man3"])
    assert fired([unseen], [men(8)], hit=3, wound=3)["casualties"] == 3


def test_a_moved_hit_ignores_range_and_cover_and_is_not_moved_again():
    unit = [sergeant(), sergeant(id="other", cover="cover"), men(1)]
    shot = [rifle(ap=5, reaches=["sergeant"])]
    assert fired(shot, unit, hit=3, look_out=3, move="other", wound=3)["removed"] == ["other"]
    assert fired(shot, unit, hit=3, look_out=3, move="man1", wound=3)["removed"] == ["man1"]
    assert fired(shot, unit, hit=3, look_out=3, move="stay", wound=3)["removed"] == ["sergeant"]


def test_a_character_with_nobody_near_gets_no_look_out_sir():
    assert fired([rifle(ap=5)], [sergeant(near=[]), men()], hit=3, wound=3)["removed"] == ["sergeant"]


def test_the_wound_chart():
    assert [to_wound(4, toughness) for toughness in range(1, 9)] == [2, 2, 3, 4, 5, 6, 6, 7]
    assert fired([rifle(2, s=3)], [men(1, t=7)], hit=6, wound=6)["wounds"] == 0


@pytest.mark.parametrize(
    ("stats", "faces", "hits"),
    [
        ({"bs": 3, "twin_linked": True}, [1, 2, 4, 3, 6], 1),
        ({"bs": 6}, [1, 1, 5, 6], 1),
        ({"bs": 10}, [1, 1, 2, 1], 1),
        ({"bs": 6, "twin_linked": True}, [1, 1, 2, 1, 6], 1),
        ({"bs": 9, "snap": True}, [5, 6], 1),
        ({"hits": 3}, [1, 3], 4),
    ],
)
def test_two_shots(stats, faces, hits):
    assert fired([rifle(2, **stats)], [men()], hit=faces, wound=1)["hits"] == hits


@pytest.mark.parametrize(("ap", "face", "unsaved"), [(None, 3, 0), (4, 3, 0), (3, 4, 1), (3, 5, 0)])
def test_the_better_of_armour_and_invulnerable(ap, face, unsaved):
    assert (
        fired([rifle(ap=ap)], [men(save=3, invulnerable=5)], hit=3, wound=3, save=face)["unsaved"] == unsaved
    )


def test_a_wounded_model_is_finished_first_unless_death_is_instant():
    ogres, dice = [men(3, t=4, w=2)], {"hit": 3, "wound": 4, "save": 1}
    assert list(fired([rifle(3)], ogres, **dice)["wounds_left"].values()) == [0, 1, 2]
    assert fired([rifle(2, s=8)], ogres, **dice)["casualties"] == 2


def test_gets_hot_burns_on_a_one_that_stands():
    hot = rifle(2, gets_hot=True, firers=[sergeant()])
    assert fired([hot], [men()], hit=[1, 2], gets_hot=4)["firers_removed"] == ["sergeant"]
    assert fired([hot], [men()], hit=[1, 2], gets_hot=5)["firers_removed"] == []
    assert fired([hot | {"twin_linked": True}], [men()], hit=[1, 1, 2, 2])["firers_removed"] == []


def test_a_count_that_watched_the_sixes_is_asked_for_its_ones():
    fire = Fire("gun", 4, 3, 2, precision=True, gets_hot=True, firers=(Model("me", "Me", 3),))
    answers = {"hit.gun#1": Answer((2, 4, 6, 0, 0), How.COUNTED), "ones#1": Answer("1")}
    assert so_far(volley(Volley((fire,), (Model("m", "Man", 3),))), answers).outcome.burnt[0].left == 0


def test_players_place_in_turn_and_the_attacker_begins():
    setup = Volley((Fire("gun", 4, hits=3),), tuple(Model(f"m{n}", "Man", 3) for n in range(5)), US, THEM)
    scene = play(volley(setup), {"wound.Man.gun": 1})
    assert [asked.question.seat for asked in scene.questions if asked.name == "place"] == ["us", "them", "us"]


@pytest.mark.parametrize(
    ("shooters", "models", "why"),
    [
        ([rifle(1001)], [men()], "at most 1000"),
        ([rifle()], [men(10**9)], "1 to 200 models"),
        ([rifle(0)], [men()], "Nobody is firing"),
        ([rifle(weapon=f"w{n}") for n in range(11)], [men()], "at most 10 weapon types"),
    ],
)
def test_limits(shooters, models, why):
    assert why in fired(shooters, models)["refused"]


def test_the_largest_volley():
    assert fired([rifle(1000, ap=5)], [men(200)], hit=3, wound=3)["casualties"] == 200


@pytest.mark.parametrize(
    ("attacking", "defending", "hit"),
    [
        ("characters", "cover", {"sergeant", "dug in gunner"}),
        ("characters", "keep", {"sergeant", "covered"}),
        ("open", "keep", {"exposed", "covered"}),
        ("hunt", "spare", {"gunner", "covered"}),
    ],
)
def test_orders_given_beforehand_place_a_hit_each(attacking, defending, hit):
    models = (
        Model("exposed", "Trooper", 3),
        Model("gunner", "Trooper", 3, special=True),
        Model("covered", "Trooper", 3, cover=Cover.COVER),
        Model("dug in gunner", "Trooper", 3, cover=Cover.FORTIFIED, special=True),
        Model("sergeant", "Sergeant", 3, cover=Cover.COVER, character=True),
    )
    orders = Orders(f"orders.{attacking}", f"orders.{defending}")
    setup = Volley((Fire("rifle", 4, hits=2),), models, US, THEM, orders=orders)

    def ones(asked):
        return (
            Answer((1,) * asked.question.dice.count, How.ROLLED) if isinstance(asked.question, Roll) else None
        )

    placed = run(volley(setup), ones).outcome.placed
    assert {model for model, hits in placed.items() if hits} == hit


def test_morale():
    assert [must_test(8, standing) for standing in (7, 6, 0)] == [False, True, False]
    units = Shaken("a", "A", US, 7), Shaken("b", "B", THEM, 7), Shaken("c", "C", THEM, 1)
    dice = {"a.morale": [3, 4], "b.morale": [4, 4], "c.morale": [1, 1]}
    assert play(morale(PhaseEnd(US, units)), dice).outcome == ["b"]


@pytest.mark.parametrize("seed", range(100))
def test_hits_are_neither_made_nor_lost_and_casualties_never_exceed_unsaved_wounds(seed):
    chance, stopped = random.Random(seed), []
    pick, ids = chance.choice, [f"m{n}" for n in range(chance.randint(1, 12))]
    models = tuple(
        Model(key, pick("AB"), pick([3, 4]), pick([1, 3]), 5, None, pick(list(Cover)), chance.random() < 0.3)
        for key in ids
    )
    fires = tuple(
        Fire(name, pick([3, 8]), pick([3, 7]), pick([1, 4, 15]), precision=pick([True, False])).but(
            reaches=tuple(chance.sample(ids, chance.randint(1, len(ids))))
        )
        for name in "xyz"
    )
    scored = []

    def anything(asked):
        match asked.question:
            case Roll(dice=dice, needs=needs):
                faces = [chance.randint(1, 6) for _ in range(dice.count)]
                tally = {"hit": scored, "cover": stopped}.get(asked.name.split(".")[0], [])
                tally += [face for face in faces if face >= needs]
                return rolled(*faces)
            case Choice(options=options):
                return Answer(pick(options).key)

    end = run(volley(Volley(fires, models)), anything).outcome
    assert len(scored) == end.hits == sum(end.placed.values())
    assert end.hits - len(stopped) == end.after_cover == sum(end.after_look_out.values())
    assert len(end.removed) <= end.unsaved <= end.wounds <= end.after_cover
