import json
import random

import msgspec
import pytest

from campaign.imports.readers import foundry
from campaign.imports.readers.parsed import Ambiguous, ParsedFile
from rules.d100.character.body import Location, armour_at
from rules.d100.character.gear import Armour
from rules.record import Refused, to_data
from tests.rules.scenes import DH2

POINTS, STEPS = "dark-heresy", "dark-heresy-2nd"
SCORES = "weaponSkill ballisticSkill strength toughness agility intelligence perception willpower fellowship"


def item(name, kind, /, **payload):
    return {"name": name, "type": kind, "system": payload}


def actor(system, *items, toughness=None, **payload):
    scores = {key: {"base": 31, "advance": 0} for key in SCORES.split()}
    scores["toughness"] |= toughness or {}
    payload = {"characteristics": scores, "wounds": {"max": 11, "value": 3}} | payload
    return item("Vex", "acolyte", **payload) | {"items": list(items), "_stats": {"systemId": system}}


def rifle(**changes):
    rate, clip = {"single": 1, "burst": 2, "full": 0}, {"max": 12, "value": 5}
    payload = {
        "class": "Basic",
        "range": "60m",
        "damage": "1D10 + 2",
        "damageType": "Energy",
        "penetration": "1",
    }
    return item("Rifle", "weapon", **payload | {"rateOfFire": rate, "clip": clip} | changes)


def read(document, reading=""):
    [parsed] = foundry.read(json.dumps(document), reading).parsed_items
    return parsed


def skills(dodge, untrained, lore):
    specialities = {"sump": {"label": "The Sump", "advance": lore}, "war": {"advance": untrained}}
    return {
        "dodge": {"advance": dodge},
        "techUse": {"advance": lore},
        "parry": {"advance": untrained},
        "commonLore": {"advance": lore, "isSpecialist": True, "specialities": specialities},
    }


IN_POINTS = actor(
    POINTS,
    rifle(special="Reliable,  Proven (3)"),
    item("Coat", "armour", part={"body": 3}),
    item("Plate", "armour", part={"body": 1}, isAdditive=True),
    item(
        "Spark",
        "psychicPower",
        focusPower={"test": "Willpower", "difficulty": -10},
        damage={"formula": "1d5"},
    ),
    item("Fear (2)", "trait"),
    item("Quick", "talent", benefit="<p>Acts first</p>"),
    toughness={"advance": 10, "unnatural": 2},
    skills=skills(20, -20, 0),
    bio={"homeWorld": "Hive", "notes": "<p>Owes &amp; hides</p><script>x()</script><p>@Actor[a1]{Ash}</p>"},
)
IN_STEPS = actor(
    STEPS,
    rifle(special={"reliable": True, "tearing": False}) | {"_id": "r"},
    item("Proven", "attackSpecial", level=3, hasLevel=True) | {"flags": {STEPS: {"containerId": "r"}}},
    item("Coat", "armour", armourPoints={"body": 4}, equipped=True),
    item("Plate", "armour", armourPoints={"body": 6}, equipped=False),
    item("Spark", "psychicPower", target={"characteristic": "willpower", "bonus": -10}, damage="1d5"),
    item("Fear", "trait", level=2),
    item("Quick", "talent", benefit="Acts first"),
    toughness={"advance": 1, "modifier": 5, "unnatural": 2},
    skills=skills(3, 0, 1),
    wounds={"max": 11, "value": 8},
)


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("document", [IN_POINTS, IN_STEPS])
def test_both_systems_give_the_same_acolyte(document, named):
    parsed = read(document if named else document | {"_stats": {}})
    vex = parsed.character
    assert (vex.kind, vex.t, vex.unnatural, vex.wounds, vex.damage) == ("pc", 41, {"t": 2}, 11, 3)
    assert vex.skills == {"dodge": 20, "tech-use": 0, "common lore (the sump)": 0}
    assert armour_at(DH2, vex, Location.BODY) == 4
    assert (vex.talents, vex.traits, vex.fear) == (("Quick",), (), 2)
    [gun], [power] = vex.weapons, vex.powers
    assert (gun.damage, gun.type, gun.rof, gun.range, gun.pen, gun.ammo) == (
        "1d10+2",
        "energy",
        "S/2/-",
        60,
        1,
        5,
    )
    assert gun.qualities == ("Reliable", "Proven (3)")
    assert (power.test, power.difficulty, power.weapon.damage) == ("wp", -10, "1d5")
    assert (parsed.notes, parsed.warnings) == (("Quick: Benefit: Acts first",), ())


def test_a_biography_loses_its_markup():
    parsed = read(IN_POINTS)
    assert (parsed.background, parsed.gm_notes) == ("Home world: Hive", "Owes & hides\nAsh")


def test_a_secret_block_is_for_the_gm():
    parsed = read(actor(POINTS, bio={"past": '<section class="secret">A spy</section>', "gmNotes": "Dies"}))
    assert (parsed.background, parsed.gm_notes) == ("", "Past: A spy\nGm notes: Dies")


def test_an_old_npc_that_could_be_from_either_system_is_asked_about():
    old = {"name": "Thug", "type": "npc", "data": actor("", type="elite", threatLevel=7)["system"]}
    with pytest.raises(Ambiguous) as asked:
        read(old)
    assert [read(old, key).character.damage for key in asked.value.readings] == [3, 8]
    assert (read(old, POINTS).character.kind, read(old, POINTS).notes) == ("elite", ("Threat level: 7",))


def test_what_cannot_be_used_is_a_warning_and_a_note():
    parsed = read(actor(POINTS, rifle(damage="1d10+Rage"), rifle(), toughness={"base": 900}, wounds={}))
    assert [(each.name, each.damage) for each in parsed.character.weapons] == [
        ("Rifle", "0"),
        ("Rifle (2)", "1d10+2"),
    ]
    for said in (" ".join(parsed.warnings), " ".join(parsed.notes)):
        assert "900" in said
        assert "1d10+Rage" in said
    assert "no wounds max" in parsed.warnings[0]


def test_a_kind_is_read_in_any_case_and_an_unknown_one_is_kept():
    parsed = read(actor(POINTS, item("Coat", "ARMOUR", part={"body": 3}), item("Ash", "oldFriend")))
    assert armour_at(DH2, parsed.character, Location.BODY) == 3
    assert parsed.notes == ("Ash: Kind: old friend",)
    assert "old friend" in parsed.warnings[0]


def test_a_weapon_warns_of_what_it_lacks():
    parsed = read(rifle(penetration="", damageType="", rateOfFire={"single": "S", "burst": "-", "full": "6"}))
    assert parsed.weapon.rof == "S/-/6"
    assert len(parsed.warnings) == 2


def test_notes_do_not_depend_on_how_the_file_was_saved():
    parsed = read(rifle(reload="Half", attack="0", availability="rare") | {"name": None})
    assert parsed.notes == ("Availability: rare", "Reload: Half")
    assert parsed.warnings == ("No name was found. Give it one.",)


def test_one_quality_that_is_too_long_does_not_cost_the_others():
    parsed = read(rifle(special=f"Tearing, {'very ' * 20}loud"))
    assert parsed.weapon.qualities == ("Tearing",)
    assert "loud" in parsed.notes[0]


def test_a_pack_holds_the_last_version_of_what_is_not_deleted():
    lines = [
        rifle() | {"_id": "a"},
        rifle() | {"_id": "b"},
        item("Coat", "armour", part={"leftArm": 2, "rightArm": 3}) | {"_id": "c"},
        rifle(penetration=4) | {"_id": "a"},
        {"$$deleted": True, "_id": "b"},
        {"name": "Guns", "type": "Item", "_id": "d"},
    ]
    parsed_file = foundry.read("\r\n\r\n".join(map(json.dumps, lines)))
    gun, coat = parsed_file.parsed_items
    assert (parsed_file.kind, gun.weapon.pen, coat.item.armour) == (
        "gear",
        4,
        Armour(left_arm=2, right_arm=3),
    )
    assert coat.notes == ()
    assert "Guns" in parsed_file.warnings[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lambda: json.dumps(actor("dnd5e")), "dnd5e"),
        (lambda: json.dumps({"roster": {}}), "no Dark Heresy character or item"),
        (lambda: json.dumps([{}] * 5001), "5,000 rows"),
        (lambda: "\n".join([json.dumps(rifle())] * 3)[:-9], "cut short at line 3"),
    ],
)
def test_a_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        foundry.read(text())


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_wrong_types_anywhere_are_read_into_valid_records_or_refused():
    chance, good = random.Random(6), 0
    junk = [
        None,
        True,
        -7,
        10**12,
        2.5,
        "",
        "²",
        "x" * 600,
        "<b",
        "weapon",
        "armour",
        [],
        [[1]],
        {},
        {"a": {"b": 1}},
    ]
    for _ in range(1000):
        document = to_data([chance.choice([IN_POINTS, IN_STEPS, *IN_POINTS["items"][:2]])])
        for holder, key in chance.choices(list(places(document)), k=chance.randint(1, 6)):
            holder[key] = chance.choice(junk)
        try:
            parsed_file = foundry.read(json.dumps(document))
        except Refused:
            continue
        good += 1
        assert msgspec.convert(to_data(parsed_file), ParsedFile) == parsed_file
    assert good > 500


def test_pen_and_range_may_be_formulas():
    weapon = read(actor(POINTS, rifle(penetration="PR", range="SBx3"))).character.weapons[0]
    worked = weapon.worked_out({"PR": 2, "SB": 4})
    assert (worked.pen, worked.range) == (2, 12)
