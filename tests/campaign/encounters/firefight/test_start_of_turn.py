"""What an effect does as a turn starts opens by itself."""

from campaign.play.models import Action


def test_regeneration_is_asked_for_when_the_turn_comes_and_goes_when_that_is_undone(table):
    def starts():
        return Action.objects.filter(wizard="start_turn", status=Action.Status.OPEN).count()

    table.give("Boss", t=40, damage=5, traits=("Regeneration (3)",))
    for _ in range(8):
        if not starts():
            table.gm.ends_turn()
    assert starts() == 1
    table.gm.undoes()
    assert starts() == 0
    table.gm.ends_turn()
    table.gm.types("40")
    assert (table["Boss"].damage, starts()) == (2, 0)
