import pytest
from django.urls import reverse

from campaign.characters.models import Character
from campaign.encounters.models import Combatant, Encounter
from campaign.play.models import Action, Seat
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Armour, Kind, Profile, Reacts
from rules.d100.character.weapon import Weapon
from tests.filling import OpenForm

AUTOGUN = Weapon("Autogun", rof="S/3/10", damage="1d10+3", clip=30, ammo=30)


@pytest.fixture
def ysolde(campaign, player_member):
    sheet = Profile(
        name="Ysolde",
        bs=35,
        t=38,
        wounds=12,
        fate=3,
        fate_threshold=3,
        weapons=(AUTOGUN,),
        skills={"dodge": 10, "tech-use": 0, "operate (surface)": 20},
        talents=("Peer (Nobility, Navy)", "Quick Draw"),
        injuries=("A limp, on the left", "One eye"),
    )
    character = Character.of(sheet, campaign=campaign, gm_notes="She is the heretic.\nTell nobody.")
    character.save()
    Seat.objects.create(campaign=campaign, key=str(character.pk), member=player_member)
    return character


@pytest.fixture
def brute(campaign):
    character = Character.of(Profile(name="Brute", kind=Kind.ELITE, wounds=14), campaign=campaign)
    character.save()
    return character


def new(client, campaign, query=""):
    return OpenForm(client, reverse("characters:create", args=[campaign.pk]) + query)


def address(name, character):
    return reverse(f"characters:{name}", args=[character.campaign_id, character.pk])


def editing(client, character):
    return OpenForm(client, address("edit", character))


def sheet_of(character):
    return Character.objects.get(pk=character.pk).profile


def meanwhile(character, **changes):
    Character.objects.filter(pk=character.pk).update(
        sheet=Character.of(sheet_of(character).but(**changes)).sheet
    )


def log(client, campaign):
    return client.get(reverse("play:actions", args=[campaign.pk])).text


def switch_on(campaign, *switches):
    campaign.house_rules = list(switches)
    campaign.save()


def test_a_player_makes_a_character_and_plays_them(as_player, campaign, player_member):
    form = new(as_player, campaign).save(
        {
            "who-name": "Brand",
            "score-int": 44,
            "unnatural-s": 2,
            "armour-body": 4,
            "fate-fate_threshold": 3,
            "skill-techuse": 10,
            "skill-others": "Trade (Armourer) +20, Lore (War, Xenos)",
            "weapon0-name": "Laspistol",
            "weapon0-category": "pistol",
            "weapon0-clip": 30,
        }
    )

    brand = Character.objects.get()
    who = brand.profile
    assert form.response.url == brand.get_absolute_url()
    assert (who.kind, who.intelligence, who.unnatural, who.armour) == ("pc", 44, {"s": 2}, Armour(body=4))
    assert who.skills == {"tech-use": 10, "trade (armourer)": 20, "lore (war)": 0, "lore (xenos)": 0}
    assert (who.fate, who.swaps_die, who.reacts) == (3, True, Reacts.ASK)
    assert (who.weapons[0].category, who.weapons[0].ammo) == ("pistol", 30)
    assert Seat.objects.get(key=brand.pk).member == player_member


def test_an_npc_needs_only_a_name_and_no_player_hears_of_it(as_gm, as_player, campaign):
    new(as_gm, campaign, "?kind=troop").save({"who-name": "Cultist"})

    who = Character.objects.get().profile
    assert (who.kind, who.reacts, who.weapons) == (Kind.TROOP, Reacts.ALWAYS, ())
    assert "Cultist" in log(as_gm, campaign)
    assert "Cultist" not in log(as_player, campaign)
    assert not Seat.objects.exists()


def test_a_double_tap_makes_one_character(as_player, campaign):
    assert new(as_player, campaign).save({"who-name": "Brand"}).press().saved
    assert Character.objects.count() == 1


def test_players_keep_to_their_own_pcs(as_player, as_other_player, campaign, ysolde, brute):
    assert as_other_player.get(address("edit", ysolde)).status_code == 403
    assert as_player.get(address("edit", brute)).status_code == 404
    assert as_player.post(address("remove", ysolde)).status_code == 403
    assert new(as_player, campaign, "?kind=troop").response.status_code == 403

    editing(as_player, ysolde).press(**{"who-kind": "master", "notes-gm_notes": "Innocent"})
    assert sheet_of(ysolde).is_pc
    assert "heretic" in Character.objects.get(pk=ysolde.pk).gm_notes


def test_only_a_gm_raises_a_threshold(as_gm, as_player, ysolde):
    assert "Only a GM can raise" in editing(as_player, ysolde).save({"fate-fate_threshold": 4}).text
    assert editing(as_gm, ysolde).save({"fate-fate_threshold": 4}).saved
    assert sheet_of(ysolde).fate_threshold == 4


def test_gm_notes_never_reach_the_player(as_gm, as_player, campaign, ysolde):
    form = editing(as_player, ysolde)
    assert "heretic" not in form.text + str(form.response.context["editor"].opened)

    editing(as_gm, ysolde).save({"notes-gm_notes": "A witch, too."})
    assert Action.objects.get().secret


def test_saving_an_untouched_sheet_changes_and_logs_nothing(as_gm, ysolde):
    assert editing(as_gm, ysolde).save().saved
    assert sheet_of(ysolde) == ysolde.profile
    assert not Action.objects.exists()


def test_only_her_player_and_the_gm_read_what_changed(as_player, as_other_player, campaign, ysolde):
    editing(as_player, ysolde).save({"score-bs": 40, "weapon0-pen": 3})

    assert "BS 35 → 40" in log(as_player, campaign)
    assert "Autogun, Pen 0 → 3" in log(as_player, campaign)
    assert "→" not in log(as_other_player, campaign)


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("who-name", "", "Give it a name"),
        ("who-name", "⟦Ysolde", "Leave out ⟦ and ⟧"),
        ("score-ws", "201", "from 0 to 200"),
        ("weapon0-damage", "1d10+lots", "not a damage formula"),
        ("weapon0-rof", "fast", "not a rate of fire"),
        ("weapon0-ammo", "31", "A clip of 30 cannot hold 31"),
        ("fate-fate", "4", "more than the threshold of 3"),
        ("skill-others", "Trade +15", "The ranks are +0, +10, +20, +30"),
        ("skill-others", "dodge +20, Dodge", "Dodge is here twice"),
        ("talents-talents", "x" * 81, "keep each to 80 letters"),
        ("wounds-wounds", "", "Type the Wounds"),
    ],
)
def test_a_mistake_is_named_and_nothing_typed_is_lost(as_player, ysolde, field, typed, message):
    form = editing(as_player, ysolde).save({field: typed, "score-ag": 47})

    assert message in form.text
    assert (form[field], form["score-ag"]) == (typed, "47")
    assert sheet_of(ysolde) == ysolde.profile


def test_weapon_rows_come_and_go_without_losing_typing(as_player, ysolde):
    form = editing(as_player, ysolde).type({"score-ws": "", "weapon0-pen": 2}).press(add="weapon")
    assert "Not saved" not in form.text

    form.save({"score-ws": 41, "weapon1-name": "autogun"})
    assert "Two weapons are called autogun" in form.text

    form.type({"weapon1-name": "Knife"}).press(drop="weapon0").save()
    assert [weapon.name for weapon in sheet_of(ysolde).weapons] == ["Knife"]
    assert sheet_of(ysolde).ws == 41


def test_the_page_says_which_qualities_are_left_to_the_gm(as_player, ysolde):
    form = editing(as_player, ysolde).type({"weapon0-qualities": "Tearing, Haunted"}).press(look=1)
    assert "not applied by the site: Haunted." in form.text


def test_saving_keeps_what_play_changed_meanwhile(as_player, ysolde):
    form = editing(as_player, ysolde)
    fired, knife = AUTOGUN.but(ammo=20, jammed=True), Weapon("Knife")
    meanwhile(ysolde, damage=5, fate=2, ws=25, conditions={Condition.STUNNED: 1}, weapons=(fired, knife))

    assert form.save({"score-bs": 40, "weapon0-name": "Old Faithful"}).saved

    who = sheet_of(ysolde)
    assert (who.bs, who.ws, who.damage, who.fate, who.conditions) == (40, 25, 5, 2, {"stunned": 1})
    assert who.weapons == (fired.but(name="Old Faithful"), knife)


def test_a_field_that_both_changed_is_refused_until_saved_again(as_player, ysolde):
    form = editing(as_player, ysolde)
    meanwhile(ysolde, fate=2, weapons=(AUTOGUN.but(ammo=20),))

    form.type({"weapon0-ammo": 25, "score-bs": 40}).press(add="weapon").save()
    assert "Loaded: This became 20 while you were editing" in form.text
    assert (form["weapon0-ammo"], sheet_of(ysolde).bs) == ("25", 35)

    who = form.save().saved and sheet_of(ysolde)
    assert (who.weapons[0].ammo, who.bs, who.fate) == (25, 40, 2)


def test_a_weapon_lost_meanwhile_comes_back_only_if_asked_twice(as_player, ysolde):
    untouched, touched = editing(as_player, ysolde), editing(as_player, ysolde)
    meanwhile(ysolde, weapons=())

    untouched.save({"score-bs": 40})
    assert "removed or renamed" in touched.save({"weapon0-pen": 1}).text
    assert sheet_of(ysolde).weapons == ()
    touched.save()
    assert sheet_of(ysolde).weapons == (AUTOGUN.but(pen=1),)


def test_an_ogryns_starting_wounds_are_summed_live_and_saved(as_player, campaign):
    switch_on(campaign, "starting_wounds")
    ogryn = {"who-name": "Nork", "who-size": 5, "score-t": 52, "unnatural-t": 2, "wounds-background": 2}
    form = new(as_player, campaign).type(ogryn)

    assert "29 to 33 Wounds" in form.press(look=1).text
    assert "Type the Wounds, or roll the 1d5" in form.save().text
    assert "A d5 shows 1 to 5" in form.save({"wounds-die": 6}).text
    assert "3 × TB 5: 15 +4 on 1d5" in form.type({"wounds-die": 4}).press(look=1).text
    form.save()
    assert Character.objects.get().profile.wounds == 32
    assert "typed" in log(as_player, campaign)


def test_a_rolled_die_is_logged_at_once_and_the_ceiling_holds(as_player, campaign):
    switch_on(campaign, "starting_wounds")
    form = new(as_player, campaign).type({"who-name": "Brand", "score-t": 70}).press(roll="wounds")

    assert Action.objects.get().lines[0]["dice"]["faces"] == [int(form["wounds-die"])]
    assert "25, held at the ceiling" in form.text
    form.save()
    assert Character.objects.get().profile.wounds_capped
    assert "typed" not in log(as_player, campaign)


def test_a_slip_in_toughness_is_no_advance(as_player, campaign, ysolde):
    switch_on(campaign, "starting_wounds")
    for toughness, wounds in ((43, 15), (34, 12), (44, 15)):
        editing(as_player, ysolde).save({"score-t": toughness})
        assert sheet_of(ysolde).wounds == wounds
    assert "Wounds grow with Toughness, from 12 to 15." in log(as_player, campaign)

    editing(as_player, ysolde).save({"score-t": 34, "wounds-wounds": 12})
    assert sheet_of(ysolde).wounds == 12


def test_a_slip_past_the_ceiling_takes_back_only_what_it_gave(as_player, campaign, ysolde):
    switch_on(campaign, "starting_wounds")
    editing(as_player, ysolde).save({"wounds-wounds": 24})
    for toughness, wounds in ((53, 25), (35, 24)):
        editing(as_player, ysolde).save({"score-t": toughness})
        assert sheet_of(ysolde).wounds == wounds


def test_damaged_toughness_costs_no_wounds_and_earns_none_back(as_player, campaign, ysolde):
    switch_on(campaign, "starting_wounds")
    for typed in ({"score-t": 25, "growth-best_toughness_bonus": 3}, {"score-t": 35}):
        editing(as_player, ysolde).save(typed)
        assert sheet_of(ysolde).wounds == 12
    assert sheet_of(ysolde).best_toughness_bonus == 0


def test_the_skills_are_the_lines_and_ones_own_keeps_its_characteristic(as_player, campaign, ysolde):
    campaign.line = "dh1"
    campaign.save()
    editing(as_player, ysolde).save({"skill-silentmove": 10, "skill-others": "juggling (ag) +10"})
    editing(as_player, ysolde).save({"skill-climb": 0})
    who = sheet_of(ysolde)
    assert {"silent move": 10, "climb": 0, "juggling": 10}.items() <= who.skills.items()
    assert who.tested_with == {"juggling": "ag"}


def test_sound_constitution_cannot_be_bought_under_starting_wounds(as_player, campaign, ysolde):
    switch_on(campaign, "starting_wounds")
    assert (
        "cannot be bought" in editing(as_player, ysolde).save({"talents-talents": "Sound Constitution"}).text
    )


def test_an_adversary_is_raised_once_and_can_be_put_back(as_gm, campaign, brute):
    switch_on(campaign, "adversary_wounds")
    editing(as_gm, brute).save({"wounds-raised": True})
    editing(as_gm, brute).save({"score-ws": 45})
    assert (sheet_of(brute).wounds, sheet_of(brute).printed_wounds) == (17, 14)

    switch_on(campaign)
    editing(as_gm, brute).save({"who-size": 5})
    assert sheet_of(brute).wounds == 20

    editing(as_gm, brute).save({"wounds-raised": False})
    assert (sheet_of(brute).wounds, sheet_of(brute).printed_wounds) == (14, None)


def test_an_edit_in_a_fight_is_not_the_fights_and_cannot_change_sides(as_gm, campaign, ysolde):
    fight = Encounter.objects.create(campaign=campaign, name="Ambush", stage="running")
    place = Combatant.objects.create(campaign=campaign, encounter=fight, character=ysolde, side="party")
    Character.objects.update(combatant=place)

    assert "is in a fight" in editing(as_gm, ysolde).save({"who-kind": "elite"}).text
    editing(as_gm, ysolde).save({"armour-head": 2})
    assert Action.objects.get().encounter is None


def test_the_gm_removes_a_character_and_undoes_it(as_gm, campaign, ysolde):
    as_gm.post(address("remove", ysolde))
    assert as_gm.get(address("edit", ysolde)).status_code == 404

    as_gm.post(reverse("play:undo", args=[campaign.pk, Action.objects.get().pk]))
    assert as_gm.get(address("edit", ysolde)).status_code == 200
    assert Seat.objects.exists()
