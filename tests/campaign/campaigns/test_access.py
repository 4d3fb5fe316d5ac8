from django.http import HttpResponse

from campaign.campaigns.access import member_view


def test_a_view_gets_its_member_campaign_and_user_in_one_query(
    rf, campaign, player, django_assert_num_queries
):
    @member_view
    def view(request, member, page):
        return HttpResponse(f"{member.user} reads page {page} of {request.member.campaign}")

    request = rf.get("/")
    request.user, request.session = player, {}
    with django_assert_num_queries(1):
        assert view(request, campaign_id=campaign.pk, page=3).text == "Piet reads page 3 of The Ashen Tithe"


def test_a_player_is_told_that_a_page_is_the_gms(campaign, as_player):
    refusal = as_player.post(f"/c/{campaign.pk}/invitations/")
    assert refusal.status_code == 403
    assert "Only a GM of The Ashen Tithe" in refusal.text


def test_a_stranger_cannot_tell_a_campaign_from_no_campaign(campaign, as_stranger):
    for number in (campaign.pk, campaign.pk + 1, 10**30):
        page = as_stranger.get(f"/c/{number}/members/")
        assert page.status_code == 404
        assert "Ashen" not in page.text
