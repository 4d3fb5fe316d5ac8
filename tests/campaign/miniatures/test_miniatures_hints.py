"""The odds on each game's shooting or attack page, in its demo battle."""

import re

import pytest
from django.urls import reverse

from campaign.campaigns.models import Campaign
from campaign.encounters.models import Encounter
from campaign.miniatures.battles import state_of
from campaign.miniatures.ogres.state import Skirmish
from rules.allocation.units import Squad, Troops, Unit
from rules.ogres.figure import Role
from rules.record import to_data

PAGES = {"allocation": "shoot/u1/u2/", "evasion": "units/u03/shoot/", "ogres": "figures/1/attack/"}


def demo(table, game):
    table.gm.taps(reverse("miniatures:demo", args=[table.campaign.pk, game]))
    table.fight = Encounter.objects.latest("pk")
    return table.screen + PAGES[game]


def hints(person, page, **chips):
    return person.client.get(page, {"hints": 1} | chips).json()


def rewrite(table, state):
    Encounter.objects.filter(pk=table.fight.pk).update(state=to_data(state))


@pytest.mark.parametrize("game", PAGES)
def test_each_hint_has_room_until_the_gm_turns_them_off(table, game):
    page = demo(table, game)
    assert set(hints(table.gm, page)) <= set(re.findall(r'data-hint="([^"]+)"', table.gm.opens(page).markup))
    assert "Expect" in hints(table.gm, page)["plan"]
    Campaign.objects.update(hints=False)
    assert hints(table.gm, page) == {} and "data-hint=" not in table.gm.opens(page).markup


def test_a_mixed_mob_has_margins_and_a_uniform_unit_has_none(table):
    page, state = demo(table, "allocation"), table.fight.state
    dregs = Squad.of("u3", 1, Unit("Dregs", 5, (Troops("Dreg", bs=2, t=4, count=40),)))
    rewrite(table, state | {"squads": state["squads"] | {"u3": dregs}})
    at_the_mob = hints(table.gm, page)
    assert "±" in at_the_mob["plan"]
    assert at_the_mob["target=u3"] == "3.9 casualties"  # 16 × 1/2 × 1/3 and 3 × 1/2 × 5/6
    rifles = hints(table.gm, page.replace("u2", "u3"))["row=4"]  # 16 shots: hit on 4+, wound on 5+
    assert rifles == "Alone: 2.7 casualties\nSnap shots: 0.9 · all in half range: 5.3"


def test_many_large_mixed_units_share_the_sampling_and_exact_figures_still_come(table):
    page, state = demo(table, "allocation"), table.fight.state
    mixed = Unit("Horde", 5, (Troops("Chief", bs=2, t=5), Troops("Dreg", bs=2, t=4, count=99)))
    alike = Unit("Dregs", 5, (Troops("Dreg", bs=2, t=4, count=40),))
    more = {f"u{n}": Squad.of(f"u{n}", 1, mixed if n < 9 else alike) for n in range(3, 10)}
    rewrite(table, state | {"squads": state["squads"] | more})
    seen = hints(table.gm, page)
    assert "±" in seen["row=4"]
    assert "target=u8" not in seen
    assert seen["target=u9"] == "3.9 casualties"


def test_an_evasion_volley_is_weighed_by_target_sight_and_range(table):
    """Eight repeater and three torch shots hit the militia on 3+, or 4+ when far, and are saved on 5+."""
    seen = hints(table.gm, demo(table, "evasion"))
    assert seen["plan"] == "Expect 4.9 casualties\n>99% to suppress · <1% wiped out"
    assert seen["weapon=0"] == "Alone: 3.6 casualties · 2.7 at long range"
    assert seen["sight=near"] == "1.4 casualties"  # 8 × 1/2 × 1/6 and 3 × 1/2 × 1/2
    assert seen["target=u02"] == "1.0 casualties"  # the captain is all alone
    assert "sight=blocked" not in seen


def test_the_gm_sees_the_odds_against_the_verger(table):
    """At +1 Dee hits his AC 4 on a 12, and a cultist's AC 9 on a 7. Mercy stops at its one wound."""
    page = demo(table, "ogres")
    table.gm.taps(table.screen + "settings/", mercy="on")
    seen = hints(table.gm, page, filled=1, target=4, modifier=1)
    assert seen["plan"].endswith("45% to hit\n0% to drop · 0% to kill")
    assert seen["target=5"] == "0.7 wounds\n70% to drop"


@pytest.mark.parametrize("mercy", [{}, {"mercy": "on"}])
@pytest.mark.parametrize("secret", [{"ac": -5}, {"level": 1}, {"con": 18}, {"role": Role.HERO}])
def test_a_players_odds_do_not_move_with_the_vergers_secrets(table, secret, mercy):
    page = demo(table, "ogres")
    table.player.taps(page.replace("attack", "seat"))
    table.gm.taps(table.screen + "settings/", **mercy)
    before = hints(table.player, page, filled=1, target=4)
    assert before["plan"].startswith("If AC 9 / 6 / 3: 65% / 50% / 35% to hit")

    state = state_of(Encounter.objects.get(pk=table.fight.pk), Skirmish)
    verger = state.figure("4")
    rewrite(table, state.with_figures([verger.but(stats=verger.stats.but(**secret))]))
    assert hints(table.player, page, filled=1, target=4) == before
