from django.utils import timezone

from campaign.campaigns.models import Campaign


def set_role(client, member, role):
    return client.post(f"/c/{member.campaign_id}/members/{member.pk}/role/", {"role": role}, follow=True)


def test_the_only_gm_can_neither_leave_nor_step_down(campaign, as_gm, gm_member):
    assert "only GM" in as_gm.post(f"/c/{campaign.pk}/leave/", follow=True).text
    assert "only GM" in set_role(as_gm, gm_member, "player").text

    campaign.refresh_from_db()
    assert campaign.memberships.get(role="gm") == gm_member
    assert campaign.sequence == 0


def test_a_gm_hands_over_and_their_invitations_end(campaign, as_gm, gm_member, player_member):
    gm_member.invitations.create(campaign=campaign, role="gm", expires=timezone.now())

    assert "Piet is now a GM" in set_role(as_gm, player_member, "gm").text
    assert "Greta is now a player" in set_role(as_gm, gm_member, "player").text

    campaign.refresh_from_db()
    assert campaign.memberships.get(role="gm") == player_member
    assert campaign.sequence == 2
    assert not campaign.invitations.exists()


def test_there_is_no_third_role(as_gm, player_member):
    assert "either a GM or a player" in set_role(as_gm, player_member, "primarch").text


def test_a_player_is_removed_only_after_a_question(campaign, as_gm, as_player, player_member):
    remove = f"/c/{campaign.pk}/members/{player_member.pk}/remove/"
    assert "Remove Piet?" in as_gm.get(remove).text
    assert as_player.get(f"/c/{campaign.pk}/members/").status_code == 200

    as_gm.post(remove)
    assert as_player.get(f"/c/{campaign.pk}/members/").status_code == 404


def test_a_player_leaves(campaign, as_player, player):
    assert "You have left The Ashen Tithe" in as_player.post(f"/c/{campaign.pk}/leave/", follow=True).text
    assert not player.memberships.exists()


def test_a_gm_cannot_reach_the_members_of_another_campaign(campaign, as_gm, stranger):
    elsewhere = Campaign.objects.create(name="Cold Harvest").memberships.create(user=stranger)
    for action in ("role", "remove", "reset-link"):
        assert as_gm.post(f"/c/{campaign.pk}/members/{elsewhere.pk}/{action}/").status_code == 404
