import pytest
from django.urls import reverse

from campaign.characters.models import Character
from campaign.play.models import Action
from rules.d100.character.profile import Profile
from rules.d100.house_rules import IN_A_PRESET
from tests.filling import OpenForm


@pytest.fixture
def house_rules(as_gm, campaign):
    return lambda: OpenForm(as_gm, reverse("website:settings", args=[campaign.pk]))


@pytest.fixture
def party(campaign):
    sheets = [Profile(name="Apostate", t=35, wounds=11), Profile(name="Ratling", t=30, size=3, wounds=8)]
    return Character.objects.bulk_create(Character.of(sheet, campaign=campaign) for sheet in sheets)


@pytest.fixture
def preview(as_gm, house_rules, party):
    return OpenForm(as_gm, house_rules().save({"starting_wounds": True}).response.url)


def wounds():
    return [each.profile.wounds for each in Character.objects.order_by("name")]


def undo_last(client, campaign):
    client.post(reverse("play:undo", args=[campaign.pk, Action.objects.latest("number").pk]))
    campaign.refresh_from_db()


def test_players_are_kept_out(as_player, campaign):
    for name in ("settings", "starting_wounds"):
        assert as_player.post(reverse(f"website:{name}", args=[campaign.pk])).status_code == 403


def test_a_preset_ticks_switches_and_saving_is_logged(house_rules, as_player, campaign):
    form = house_rules().type({"name": "Cold Harvest", "mook_assist": True}).press(preset="malice")
    assert not Action.objects.exists()

    form.save({"gm_confirms": True})

    campaign.refresh_from_db()
    assert campaign.house_rules == ["comrades", "fate_aftermaths", "fear_once", "troops"]
    assert (campaign.name, campaign.gm_confirms, campaign.sequence) == ("Cold Harvest", True, 1)
    assert "Troops off → on." in as_player.get(reverse("play:actions", args=[campaign.pk])).text


def test_a_preset_leaves_alone_a_rule_that_is_in_no_preset(house_rules, campaign, monkeypatch):
    monkeypatch.setattr("campaign.website.views.IN_A_PRESET", IN_A_PRESET - {"mook_assist"})

    house_rules().type({"mook_assist": True, "troops": True}).press(preset="printed").save({})

    campaign.refresh_from_db()
    assert campaign.house_rules == ["mook_assist"]


def test_the_gm_turns_hints_off(house_rules, campaign):
    house_rules().save({"hints": False})
    campaign.refresh_from_db()
    assert not campaign.hints


def test_one_half_of_a_balanced_pair_gets_a_warning(house_rules):
    assert "very frail" in house_rules().type({"no_toughness_soak": True}).press(look=1).text


def test_only_differences_are_stored_listed_and_reset(house_rules, campaign):
    typed = {"number_short": 10, "number_semi": 5, "number_single": 0, "number_own_book": "True"}
    house_rules().save(typed | {"number_swap_die": "False", "number_degrees": "whole tens, plus one"})
    campaign.refresh_from_db()
    kept = {"single": 0, "own_book": True, "swap_die": False, "degrees": "whole tens, plus one"}
    assert campaign.rule_changes == kept | {"semi": 5}
    assert campaign.ruleset.numbers.fewest_degrees == 1

    form = house_rules()
    assert "Semi-auto: 5 (printed: 0)" in form.text
    form.press(reset="number_semi").save()
    campaign.refresh_from_db()
    assert campaign.rule_changes == kept


def test_another_line_brings_its_own_numbers(house_rules, campaign):
    house_rules().save({"line": "dh1", "number_average_ceiling": 30})

    campaign.refresh_from_db()
    assert (campaign.rule_changes, campaign.ruleset.numbers.full) == ({"average_ceiling": 30}, 20)


def test_a_bad_number_is_named_and_the_rest_is_kept(house_rules, campaign):
    form = house_rules().save({"number_semi": 500, "troops": True})

    assert "Semi-auto: Type a whole number from -100 to 100." in form.text
    assert (form["number_semi"], form["troops"]) == ("500", "on")
    assert not Action.objects.exists()


def test_two_gms_keep_each_others_changes_and_can_undo(house_rules, as_gm, campaign):
    first, second = house_rules(), house_rules()
    first.save({"troops": True})
    second.save({"pc_assist": True, "number_semi": 5})
    campaign.refresh_from_db()
    assert campaign.house_rules == ["pc_assist", "troops"]

    undo_last(as_gm, campaign)
    assert (campaign.house_rules, campaign.rule_changes, campaign.sequence) == (["troops"], {}, 3)


def test_starting_wounds_wait_for_the_gm_and_are_undone_as_one(preview, as_gm, campaign, party):
    apostate, ratling = (f"pc{each.pk}" for each in party)
    assert "16 to 20 Wounds" in preview.text

    preview.type({f"{apostate}-die": 2, f"{ratling}-background": -1})
    assert "Roll or type a die for Ratling" in preview.save().text
    rolled = int(preview.press(roll="all")[f"{ratling}-die"])
    assert wounds() == [11, 8]

    preview.save()
    assert wounds() == [17, 8 + rolled]
    undo_last(as_gm, campaign)
    assert wounds() == [11, 8]


def test_an_unticked_pc_is_left_and_a_changed_one_is_shown_again(preview, party):
    apostate, ratling = party
    Character.objects.filter(pk=apostate.pk).update(sheet=apostate.sheet | {"t": 45})

    assert "just changed" in preview.save({f"pc{apostate.pk}-die": 1, f"pc{ratling.pk}-chosen": False}).text
    assert wounds() == [11, 8]
    preview.save()
    assert wounds() == [19, 8]
