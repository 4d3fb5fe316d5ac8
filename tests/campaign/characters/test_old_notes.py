"""Notes that 0.1.0 left where the wrong person could come to read them."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaign.characters.models import Character, Dossier
from campaign.play import undo
from campaign.play.gate import writing
from campaign.play.models import Seat
from campaign.play.viewer import Viewer
from rules.d100.character.profile import Profile
from rules.story import Line
from tests.campaign.archive.moving import as_version_1, files_of, pack, unpack

FOUNDRY = "Home world: Hive\nGm notes: A traitor.\nHandler: Orl\nFaction: Ordo"


def imports(member, background, *told):
    """As 0.1.0 did."""
    with writing(Viewer(member), "An import") as gate:
        vex = gate.add(Character.of(Profile(name="Vex"), gm_notes="Hat: Bowler"))
        Dossier.objects.create(campaign=vex.campaign, character=vex, background=background)
        gate.tell(*map(Line, ("The party gains Vex.", *told)))
    return vex


def edits(member, vex, **texts):
    with writing(Viewer(member), "Vex: sheet edited") as gate:
        if "gm_notes" in texts:
            gate.change(Character.objects.get(pk=vex.pk), **texts)
        else:
            Dossier.of(vex).store(gate, **texts)
        gate.tell(Line("It changed."))
    return gate.action


def texts_in(campaign):
    vex = campaign.characters.get()
    return Dossier.of(vex).background, vex.gm_notes


def by_migration(campaign):
    migration = import_module("campaign.imports.migrations.0004_notes_in_their_places").Migration
    for step in migration.operations:
        step.code(apps, SimpleNamespace(connection=connection))
    return campaign


@pytest.fixture(params=["migration", "archive"])
def upgraded(request, gm):
    def by_archive(campaign):
        return unpack(as_version_1(files_of(pack(campaign))), gm)

    return by_archive if request.param == "archive" else by_migration


@pytest.mark.parametrize(
    ("written", "left", "moved"),
    [
        (FOUNDRY, "Home world: Hive\nFaction: Ordo", "Gm notes: A traitor.\nHandler: Orl"),
        ("Hive born. GM Notes: a spy.\n\nFor Orl.", "Hive born.", "GM Notes: a spy.\n\nFor Orl."),
        ("Hive born.\nSecrets\nA spy.", "Hive born.", "Secrets\nA spy."),
        ("She keeps a secret: tea.\nHidden in a crate.", "She keeps a secret: tea.\nHidden in a crate.", ""),
    ],
)
def test_what_is_labelled_for_the_gm_leaves_an_imported_background(upgraded, gm_member, written, left, moved):
    imports(gm_member, written)

    assert texts_in(upgraded(gm_member.campaign)) == (left, f"Hat: Bowler\n\n{moved}".strip())


def test_what_a_player_wrote_or_imported_stays_theirs(upgraded, player_member):
    imports(player_member, "Secret: a psyker.", "Vex has 10 Wounds and no Fate.")

    assert texts_in(upgraded(player_member.campaign)) == ("Secret: a psyker.", "Hat: Bowler")


def test_undoing_later_edits_neither_shows_nor_loses_it(upgraded, gm, gm_member, player_member):
    vex, secret = imports(gm_member, FOUNDRY), "Gm notes: A traitor.\nHandler: Orl"
    edits(player_member, vex, background=f"{FOUNDRY}\nSecret: tea".replace("\n", "\r\n"))
    edits(gm_member, vex, gm_notes="Bald")

    campaign = upgraded(gm_member.campaign)

    assert texts_in(campaign) == ("Home world: Hive\nFaction: Ordo\nSecret: tea", f"Bald\n\n{secret}")
    for action in campaign.actions.order_by("-number")[:2]:
        undo.undo(Viewer(campaign.memberships.get(user=gm)), action)
    assert texts_in(campaign) == ("Home world: Hive\nFaction: Ordo", f"Hat: Bowler\n\n{secret}")


def test_undo_reaches_only_the_notes_of_a_pcs_present_player(gm_member, player_member, other_player_member):
    vex = imports(gm_member, "")
    edits(player_member, vex, private_notes="A spy")
    cleared = edits(player_member, vex, private_notes="")
    Seat.objects.create(campaign=vex.campaign, key=str(vex.pk), member=other_player_member)
    edits(other_player_member, vex, private_notes="Mine")
    slip = edits(other_player_member, vex, private_notes="A slip")

    by_migration(vex.campaign)

    for action in (slip, cleared):
        undo.undo(Viewer(gm_member), action)
        assert Dossier.of(vex).private_notes == "Mine"
