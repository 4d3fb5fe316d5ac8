from tests.campaign.play.random_play import play_evenings, play_interrupted


def test_long_evenings_of_every_game_rewind_to_the_start(table):
    play_evenings(table, evenings=2, moves=30, seeded=1)


def test_every_interruption_of_an_open_action_twice(table):
    play_interrupted(table, times=2, seeded=1)
