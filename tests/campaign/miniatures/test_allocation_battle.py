"""The demo battle at the site: `table.player` commands the Garrison, and `other_player` the Raiders.

The mob is m1 Shaman, m2 Tinker, m3 Chief, m4 to m6 Raiders in cover, and m7 to m10 in the open. m7 has
the heavy gun.
"""

import re

import pytest
from django.urls import reverse

from campaign.encounters.models import Encounter
from campaign.miniatures.models import Unit
from tests.campaign.table import NONSENSE


@pytest.fixture
def battle(table):
    table.gm.taps(reverse("miniatures:demo", args=[table.campaign.pk, "allocation"]))
    table.fight = Encounter.objects.latest("pk")
    for side, person in enumerate((table.player, table.other_player)):
        person.taps(reverse("miniatures:command", args=[table.campaign.pk, table.fight.pk, side]))
    return table


def shoots(table, person, roll="own", units="u1/u2", **changes):
    return person.taps(f"{table.screen}shoot/{units}/", roll=roll, **changes)


def counts(person, *successes):
    for count in successes:
        person.answers(count=count, watched=0)


def tally(table):
    """The hits on each model in the newest picture."""
    row = (
        table.gm.opens(table.last.get_absolute_url()).markup.split('class="model-row"')[-1].split("</ul>")[0]
    )
    return [", ".join(re.findall(r'role="img" aria-label="([^"]*)"', each)) for each in row.split("<li")[1:]]


def test_the_worked_example_reaches_each_tally(battle):
    attacker, defender = battle.player, battle.other_player
    shoots(battle, attacker)
    counts(attacker, 1, 1, 1, 15)
    attacker.answers("Beam cannon:m2")
    defender.answers("Heat lance:m4")
    attacker.answers("Flare pistol:m2")
    defender.answers("orders.cover")
    attacker.answers("orders.characters")
    assert "18 hits placed" in attacker.reads()
    assert tally(battle) == [
        *("2 Rifle", "1 Beam cannon, 1 Flare pistol", "2 Rifle", "1 Heat lance, 1 Rifle"),
        *["2 Rifle"] * 4,
        *["1 Rifle"] * 2,
    ]

    counts(defender, 1, 1, 2)  # cover: the Shaman, then the lance and the rifles on the Raiders
    assert "14 hits left after cover" in attacker.reads()
    counts(defender, 0, 0, 1, 1)  # Look out Sir: Shaman, the Tinker's pistol and cannon, Chief
    assert tally(battle) == [
        *("1 Rifle", "1 Flare pistol"),
        *["1 Rifle"] * 4,
        *["2 Rifle"] * 2,
        *("1 Rifle, 1 Beam cannon, moved", "1 Rifle, 1 Rifle, moved"),
    ]

    counts(attacker, 0, 1, 0, 1, 3)
    counts(defender, 1, 0, 0)
    assert (
        "5 wounds, 4 unsaved. 4 models removed: Raider 1, Raider 5, Raider 6, Raider 7." in attacker.reads()
    )
    attacker.confirms()
    assert "6 of 10 models · Ld 7 Morale test due" in defender.reads()
    assert Unit.objects.get(name="Raider mob").stats["models"][3]["count"] == 3

    attacker.taps(battle.screen + "end-phase/", phase=1)
    defender.types("4 4")
    assert "6 of 10 models · Ld 7 Fell back" in defender.reads()
    assert "Phase 2: The Raiders to shoot" in defender.reads()
    battle.gm.undoes()
    battle.gm.undoes()
    assert "10 of 10 models" in defender.reads()


def test_with_standing_orders_a_volley_takes_six_taps(battle):
    attacker, defender = battle.player, battle.other_player
    battle.next_faces = [4] * 18 + [3] * 17 + [3, 5, 2] * 30
    link = re.search(r'href="([^"]+/shoot/[^"]+)"', attacker.opens(battle.screen).markup)[1]
    taps = [
        attacker.opens(link),
        attacker.taps(link, roll="on"),
        attacker.answers("orders.characters"),
        defender.answers("orders.cover"),
        defender.answers(roll="on"),
        attacker.confirms(),
    ]
    assert (len(taps), battle.last.status) == (6, "done")
    assert re.search(r"18 hits placed.*Look out Sir.*removed: ", attacker.reads())


def gives_orders(table, person, side, **orders):
    return person.taps(f"{table.screen}orders/{side}/", **orders)


def test_with_orders_given_beforehand_a_volley_takes_four_taps(battle):
    attacker, defender = battle.player, battle.other_player
    gives_orders(battle, attacker, 0, attacking="orders.characters")
    gives_orders(battle, defender, 1, defending="orders.keep")
    assert "The Raiders. Shooting: ask each time. Under fire: keep special weapons." in attacker.reads()
    battle.next_faces = [4] * 18 + [3] * 17 + [3, 5, 2] * 30

    attacker.opens(f"{battle.screen}shoot/u1/u2/")
    shoots(battle, attacker, roll="on")
    defender.answers(roll="on")
    attacker.confirms()

    assert battle.last.status == "done"
    assert "18 hits placed" in attacker.reads()


def test_new_orders_leave_an_unfinished_volley_alone(battle):
    shoots(battle, battle.player)
    counts(battle.player, 0, 0, 0, 1)
    volley = battle.last
    gives_orders(battle, battle.player, 0, attacking="orders.characters")

    battle.player.answers("Rifle:m10", action=volley)
    battle.player.answers(count=0, action=volley)
    battle.player.confirms(volley)

    volley.refresh_from_db()
    assert volley.status == "done"
    assert "Raider, 1 Rifle hit: 0 wounds on 5+" in battle.player.reads()


def test_orders_come_from_a_sides_own_commander_and_must_fit_their_role(battle):
    assert gives_orders(battle, battle.player.tries, 1, defending="orders.keep").status == 403
    assert "valid choice" in gives_orders(battle, battle.player.tries, 0, attacking="orders.keep").refusal


def test_models_taken_off_by_hand_owe_no_morale_test(battle):
    page = reverse("miniatures:casualties", args=[battle.campaign.pk, battle.fight.pk, "u2"])
    assert battle.player.opens(page).status == 403
    as_shown = {f"initial-left{place}": 2 if place < 3 else "True" for place in range(10)}
    left = {"left0": 1, "left1": 2, "left2": 0} | {f"left{place}": "on" for place in range(3, 8)}

    assert "from 0 to 2" in battle.other_player.tries.taps(page, **as_shown, **left | {"left0": 3}).text
    battle.other_player.taps(page, **as_shown, **left)

    seen = battle.player.reads()
    assert "Shaman from 2 to 1, Chief from 2 to 0, Raider 6 from 1 to 0, Raider 7 from 1 to 0." in seen
    assert "7 of 10 models" in seen
    assert "Morale test due" not in seen


def test_a_row_fires_the_weapon_that_it_draws_and_keeps_it_drawn(battle):
    platoon = battle.fight.state["squads"]["u1"]["unit"]
    platoon["models"][0]["also_carries"] = ["rifle"]
    battle.fight.save()
    page = f"{battle.screen}shoot/u1/u2/"
    assert "Flare pistol: 1 shot on 4+" in battle.player.reads(page)
    assert shoots(battle, battle.player.tries, drawn_0="Beam cannon").status == 422

    shoots(battle, battle.player, drawn_0="Rifle")
    counts(battle.player, 0, 0, 0)
    battle.player.confirms()
    for phase in (1, 2):
        battle.gm.taps(battle.screen + "end-phase/", phase=phase)

    assert "Rifle: 33 shots on 4+" in battle.player.reads(page)  # his one, thrown with the sixteen's two each
    assert "Flare pistol: 1 shot" not in battle.player.reads(page)


def test_only_legal_models_are_offered_and_others_are_refused(battle):
    attacker, defender = battle.player, battle.other_player
    shoots(battle, attacker)
    assert "cannot give 2 successes" in attacker.tries.answers(count=2).refusal
    counts(attacker, 1, 1, 1, 15)
    assert re.findall(r'value="Flare pistol:(\w+)"', attacker.opens(battle.screen).markup) == ["m2"]
    assert "Being placed by The Garrison" in defender.reads()
    assert "Chief is out of range or sight" in attacker.tries.answers("Flare pistol:m3").refusal
    attacker.answers("Rifle:m3")
    assert "Chief already has 1 hit" in defender.tries.answers("Rifle:m3").refusal


def test_ticks_are_remembered_and_gets_hot_kills_the_firer(battle):
    gm = battle.gm
    fields = {"filled": 1, "fortified": "m9", "sight": "m1", "holding_1": 1, "holding_3": 1, "holding_4": 16}
    shoots(battle, gm, **fields, blast_hits=10, blast_s=1)
    gm.types("1")
    gm.types("1")  # the Sergeant fails his save
    counts(gm, 0, 0, 0, 0)  # one cover roll and three Look out Sirs; S1 wounds T4 on a 6
    counts(gm, 0, 0, 0, 0)
    gm.confirms()
    assert "19 of 20 models" in gm.reads()
    for phase in (1, 2):
        gm.taps(battle.screen + "end-phase/", phase=phase)
    page = gm.reads(f"{battle.screen}shoot/u1/u2/")
    assert "Fortified, 4+ · Raider 6" in page
    assert "In sight · all but Shaman" in page


def test_the_firing_side_tests_morale_for_its_own_losses(battle):
    squads = battle.fight.state["squads"]
    for model in squads["u1"]["models"][-4:]:
        model["taken"] = 1
    battle.fight.save()
    shoots(battle, battle.player)
    battle.player.types("1")
    battle.player.types("1")  # the Sergeant is the fifth of twenty
    counts(battle.player, 0, 0, 0)
    battle.player.confirms()
    battle.player.taps(battle.screen + "end-phase/", phase=1)
    battle.player.types("4 5")
    assert "15 of 20 models · Ld 8 Fell back" in battle.player.reads()


def test_a_unit_fires_once_in_its_own_phase_for_its_own_commander(battle):
    attacker, defender = battle.player.tries, battle.other_player.tries
    assert "Only whoever commands The Garrison" in shoots(battle, defender).refusal
    assert "must wait" in shoots(battle, defender, units="u2/u1").refusal
    assert "Nobody is firing" in shoots(battle, attacker, sight_mode="only").refusal
    assert "Give the Strength" in shoots(battle, attacker, blast_hits=2).refusal
    for nonsense in NONSENSE[1:]:
        assert shoots(battle, attacker, filled=1, holding_4=nonsense, cover=nonsense).status == 422
    shoots(battle, attacker)
    assert "A volley is unfinished" in attacker.taps(battle.screen + "end-phase/", phase=1).refusal
    counts(battle.player, 0, 0, 0, 0)
    attacker.confirms()
    assert "already fired" in shoots(battle, attacker).refusal


def test_the_editor_saves_a_unit_and_names_an_unknown_weapon(table):
    url = reverse("miniatures:new_unit", args=[table.campaign.pk, "allocation"])
    fields = {"name": "Scouts", "leadership": 8, "weapons-0-name": "Bow", "weapons-0-s": 3}
    fields |= {
        f"models-0-{key}": value for key, value in {"name": "Scout", "count": 5, "bs": 4, "t": 3}.items()
    }
    for rows in ("models", "weapons"):
        fields |= {f"{rows}-TOTAL_FORMS": 2, f"{rows}-INITIAL_FORMS": 0}
    assert (
        "Scout carries “Sling”" in table.gm.tries.taps(url, **fields, **{"models-0-weapon": "Sling"}).refusal
    )
    table.gm.taps(url, **fields, **{"models-0-weapon": "bow"})
    assert "5 models, Ld 8: Bow" in table.gm.reads(reverse("miniatures:units", args=[table.campaign.pk]))


def test_cover_can_be_given_to_all_but_a_few(battle):
    fields = {"filled": 1, "cover_mode": "but", "cover": "m1", "fortified": "m2"}
    shoots(battle, battle.player, **fields)
    counts(battle.player, 0, 0, 0, 0)
    battle.player.confirms()

    battle.fight.refresh_from_db()
    grades = [model.get("cover", "open") for model in battle.fight.state["squads"]["u2"]["models"]]
    assert grades == ["open", "fortified", *["cover"] * 8]


def test_a_weapon_that_nobody_carries_is_refused(table):
    unit = {"name": "Cult", "leadership": 6, "weapons-0-name": "Gun", "weapons-0-s": 3}
    unit |= {"models-0-name": "Cultist", "models-0-bs": 3, "models-0-t": 3}
    for rows in ("models", "weapons"):
        unit |= {f"{rows}-TOTAL_FORMS": 1, f"{rows}-INITIAL_FORMS": 0}
    editor = reverse("miniatures:new_unit", args=[table.campaign.pk, "allocation"])

    longer = table.gm.taps(editor, **unit | {"leadership": ""}, more="models").markup
    assert "models-2-name" in longer
    assert "field-error" not in longer
    assert "Nobody carries “Gun”" in table.gm.tries.taps(editor, **unit).refusal
    table.gm.taps(editor, **unit, **{"models-0-weapon": "gun"})
    assert Unit.objects.get().name == "Cult"


def test_an_untouched_list_of_cover_follows_the_target(battle):
    def put_m7_in_cover(grade):
        battle.fight.refresh_from_db()
        battle.fight.state["squads"]["u2"]["models"][6]["cover"] = grade
        battle.fight.save()

    page = battle.player.opens(f"{battle.screen}shoot/u1/u2/").markup
    drawn = dict(re.findall(r'name="(was_\w+)" value="([^"]*)"', page))
    untouched = {name.removeprefix("was_"): value.split() for name, value in drawn.items()}
    put_m7_in_cover("cover")
    shoots(battle, battle.player, filled=1, **drawn, **untouched)
    assert battle.last.setup["models"][6]["cover"] == "cover"

    put_m7_in_cover("fortified")
    counts(battle.player, 0)
    assert battle.last.setup["models"][6]["cover"] == "fortified"
