"""Who may reach each route. A route that is not in this table fails the last test."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from campaign.accounts.resets import reset_tokens
from campaign.advancement.models import LedgerEntry
from campaign.campaigns.models import Campaign
from campaign.characters.models import Dossier, Portrait
from campaign.library.models import Ware
from campaign.miniatures.game import GAMES
from campaign.miniatures.models import Unit
from campaign.play.models import Encounter
from campaign.tables.models import Table
from tests.campaign.encounters.chasing import start_chase

GM = {"gm"}
OWNER = {"owner"}
MEMBERS = {"gm", "player", "other_player"}
SIGNED_IN = MEMBERS | {"owner", "stranger"}
ANYONE = SIGNED_IN | {"anonymous"}
NOBODY = set()

# A route, a method and who gets in. A fourth item fills an argument of the address from another key of
# `arguments`, as in {"token": "reset_token"}.
ROUTES = [
    ("accounts:sign_in", "GET", ANYONE),
    ("accounts:sign_out", "POST", ANYONE),
    ("accounts:first_account", "GET", NOBODY),  # the cast already has its owner
    ("accounts:password", "GET", SIGNED_IN),
    ("accounts:reset", "GET", ANYONE, {"token": "reset_token"}),
    ("accounts:people", "GET", OWNER),
    ("accounts:allow", "POST", OWNER),
    ("accounts:reset_link", "POST", OWNER),
    ("campaigns:start", "GET", OWNER),
    ("campaigns:members", "GET", MEMBERS),
    ("campaigns:change_role", "POST", GM),
    ("campaigns:remove", "POST", GM),
    ("campaigns:leave", "POST", MEMBERS),
    ("campaigns:invite", "POST", GM),
    ("campaigns:withdraw", "POST", GM),
    ("campaigns:join", "GET", ANYONE),
    ("campaigns:reset_link", "POST", GM),
    ("campaigns:reset", "GET", ANYONE, {"token": "gm_reset_token"}),
    ("website:home", "GET", SIGNED_IN),
    ("website:campaign", "GET", MEMBERS),
    ("website:backup", "POST", OWNER),
    ("website:demo", "POST", OWNER),
]

# These need a fight. The character in each address is Vex, whom the player plays.
VEX = {"gm", "player"}
IN_CHASE = {"encounter_id": "chase_id"}
IN_ALLOCATION, IN_EVASION, IN_OGRES = (
    {"encounter_id": f"{kind}_id"} for kind in ("allocation", "evasion", "ogres")
)
TABLE_ROUTES = [
    ("website:character", "GET", MEMBERS),
    ("website:settings", "GET", GM),
    ("website:starting_wounds", "GET", GM),
    ("play:asked", "GET", MEMBERS),
    ("play:actions", "GET", MEMBERS),
    ("play:action", "GET", MEMBERS),
    ("play:answer", "POST", MEMBERS),  # whose answer it is, the driver decides
    ("play:confirm", "POST", MEMBERS),
    ("play:back", "POST", MEMBERS),
    ("play:cancel", "POST", MEMBERS),
    ("play:overrule", "POST", GM),
    ("play:undo", "POST", GM),
    ("play:rewind", "POST", GM),
    ("play:correct", "POST", GM),
    ("play:again", "POST", GM),
    ("characters:roster", "GET", MEMBERS),
    ("characters:create", "GET", MEMBERS),
    ("characters:edit", "GET", VEX),
    ("characters:remove", "POST", GM),
    ("characters:take", "POST", MEMBERS),
    ("characters:test", "GET", VEX),
    ("characters:adjust", "POST", VEX),
    ("characters:orders", "POST", VEX),
    ("characters:spend_fate", "POST", VEX),
    ("characters:burn_fate", "POST", VEX),
    ("characters:refresh_fate", "POST", GM),
    ("firefight:create", "POST", GM),
    ("firefight:screen", "GET", MEMBERS),
    ("firefight:television", "GET", MEMBERS),
    ("firefight:initiative", "POST", GM),
    ("firefight:next_turn", "POST", MEMBERS),
    ("firefight:attack", "GET", VEX, {"by": "character_id"}),
    ("firefight:repeat", "POST", VEX, {"by": "character_id"}),
    ("firefight:start", "POST", GM),
    ("firefight:end", "POST", GM),
    ("firefight:discard", "POST", GM),
    ("firefight:add", "GET", GM),
    ("firefight:combatant", "GET", GM),
    ("firefight:place", "POST", GM),
    ("firefight:expose", "POST", GM),
    ("firefight:remove", "POST", GM),
    ("firefight:unite", "POST", GM),
    ("firefight:comrade", "POST", GM),
    ("firefight:fight_on", "POST", GM),
    ("at_the_table:search", "GET", MEMBERS),
    ("at_the_table:plan", "GET", MEMBERS),
    ("miniatures:units", "GET", MEMBERS),
    ("miniatures:new_unit", "GET", MEMBERS),
    ("miniatures:edit_unit", "GET", MEMBERS),
    ("miniatures:remove_unit", "POST", GM),
    ("miniatures:new_battle", "GET", GM),
    ("miniatures:demo", "POST", GM),
    ("miniatures:command", "POST", MEMBERS, IN_ALLOCATION),
    ("miniatures:end", "POST", GM, IN_ALLOCATION),
    ("tables:dice", "GET", MEMBERS),
    ("tables:free_roll", "POST", MEMBERS),
    ("tables:new_table", "GET", GM),
    ("tables:edit_table", "GET", GM),
    ("tables:roll_table", "POST", GM),
    ("tables:remove_table", "POST", GM),
    ("tables:criticals", "GET", GM),
    ("allocation:screen", "GET", MEMBERS, IN_ALLOCATION),
    ("allocation:shoot", "GET", MEMBERS, IN_ALLOCATION),
    ("allocation:end_phase", "POST", MEMBERS, IN_ALLOCATION),
    ("evasion:charts", "GET", MEMBERS),
    ("evasion:charts", "POST", GM),
    ("evasion:report", "GET", MEMBERS),
    ("evasion:screen", "GET", MEMBERS, IN_EVASION),
    ("evasion:shoot", "GET", GM, IN_EVASION),  # and a side's commander
    *((f"evasion:{name}", "POST", GM, IN_EVASION) for name in ("next_phase", "stance", "remove_marker")),
    *((f"ogres:{name}", "GET", MEMBERS, IN_OGRES) for name in ("screen", "tools", "attack", "spell")),
    *(
        (f"ogres:{name}", "POST", GM, IN_OGRES)
        for name in ("initiative", "add_horde", "name_ring", "settings")
    ),
    # Whose figure or turn it is, the view decides: see the game's own tests.
    *(
        (f"ogres:{name}", "POST", MEMBERS, IN_OGRES)
        for name in ("next_turn", "ask_saves", "adjust", "medical_help", "seat")
    ),
    ("characters:full_sheet", "GET", VEX),
    ("characters:history", "GET", VEX),
    ("characters:portrait", "GET", MEMBERS),
    ("psychic:plan", "GET", VEX),
    ("advancement:awards", "GET", GM),
    ("advancement:decide", "POST", GM),
    ("advancement:ledger", "GET", VEX),
    ("advancement:buy", "GET", VEX),
    ("advancement:withdraw", "POST", VEX),
    ("advancement:guided", "GET", MEMBERS),
    ("library:armoury", "GET", MEMBERS),
    ("library:issue", "POST", MEMBERS),  # to a character whom they play
    ("library:new_ware", "GET", GM),
    ("library:edit_ware", "GET", GM),
    ("library:remove_ware", "POST", GM),
    ("library:bestiary", "GET", GM),
    ("library:duplicate", "POST", GM, {"character_id": "adversary_id"}),
    ("library:by_size", "POST", GM, {"character_id": "adversary_id"}),
    ("library:starter_set", "POST", GM),
    ("library:copy_wares", "POST", GM),
    ("library:copy_adversaries", "POST", GM),
    ("firefight:reuse", "POST", GM),
    ("asking:ask", "GET", GM),
    ("reference:contents", "GET", MEMBERS),
    ("reference:page", "GET", MEMBERS),
    ("reference:term", "GET", MEMBERS),
    ("chase:create", "GET", GM),
    ("chase:screen", "GET", MEMBERS, IN_CHASE),
    ("chase:run_on", "POST", GM, IN_CHASE),
    ("chase:change_course", "POST", GM, IN_CHASE),
    ("chase:call", "POST", GM, IN_CHASE),
    ("chase:stop", "POST", VEX, IN_CHASE),
    ("chase:change_gait", "POST", VEX, IN_CHASE),
]


@pytest.fixture
def arguments(clients, campaign, gm_member, player_member):
    """A value for every argument that an address takes."""
    player = player_member.user
    player.refresh_from_db()  # signing in has changed what reset tokens are made from
    invitation = gm_member.invitations.create(campaign=campaign, expires=timezone.now() + timedelta(days=1))
    return {
        "campaign_id": campaign.pk,
        "user_id": player.pk,
        "member_id": player_member.pk,
        "gm_id": gm_member.user_id,
        "invitation_id": invitation.pk,
        "token": invitation.token,
        "reset_token": reset_tokens().make_token(player),
        "gm_reset_token": reset_tokens(gm_member.user_id).make_token(player),
    }


@pytest.fixture
def clients(request):
    return {who: request.getfixturevalue(f"as_{who}") for who in sorted(ANYONE)}


@pytest.mark.parametrize("row", ROUTES, ids=lambda row: f"{row[1]} {row[0]}")
def test_only_the_right_people_get_in(row, clients, arguments):
    assert_who_gets_in(row, clients, arguments)


def test_only_the_right_people_get_to_the_table(table, clients, gm):
    table.gm.attacks("Thug 1", "Vex", "34")
    arguments = {
        "campaign_id": table.campaign.pk,
        "encounter_id": table.fight.pk,
        "character_id": table.id("Vex"),
        "action_id": table.last.pk,
        "slug": "tests",
        "key": "kick-door",
        "table_id": Table.objects.create(campaign=table.campaign, name="Omens", dice="d5", rows="1+ Rain").pk,
        "runner": table.id("Vex"),
        "chase_id": start_chase(table, pursues=["Vex"], flees=["Boss"]).pk,
    }
    table.gm.taps(reverse("library:starter_set", args=[table.campaign.pk]))
    waiting = {"character_id": table.id("Vex"), "status": "waiting", "xp": 0, "text": "A talent"}
    arguments |= {
        "ware_id": Ware.objects.first().pk,
        "adversary_id": table.id("Thug"),
        "entry_id": LedgerEntry.objects.create(campaign=table.campaign, **waiting).pk,
    }
    portrait = Portrait.objects.create(character_id=table.id("Vex"), webp=b"RIFF")
    Dossier.objects.create(campaign=table.campaign, character_id=table.id("Vex"), portrait=portrait)
    elsewhere = Campaign.objects.create(name="The GM's other campaign")
    elsewhere.memberships.create(user=gm, role="gm")
    for kind in GAMES:
        table.gm.taps(reverse("miniatures:demo", args=[table.campaign.pk, kind]))
        arguments[f"{kind}_id"] = Encounter.objects.latest("pk").pk
    unit = Unit.objects.filter(gm_only=False).first()
    arguments |= {
        "kind": unit.game,
        "unit_id": unit.pk,
        "side": 0,
        "figure": 1,
        "unit": "u01",
        "shooter": "u1",
        "target": "u2",
    }
    for row in TABLE_ROUTES:
        assert_who_gets_in(row, clients, arguments, sent={"to": elsewhere.pk})


def assert_who_gets_in(row, clients, arguments, sent=None):
    name, method, allowed, *renamed = row
    keys = {argument: argument for argument in named_routes()[name]} | dict(*renamed)
    url = reverse(name, kwargs={argument: arguments[key] for argument, key in keys.items()})

    responses = {who: visit(client, method, url, sent) for who, client in clients.items()}

    assert {who for who, response in responses.items() if got_in(response)} == allowed, name
    if "campaign_id" in keys:
        assert responses["stranger"].status_code == responses["owner"].status_code == 404, name


def test_every_route_is_in_the_table():
    assert set(named_routes()) == {name for name, *_ in ROUTES + TABLE_ROUTES}


def visit(client, method, url, sent):
    """Each visitor finds the site as it was, whatever the one before them did."""
    with transaction.atomic():
        response = client.get(url) if method == "GET" else client.post(url, sent)
        transaction.set_rollback(True)
    assert response.status_code != 405, f"{url} does not take {method}"
    return response


def got_in(response):
    sent_to_sign_in = response.get("Location", "").startswith(reverse("accounts:sign_in") + "?next=")
    return response.status_code not in (403, 404) and not sent_to_sign_in


def named_routes(resolver=None, namespace="", inherited=()):
    """The name of every route outside the admin, with the arguments that its address takes."""
    routes = {}
    for entry in (resolver or get_resolver()).url_patterns:
        takes = (*inherited, *entry.pattern.regex.groupindex)
        if not isinstance(entry, URLResolver):
            if not str(entry.pattern).startswith("admin/"):
                routes[f"{namespace}{entry.name}"] = takes
        elif entry.namespace != "admin":
            routes |= named_routes(entry, f"{entry.namespace}:" if entry.namespace else namespace, takes)
    return routes
