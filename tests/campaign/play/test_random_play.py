from tests.campaign.play.random_play import play_evenings


def test_a_short_evening_of_every_wizard_rewinds_to_the_start(table):
    play_evenings(table, evenings=1, moves=5, seeded=3)
