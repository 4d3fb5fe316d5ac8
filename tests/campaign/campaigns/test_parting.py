"""Nothing is lost when a player goes, or when a campaign is deleted."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.journal.models import Page
from tests.campaign.table import HTMX


@pytest.mark.parametrize("removed", [True, False])
def test_a_players_character_and_history_stay_with_the_gm(table, player_member, removed):
    table.player.adjusts("Vex", "wound", 3)
    table.gm.taps(table.home + "xp/", to=table.id("Vex"), xp=250, reason="The mill")
    letter = Page.objects.create(campaign=table.campaign, title="A letter", audience="chosen")
    letter.readers.add(player_member)

    if removed:
        table.gm.client.post(f"{table.home}members/{player_member.pk}/remove/", follow=True)
    else:
        table.player.taps(table.home + "leave/")

    assert table.player.opens(table.sheet("Vex")).status == 404
    assert table["Vex"].wounds_left == 9
    assert "Piet Undo Vex takes 3 wounds" in table.gm.reads(table.log)
    assert "The mill" in table.gm.reads(table.sheet("Vex") + "xp/")
    assert "A letter" in table.gm.reads(letter.get_absolute_url())
    assert "Vex Nobody" in table.gm.reads(table.home + "panel/")


def test_a_deleted_campaign_is_closed_to_all_until_a_gm_takes_it_back(table, gm_member, as_anonymous):
    expires = timezone.now() + timedelta(days=1)
    invitation = gm_member.invitations.create(campaign=table.campaign, expires=expires).get_absolute_url()
    table.set(published=True)
    public = reverse("journal:public_index", args=[table.campaign.pk])
    table.gm.taps(table.home + "delete/")
    table.campaign.refresh_from_db()

    for who in (table.gm, table.player):
        assert who.opens(table.screen).status == 404
        assert who.opens(table.screen, HTMX, seen=table.campaign.sequence).status == 404
    assert as_anonymous.get(public).status_code == 404
    assert "has been deleted" in as_anonymous.post(invitation).text
    assert "Ashen" not in table.player.reads("/")
    assert "Deleted campaigns The Ashen Tithe Take back" in table.gm.reads("/")
    assert table.player.tries.taps(table.home + "take-back/").status == 404

    table.gm.taps(table.home + "take-back/")
    assert "Vex" in table.player.reads()
    assert as_anonymous.get(public).status_code == 200
    assert "Join The Ashen Tithe" in as_anonymous.get(invitation).text
