"""Starting a chase out of a fight."""

from campaign.characters.models import Character
from tests.campaign.encounters.chase.chasing import start_chase


def test_only_the_sheets_of_those_picked_are_read(table, monkeypatch):
    read, profile = set(), Character.profile.fget

    monkeypatch.setattr(Character, "profile", property(lambda row: read.add(row.name) or profile(row)))

    start_chase(table, pursues=["Vex"], flees=["Boss"])

    assert {name for name in read if not name.startswith("Thug")} == {"Vex", "Boss"}  # it is the Thugs' turn


def test_a_refused_form_offers_the_unpicked_again(table):
    refused = start_chase(table, pursues=["Vex"], flees=[], by=table.gm.tries)

    assert "someone who flees" in refused.refusal
    assert f'name="side_{table.id("Boss")}"' in refused.markup
