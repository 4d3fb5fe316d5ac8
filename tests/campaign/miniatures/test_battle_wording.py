"""How an undo that clashes names the values of each game's demo."""

import pytest
from django.urls import reverse

from campaign.encounters.models import Encounter


def words_of(table, game):
    table.gm.taps(reverse("miniatures:demo", args=[table.campaign.pk, game]))
    return Encounter.objects.latest("pk").wording()


@pytest.mark.parametrize(
    ("path", "value", "name", "shown"),
    [
        ("u1 aims u2 sight ids", ["m1", "m8"], "aim at Raider mob sight (models ticked)", "Shaman, Raider 5"),
        ("u1 aims u2 ranges Rifle ids", ["m3"], "Raider mob range of Rifle (models ticked)", "Chief"),
        ("u1 last_target", "u2", "last target", "Raider mob"),
        ("u2 models 0 near", ["m2"], "Raider mob Shaman near", "Tinker"),
        ("u2 models 7 taken", 1, "Raider mob Raider 5 wounds taken", "1"),
        ("u2 aims u1 holding 2", 1, "holding fire, Chief", "1"),
        ("u2 aims u1 snap", ["0"], "snap shots", "Shaman"),
    ],
)
def test_hit_allocation_names_units_rows_and_models(table, path, value, name, shown):
    words, path = words_of(table, "allocation"), ("state", "squads", *path.split())

    assert words.name(path).endswith(name)
    assert words.shown(path, value) == shown


@pytest.mark.parametrize(
    ("game", "units", "named"), [("evasion", "places", ("fielded", "unit")), ("ogres", "figures", ("stats",))]
)
def test_the_other_games_name_whom_a_key_stands_for(table, game, units, named):
    words = words_of(table, game)
    key, unit = next(iter(words.row.state[units].items()))
    for part in named:
        unit = unit[part]

    assert words.name(("state", units, key, "side")) == f"{words.row}: {unit['name']} side"
    assert words.shown(("state", "last_attacks", key, "targets"), [key]) == unit["name"]
