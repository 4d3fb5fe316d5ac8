"""Nonsense in every field of every form of play. The test client raises any crash."""

from django.db import transaction

from tests.campaign.table import NONSENSE


def forms(table):
    """Each address that takes fields, with fields that it accepts."""
    table.gm.adjusts("Vex", "wound", 3)
    table.gm.attacks("Thug 1", "Vex", "34")
    action, sheet, screen, boss = table.last, table.sheet("Vex"), table.screen, table.id("Boss")
    step, ruling = action.get_absolute_url(), f"by{table.id('Thug 1')}.ruling.hits#1"
    adjusted = {"modifier": 5, "reason": "fog", "faces": "34", "roll": "", "again": ""}
    shot = adjusted | {"target": boss, "weapon": "Carbine", "mode": "called", "called_at": "head"}
    shot |= {"aim": "half", "circumstances": "running", "helpers": table.id("Bram"), "filled": 1}
    shot |= {f"cover_{boss}": 1, f"band_{boss}": "long", f"metres_{boss}": 10}
    harm = {"what": "wound", "amount": 1, "type": "energy", "location": "head", "condition": "prone"}
    leaving_it = {"unfinished": "leave", "named": f"{action.pk}.{action.revision}"}
    return {
        "answer": (step + "answer/", table.player.questions()[0] | {"option": "dodge", "faces": "50"}),
        "back": (step + "back/", {"revision": action.revision}),
        "overrule": (step + "overrule/", {"key": ruling, "value": 2}),
        "attack": (table.attack_page("Vex"), shot),
        "melee": (table.attack_page("Vex"), {"weapon": "Sword", "ganging_up": 2, "roll": "one"}),
        "squad": (
            table.attack_page("Thug squad"),
            {"target": boss, "members": table.id("Thug 2"), "roll": 1},
        ),
        "test": (sheet + "test/", adjusted | {"test": "dodge", "using": "s", "difficulty": 10}),
        "adjust": (sheet + "adjust/", harm | {"weapon": "Sword", "option": "x", "at": 1}),
        "orders": (sheet + "orders/", {"reacts": "never"}),
        "spend": (sheet + "spend-fate/", {"option": "heal", "faces": "3"}),
        "burn": (sheet + "burn-fate/", {"option": "fight_on", "faces": "3"}),
        "create": (table.home + "firefights/new/", {"name": "Next"}),
        "add": (screen + "add/", {"who": table.id("Thug"), "count": 2}),
        "next": (screen + "next/", {"turn": f"1.{table.id('Thug squad')}"} | leaving_it),
        "place": (table.combatant("Boss") + "place/", {"initiative": 3}),
        "expose": (table.combatant("Boss") + "expose/", {"exposure": "hidden"}),
    }


def sent_and_forgotten(table, url, fields):
    with transaction.atomic():
        response = table.gm.tries.taps(url, **fields)
        transaction.set_rollback(True)
    return response


def test_nonsense_in_any_field(table):
    for name, (url, fields) in forms(table).items():
        assert not sent_and_forgotten(table, url, fields).refusal, name
        for field in fields:
            for nonsense in NONSENSE:
                assert sent_and_forgotten(table, url, fields | {field: nonsense}).status < 500
