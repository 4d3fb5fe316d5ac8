from django.urls import reverse

from campaign.characters.models import Character, Dossier, Portrait
from tests.campaign.library.shelf import at, bestiary, listed
from tests.campaign.table import BOSS, THUG


def test_it_lists_the_npcs_who_are_in_no_fight(table):
    table.write_up(BOSS.but(name="Abbot", traits=("Flies",)))
    url = at(table, "bestiary")
    assert listed(table.gm, url) == ["Abbot", "Thug"]
    assert listed(table.gm, url, kind="troop") == ["Thug"]
    assert listed(table.gm, url, q="flies") == ["Abbot"]
    assert "4 in the fight" in table.gm.reads(url)
    assert table.player.opens(url).status == 403


def test_a_duplicate_opens_in_the_editor(table):
    face = Portrait.objects.create(character_id=table.id("Thug"), webp=b"scowl")
    Dossier.objects.create(
        character=face.character, campaign=table.campaign, background="Owes.", portrait=face
    )
    sent_to = table.gm.taps(at(table, "duplicate", table.id("Thug"))).headers["HX-Redirect"]
    assert sent_to.startswith(table.sheet("Thug 2") + "edit/")
    assert bestiary(table.campaign)["Thug 2"].but(id="", name="Thug") == THUG
    copied = Dossier.objects.get(pk=table.id("Thug 2"))
    assert (copied.background, bytes(copied.portrait.webp)) == ("Owes.", b"scowl")
    assert copied.portrait != face


def test_a_duplicate_of_a_former_pc_has_their_notes_so_only_a_gm_hands_it_over(table):
    table.campaign.characters.filter(name="Thug").update(had_player=True)
    table.gm.taps(at(table, "duplicate", table.id("Thug")))
    table.campaign.characters.filter(name="Thug 2").update(kind="pc")

    take = reverse("characters:take", args=[table.campaign.pk, table.id("Thug 2")])
    assert "only a GM can hand them over" in table.player.tries.taps(take).refusal


def test_wounds_by_size_are_one_tick_applied_once(table):
    table.give("Thug", wounds=14)
    tick = at(table, "by_size", table.id("Thug"))
    table.gm.taps(tick, raised="on")
    table.gm.taps(tick, raised="on")
    assert table["Thug"].wounds == 17
    table.gm.taps(tick)
    assert table["Thug"].wounds == 14
    table.set(house_rules=[])
    assert "Wounds by size" not in table.gm.reads(at(table, "bestiary"))
    assert "switched off" in table.gm.tries.taps(tick, raised="on").refusal


def test_the_pop_over_offers_fifty_of_hundreds_and_finds_the_rest(table):
    rats = (THUG.but(name=f"Rat {number:03}") for number in range(300))
    Character.objects.bulk_create(Character.of(who, campaign=table.campaign) for who in rats)
    add = table.screen + "add/"
    offered = table.gm.reads(add)
    assert "Rat 049 (troop) Search for the other 251" in offered
    assert "Rat 050" not in offered
    assert table.gm.reads(add, pick="who", q="299 rat") == "Rat 299 (troop)"
