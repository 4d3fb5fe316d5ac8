import pytest

from tests.campaign.play.random_play import play_evenings, play_interrupted


def test_long_evenings_of_every_game_rewind_to_the_start(table):
    play_evenings(table, evenings=2, moves=30, seeded=1)


@pytest.mark.parametrize("seeded", range(1, 5))
def test_every_interruption_of_an_open_action(table, seeded):
    play_interrupted(table, seeded=seeded)
