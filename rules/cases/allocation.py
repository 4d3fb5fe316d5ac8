"""One volley of hit allocation. `docs/cases.md` gives the format."""

from typing import Any

import msgspec

from rules.allocation.forces import Count, Fire, Model, Volley, check_size
from rules.allocation.morale import must_test
from rules.allocation.placing import Placement
from rules.allocation.volley import Tallies, volley
from rules.questions import Answer, Checklist, Procedure
from rules.record import Record


class _Models(Model, frozen=True):
    count: Count | None = None

    def each(self) -> list[Model]:
        ids = [self.id] if self.count is None else [f"{self.id}{n + 1}" for n in range(self.count)]
        return [Model(each, **self.besides("id", "count")) for each in ids]


class _Case(Record, frozen=True):
    shooters: tuple[Fire, ...]
    models: tuple[_Models, ...]


class _Pair(Checklist, frozen=True):
    """A case places a hit with a list, `[weapon, id]`."""

    placement: Placement

    def read(self, answer: Answer) -> tuple[str]:
        assert isinstance(answer.value, tuple)
        key = ":".join(map(str, answer.value)) or self.placement.options[0].key
        return (self.placement.read(Answer(key)),)


def read_volley(setup: dict[str, Any]) -> Volley:
    case = msgspec.convert(setup, _Case)
    check_size(sum(1 if row.count is None else row.count for row in case.models))
    return Volley(case.shooters, tuple(model for row in case.models for model in row.each()), every_hit=True)


def _in_pairs(procedure: Procedure[Tallies]) -> Procedure[Tallies]:
    reply = None
    while True:
        try:
            step = procedure.send(reply)
        except StopIteration as end:
            tallies: Tallies = end.value
            return tallies
        if isinstance(step, Placement) and step.offer.paired:
            (reply,) = yield _Pair(step.kind, step.prompt, step.seat, step.who, (), step)
        else:
            reply = yield step


def _volley(setup: dict[str, Any]) -> Procedure[dict[str, Any]]:
    tallies = yield from _in_pairs(volley(read_volley(setup)))
    began, removed = len(tallies.models), tallies.removed
    return tallies.besides("models", "burnt") | {
        "casualties": len(removed),
        "removed": removed,
        "wounds_left": {model.id: model.left for model in tallies.models},
        "firers_removed": [model.id for model in tallies.burnt if not model.left],
        "morale_test": must_test(began, began - len(removed)),
    }


PROCEDURES = {"volley": _volley}
