import pytest
from django.urls import reverse

from campaign.campaigns import members
from campaign.characters.models import Character, Dossier
from campaign.play import undo
from campaign.play.gate import writing
from campaign.play.models import Seat
from campaign.play.projection import entries
from campaign.play.viewer import Viewer
from rules.d100.character.profile import Kind, Profile
from tests.campaign.table import words

HTMX = {"HX-Request": "true"}


@pytest.fixture
def ysolde(campaign):
    character = Character.of(Profile(name="Ysolde"), campaign=campaign)
    character.save()
    return character


def roster(client, campaign, **options):
    return client.get(reverse("characters:roster", args=[campaign.pk]), **options)


def take(client, character, **sent):
    return client.post(
        reverse("characters:take", args=[character.campaign_id, character.pk]), sent, headers=HTMX
    )


def holders():
    return [seat.member for seat in Seat.objects.all()]


def test_an_empty_roster_says_what_to_do(as_gm, as_player, campaign):
    assert "Make an NPC" in roster(as_gm, campaign).text
    assert "Make yours" in roster(as_player, campaign).text


def test_a_player_takes_a_character_with_one_tap_or_two(as_player, as_gm, campaign, ysolde, player_member):
    for _ in range(2):
        assert take(as_player, ysolde)["HX-Redirect"] == ysolde.get_absolute_url()

    assert holders() == [player_member]
    assert "Played by <b>Piet</b>" in roster(as_gm, campaign, data={"seen": 0}, headers=HTMX).text


def test_the_slower_of_two_players_is_told_who_won(
    as_player, as_other_player, campaign, ysolde, player_member
):
    take(as_player, ysolde)

    assert "Piet plays Ysolde now" in take(as_other_player, ysolde).text
    assert take(as_other_player, ysolde, member="nobody").status_code == 400
    assert holders() == [player_member]
    assert "Make your own" in roster(as_other_player, campaign).text


def test_a_player_gives_a_character_up_but_not_away(as_player, ysolde, other_player_member):
    take(as_player, ysolde)

    assert "Only a GM" in take(as_player, ysolde, member=other_player_member.pk).text
    take(as_player, ysolde, member="nobody")
    assert holders() == []


def test_the_gm_assigns_and_frees_anyone(as_gm, as_player, ysolde, other_player_member):
    take(as_player, ysolde)

    take(as_gm, ysolde, member=other_player_member.pk)
    assert "no longer in the campaign" in take(as_gm, ysolde, member=99999).text
    assert holders() == [other_player_member]
    take(as_gm, ysolde, member="nobody")
    assert holders() == []


def with_notes(character):
    Dossier.objects.create(campaign=character.campaign, character=character, private_notes="Owes Ash money")


def notes_of(character):
    character.refresh_from_db()
    return Dossier.of(character).private_notes, character.gm_notes


@pytest.mark.parametrize("how", ["gives up", "is removed", "is deleted"])
def test_only_the_gm_hands_over_a_pc_who_had_a_player(how, as_player, as_other_player, ysolde, player_member):
    take(as_player, ysolde)
    {
        "gives up": lambda: take(as_player, ysolde, member="nobody"),
        "is removed": lambda: members.remove(player_member),
        "is deleted": player_member.user.delete,
    }[how]()

    assert "Ask the GM for them" in roster(as_other_player, ysolde.campaign).text
    assert "only a GM can hand them over" in take(as_other_player, ysolde, notes="on").text
    assert holders() == []


@pytest.mark.parametrize(
    ("sent", "notes"),
    [
        ({}, ("", "An earlier player’s private notes:\nOwes Ash money")),
        ({"notes": "on"}, ("Owes Ash money", "")),
    ],
)
def test_private_notes_pass_on_only_if_the_gm_says(
    sent, notes, as_gm, as_player, ysolde, other_player_member
):
    take(as_player, ysolde)
    with_notes(ysolde)

    take(as_gm, ysolde, member=other_player_member.pk, **sent)

    assert notes_of(ysolde) == notes


@pytest.mark.parametrize("sent", [{}, {"notes": "on"}])
def test_no_undo_redo_or_correction_brings_back_an_earlier_players_notes(
    sent, as_gm, as_player, ysolde, gm_member, player_member, other_player_member
):
    def writes(member, notes):
        with writing(Viewer(member), "Notes") as gate:
            Dossier.of(ysolde).store(gate, private_notes=notes)
        return gate.action

    gm = Viewer(gm_member)
    take(as_player, ysolde)
    first, second, cleared, undone = (writes(player_member, each) for each in ("Spy", "Heretic", "", "Thief"))
    undo.undo(gm, undone)
    take(as_gm, ysolde, member=other_player_member.pk, **sent)

    for step in (
        lambda: undo.redo(gm, undone),
        lambda: undo.undo(gm, cleared),
        lambda: undo.correct(gm, second, ""),
        lambda: undo.undo(gm, first),
    ):
        step()
        assert notes_of(ysolde) == ("", "")
    writes(other_player_member, "Mine")
    undo.undo(gm, writes(other_player_member, "A slip"))
    undo.redo(gm, first)
    assert notes_of(ysolde) == ("Mine", "")


def test_a_player_finds_their_notes_again_and_each_move_is_logged(
    as_gm, as_player, ysolde, gm_member, player_member
):
    with_notes(ysolde)
    take(as_player, ysolde)
    take(as_player, ysolde)
    take(as_player, ysolde, member="nobody")
    take(as_gm, ysolde, member=gm_member.pk)
    take(as_gm, ysolde, member=player_member.pk)

    assert notes_of(ysolde) == ("Owes Ash money", "")
    log = entries(Viewer(gm_member), most=9)[::-1]
    assert [line.text for entry in log for line in entry.story] == [
        "Piet takes Ysolde.",
        "Piet gives up Ysolde.",
        "Greta takes Ysolde.",
        "Piet is given Ysolde, from Greta.",
    ]
    assert not any(entry.undo for entry in log)


def test_npcs_are_the_gms_alone(as_gm, as_player, campaign):
    cultist = Character.of(Profile(name="Cultist", kind=Kind.TROOP), campaign=campaign)
    cultist.save()

    assert "holds 1 NPC" in words(roster(as_gm, campaign).text)
    assert "Cultist" not in roster(as_player, campaign).text
    assert take(as_player, cultist).status_code == 404
    assert "only a PC has a player" in take(as_gm, cultist).text
