import pytest

from campaign.campaigns.models import Campaign
from rules.d100.house_rules import PRESETS


@pytest.mark.parametrize("preset", PRESETS)
def test_whoever_starts_a_campaign_runs_it_with_the_rules_they_picked(as_owner, owner, preset):
    response = as_owner.post("/c/new/", {"name": "Cold Harvest", "line": "dh2", "preset": preset})

    campaign = Campaign.objects.get()
    assert response.url == f"/c/{campaign.pk}/"
    assert campaign.memberships.get(user=owner).is_gm
    assert set(campaign.house_rules) == PRESETS[preset].switches


def test_an_unknown_game_is_refused_and_the_name_is_kept(as_owner):
    page = as_owner.post(
        "/c/new/", {"name": "Cold Harvest", "line": "chess", "preset": next(iter(PRESETS))}
    ).text
    assert "chess is not one of the available choices" in page
    assert 'value="Cold Harvest"' in page
    assert not Campaign.objects.exists()
