import pytest
from django.urls import reverse

from campaign.characters.models import Character
from campaign.play.models import Seat
from rules.d100.profile import Kind, Profile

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


def test_npcs_are_the_gms_alone(as_gm, as_player, campaign):
    cultist = Character.of(Profile(name="Cultist", kind=Kind.TROOP), campaign=campaign)
    cultist.save()

    assert "holds 1 NPC" in roster(as_gm, campaign).text
    assert "Cultist" not in roster(as_player, campaign).text
    assert take(as_player, cultist).status_code == 404
    assert "only a PC has a player" in take(as_gm, cultist).text
