from tests.campaign.play.random_play import play_evenings


def test_long_evenings_of_every_game_rewind_to_the_start(table):
    play_evenings(table, evenings=2, moves=30, seeded=1)
