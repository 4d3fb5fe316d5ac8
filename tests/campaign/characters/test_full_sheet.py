import re

import pytest

from campaign.characters.models import Character
from rules.d100.character.gear import Armour, Item, ItemKind, Power
from rules.d100.character.weapon import Weapon
from tests.campaign.table import CARBINE
from tests.filling import OpenForm

SLUGS = Item("Slugs", ItemKind.AMMUNITION, count=10, weight=0.1)


def full(table, name="Vex"):
    return table.sheet(name) + "sheet/"


def opens(table, part, person=None, name="Vex"):
    return OpenForm((person or table.player).client, f"{full(table, name)}?edit={part}")


def history(table, person=None):
    return (person or table.player).reads(table.sheet("Vex") + "history/")


def test_saving_any_panel_untouched_changes_and_logs_nothing(table):
    bolt = Power("Bolt", "psyniscience", weapon=Weapon("Bolt", qualities=("Tearing",)))
    coat = Item("Coat", ItemKind.ARMOUR, armour=Armour(body=3), weight=1.25)
    table.give("Vex", gear=(SLUGS, coat), powers=(bolt,), talents=("Sly",), perks={"Sly": "+10 to Charm"})
    before = table.snapshot_with_log()
    for part in ("who", "characteristics", "vitals", "standing", "skills", "talents", "weapons", "armour"):
        assert opens(table, part).save().saved, part
    for part in ("gear", "cybernetics", "powers", "background", "notes"):
        assert opens(table, part, table.gm).save().saved, part
    assert table.snapshot_with_log() == before


def test_gear_and_weapons_are_weighed_together(table):
    opens(table, "weapons").save({"weapon0-weight": 3.5})
    form = opens(table, "gear").type({"item0-name": "Rations", "item0-count": 6, "item0-weight": 0.25})
    form.press(add="item").save({"item1-name": "Rope", "item1-weight": 2, "item1-in_use": False})
    assert "weapons and armour 7 kg" in table.player.reads(full(table))  # 3.5 + 6 x 0.25 + 2


def test_armour_is_the_best_piece_worn_and_any_that_adds(table):
    form = opens(table, "armour").type({"item0-name": "Coat", "item0-body": 4})
    form.press(add="item").type({"item1-name": "Plate", "item1-body": 8, "item1-in_use": False})
    form.press(add="item").save({"item2-name": "Insert", "item2-body": 1, "item2-adds": True})
    assert "Body: armour 5" in table.player.opens(full(table)).markup


def test_a_talent_is_added_with_its_perk_and_takes_it_away(table):
    opens(table, "talents").save({"talents-talents": "Nimble", "perks-perks": "nimble: +10 to Dodge"})
    assert "Dodge Ag 50" in table.player.reads(full(table))
    assert opens(table, "talents").save({"talents-talents": ""}).saved
    assert "Dodge Ag 40" in table.player.reads(full(table))


def test_a_power_has_a_weapon_only_while_it_has_damage(table):
    opens(table, "powers").save({"psyker-psy_rating": 3, "power0-name": "Lash", "power0-damage": "1d10+4"})
    assert (table["Vex"].psy_rating, table["Vex"].powers[0].weapon.damage) == (3, "1d10+4")
    opens(table, "powers").save({"power0-damage": ""})
    assert table["Vex"].powers == (Power("Lash"),)


def test_ammunition_is_loaded_and_leaves_the_gun_when_it_leaves_the_sheet(table):
    table.give("Vex", gear=(SLUGS,))
    opens(table, "gear").save({f"load-{b'Carbine'.hex()}": "Slugs"})
    assert table["Vex"].weapon("Carbine").ammunition == "Slugs"
    opens(table, "gear").press(drop="item0").save()
    assert (table["Vex"].gear, table["Vex"].weapon("Carbine")) == ((), CARBINE)


@pytest.mark.parametrize(
    ("part", "typed", "why"),
    [
        ("standing", {"standing-insanity": 101}, "from 0 to 100"),
        ("weapons", {"weapon0-weight": "nan"}, "Type a weight"),
        ("weapons", {"weapon0-perk": "sharp"}, "is not a modifier"),
        ("gear", {"item0-name": "Lamp", "item0-weight": -1}, "Type a weight"),
        ("gear", {"item0-name": "Lamp", "item0-perk": "+10 to luck"}, "is not a characteristic"),
        ("armour", {"item0-name": "Ward", "item0-kind": "force_field"}, "needs a rating"),
        ("powers", {"power0-name": "Lash", "power0-damage": "lots"}, "lots"),
        ("talents", {"perks-perks": "Nimble: +10 to Dodge"}, "not among the talents"),
        ("talents", {"talents-talents": "Sly", "perks-perks": "Sly: better"}, "is not a modifier"),
    ],
)
def test_a_mistake_is_refused_at_its_field_and_the_typing_stays(table, part, typed, why):
    before = table.snapshot_with_log()
    form = opens(table, part).save(typed)
    assert form.response.status_code == 422
    assert why in form.text
    assert all(form[name] == str(value) for name, value in typed.items())
    assert table.snapshot_with_log() == before


def test_only_a_field_that_both_changed_is_refused(table):
    mine = opens(table, "standing")
    opens(table, "standing", table.gm).save({"standing-insanity": 9, "standing-corruption": 4})
    assert "This became 9" in mine.save({"standing-insanity": 2, "standing-influence": 30}).text
    assert mine.save().saved
    assert (table["Vex"].insanity, table["Vex"].corruption, table["Vex"].influence) == (2, 4, 30)


def test_the_one_page_editor_keeps_what_it_does_not_show(table):
    loaded = CARBINE.but(ammunition="Slugs", weight=3.5, perk="+1 damage")
    table.give("Vex", gear=(SLUGS,), weapons=(loaded,), insanity=5, powers=(Power("Lash"),))
    before = table["Vex"]
    OpenForm(table.player.client, table.sheet("Vex") + "edit/").save({"weapon0-pen": 2, "score-fel": 33})
    assert table["Vex"] == before.but(fel=33, weapons=(loaded.but(pen=2),))


def test_black_crusade_calls_influence_infamy(table):
    table.set(line="bc")
    assert "Corruption 0 Infamy 0" in table.player.reads(full(table))


def test_notes_reach_only_those_they_are_for(table):
    opens(table, "notes").save({"private-private_notes": "<b>The key</b>"})
    opens(table, "notes", table.gm).save({"notes-gm_notes": "A heretic"})

    assert "<b>The key</b>" in table.player.reads(full(table))
    assert "A heretic" in table.gm.reads(full(table))
    assert "heretic" not in table.player.reads(full(table), edit="notes") + table.player.reads(full(table))
    assert "GM notes" not in history(table)
    assert "The key" not in str(list(Character.objects.values())) + table.other_player.reads(table.log)
    assert table.other_player.opens(full(table)).status == 403
    assert table.player.opens(full(table, "Boss")).status == 404


def test_undo_takes_back_a_background(table):
    for story in ("Hive born.", "Void born."):
        opens(table, "background").save({"story-background": story})
    table.gm.undoes(table.last)
    assert "Hive born." in table.player.reads(full(table))


def test_the_history_says_who_changed_what_on_this_sheet_alone(table, gm_member):
    opens(table, "characteristics", table.gm).save({"score-bs": 45})
    opens(table, "characteristics", table.gm, "Bram").save({"score-ws": 51})
    opens(table, "background").save({"story-background": "Hive born."})

    told = history(table)
    assert told.index("The background changed.") < told.index(f"by {gm_member.user.username}")
    assert "BS 40 → 45" in told
    assert "WS 30 → 51" not in history(table, table.gm)


def test_a_pasted_list_of_talents_is_divided_and_tidied(table):
    pasted = "Talents: Hatred (Mutants,\r\nHeretics), Quick Draw; Sound Constitution x2\r\n• Peer (), Sly."
    table.set(house_rules=[])
    opens(table, "talents").save({"talents-talents": pasted})
    wanted = ("Hatred (Mutants, Heretics)", "Quick Draw", "Sound Constitution x2", "Peer", "Sly")
    assert table["Vex"].talents == wanted


def test_a_pasted_list_of_skills_fills_in_the_ranks(table):
    table.give("Vex", skills={"dodge": 0, "charm": 10})
    opens(table, "skills").save({"skill-others": "Dodge (Ag) +20; Logic, Common Lore (Imperium, War) +10"})
    lores = {"common lore (imperium)": 10, "common lore (war)": 10}
    assert table["Vex"].skills == {"dodge": 20, "charm": 10, "logic": 0} | lores
    torn = opens(table, "skills").save({"skill-dodge": 10, "skill-others": "Dodge +30"})
    assert "Dodge has another rank in the list above" in torn.text


def test_every_view_of_a_sheet_says_what_the_site_does_about_each_name(table):
    table.give("Vex", talents=("mighty shot", "Sly", "Mity Shot"), perks={"Sly": "+10 to Charm"})
    marks = "mighty shot automatic Sly the group’s own +10 to Charm Mity Shot left to the GM"
    sheet = table.sheet("Vex")
    for url in (sheet, sheet + "edit/", full(table), full(table) + "?edit=talents"):
        assert marks in table.player.reads(url), url
    links = re.findall(r'href="(\S+/term/\S+)"', table.player.opens(full(table)).markup)
    landed = [table.player.opens(link).headers["Location"].partition("#")[2] for link in links]
    assert landed == ["talent_mighty_shot", "perks", "left_to_the_gm"]
    typing = opens(table, "talents").type({"nature-traits": "Regeneration (2)"}).press(look=1)
    assert "Regeneration (2) automatic" in typing.text and not table["Vex"].traits


def test_each_limb_is_edited_by_itself(table):
    table.give("Vex", armour=Armour(arms=2, legs=3), injuries=("Lost hand (left arm)",))
    opens(table, "armour").save({"armour-left_arm": 5, "item0-name": "Greave", "item0-right_leg": 4})
    page = table.player.opens(full(table)).markup
    assert "Right arm: armour 2. Left arm: armour 5, a lasting injury. Right leg: armour 4. Left leg" in page
    assert table["Vex"].armour == Armour(legs=3, right_arm=2, left_arm=5)
    table.gm.taps(table.campaign.actions.last().get_absolute_url() + "undo/")
    assert table["Vex"].armour == Armour(arms=2, legs=3)
