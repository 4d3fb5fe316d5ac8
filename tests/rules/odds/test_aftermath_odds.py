import pytest

from rules.d100.harm.fate import Aftermath
from rules.d100.odds.aftermaths import aftermath_odds
from rules.odds.distribution import mean
from tests.rules.scenes import game, pc


@pytest.mark.parametrize(
    ("line", "before", "aftermath", "conscious", "wounds", "fatigue"),
    [
        ("dh2", 2, "fight_on", 0.8, 0, 5),  # awake up to TB 3 + WPB 3
        ("ow", 1, "fight_on", 0.4, 0, 4),  # up to TB 3
        ("dh2", 10, "fight_on", 0, 0, 11.8),  # 11, or held to the 12 that does not kill
        ("dh2", 2, "unconscious", 0, 0, 2),
        ("dh2", 2, "withdrawn", 0, 12, 0),
    ],
)
def test_what_each_aftermath_comes_to(line, before, aftermath, conscious, wounds, fatigue):
    vex = pc(t=35, wp=35, wounds=12, damage=12, critical=9, fatigue=before, fate_threshold=1)
    odds = aftermath_odds(game(line, "fate_aftermaths"), vex, Aftermath(aftermath))
    assert (odds.conscious, mean(odds.wounds), mean(odds.fatigue)) == pytest.approx(
        (conscious, wounds, fatigue)
    )
