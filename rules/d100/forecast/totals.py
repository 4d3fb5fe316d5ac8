"""What many playings of a fight add up to. They are whole counts, so batches add up exactly."""

from rules.d100.forecast.bout import Bout, Verdict
from rules.d100.forecast.scene import Scene
from rules.odds.answer import Odds
from rules.odds.distribution import tally
from rules.record import Record


class Fortunes(Record, frozen=True):
    """In how many fights each befell one PC."""

    down: int = 0
    burned: int = 0
    died: int = 0


class Totals(Record, frozen=True):
    verdicts: dict[Verdict, int] = {}
    lengths: dict[int, int] = {}  # fights that were decided, by their rounds
    fortunes: dict[str, Fortunes] = {}

    @property
    def fights(self) -> int:
        return sum(self.verdicts.values())

    @property
    def rounds(self) -> Odds:
        """Of the fights that were decided."""
        decided = sum(self.lengths.values())
        return Odds(tuple(tally((n, count / decided) for n, count in self.lengths.items())), runs=decided)

    def counting(self, scene: Scene, bout: Bout, verdict: Verdict) -> "Totals":
        fortunes = {}
        for pc in scene.pcs:
            so_far, after = self.fortunes.get(pc.id, Fortunes()), bout.people[pc.id]
            burned = after.fate_threshold < pc.fate_threshold
            fortunes[pc.id] = Fortunes(
                so_far.down + (pc.id in bout.fell), so_far.burned + burned, so_far.died + after.dead
            )
        decided = {} if verdict is Verdict.STALEMATE else {bout.rounds: self.lengths.get(bout.rounds, 0) + 1}
        verdicts = self.verdicts | {verdict: self.verdicts.get(verdict, 0) + 1}
        return Totals(verdicts, self.lengths | decided, fortunes)
