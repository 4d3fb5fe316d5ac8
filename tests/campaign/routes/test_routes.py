"""Who may reach each route. A route that no module here lists fails the last test.

A module has `ROUTES`: a route, a method and who gets in. A fourth item fills an argument of the address from
another key, as in {"token": "reset_token"}. Its `arguments(table)` gives a value for each argument beyond the
campaign, the fight and Vex, and under "sent" any fields to POST.
"""

from copy import deepcopy
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from tests.campaign.routes.who import ANYONE

AREAS = {
    file.stem: import_module(f"tests.campaign.routes.{file.stem}")
    for file in sorted(Path(__file__).parent.glob("*.py"))
    if file.stem not in {"who", "test_routes"}
}


@pytest.mark.parametrize("area", AREAS)
def test_only_the_right_people_get_in(area, table, request):
    clients = {who: request.getfixturevalue(f"as_{who}") for who in sorted(ANYONE)}
    arguments = arguments_for(area, table)
    for row in AREAS[area].ROUTES:
        assert_who_gets_in(row, clients, arguments)


def arguments_for(area, table):
    usual = {
        "campaign_id": table.campaign.pk,
        "encounter_id": table.fight.pk,
        "character_id": table.id("Vex"),
    }
    return usual | AREAS[area].arguments(table)


def address_of(row, arguments):
    name, _, _, *renamed = row
    keys = {argument: argument for argument in named_routes()[name]} | dict(*renamed)
    return reverse(name, kwargs={argument: arguments[key] for argument, key in keys.items()})


def assert_who_gets_in(row, clients, arguments):
    name, method, allowed, *_ = row
    url = address_of(row, arguments)

    responses = {who: visit(client, method, url, arguments.get("sent")) for who, client in clients.items()}

    assert {who for who, response in responses.items() if got_in(response)} == allowed, name
    if "campaign_id" in named_routes()[name]:
        assert responses["stranger"].status_code == responses["owner"].status_code == 404, name


def test_every_route_is_in_the_table():
    assert set(named_routes()) == {name for area in AREAS.values() for name, *_ in area.ROUTES}


def visit(client, method, url, sent):
    """Each visitor finds the site as it was, whatever the one before them did."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        response = client.get(url) if method == "GET" else client.post(url, sent)
        transaction.set_rollback(True)
    client.cookies = cookies
    assert response.status_code != 405, f"{url} does not take {method}"
    return response


def got_in(response):
    sent_to_sign_in = response.get("Location", "").startswith(reverse("accounts:sign_in") + "?next=")
    return response.status_code not in (403, 404) and not sent_to_sign_in


@cache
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
