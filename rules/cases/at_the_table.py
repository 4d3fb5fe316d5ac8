"""Cases for the ready-made actions."""

from rules.cases.d100 import read_setup, report
from rules.cases.reading import Data
from rules.d100.actions.hurts import dropped_object
from rules.d100.actions.scene import Scene
from rules.questions import Procedure


def _dropped_object(setup: Data) -> Procedure[Data]:
    hit, target = yield from dropped_object(read_setup({"actor": {}, "target": {}} | setup, Scene))
    return {"damage": hit.damage, "wounds": hit.wounds, "target": report(target)}


PROCEDURES = {"dropped_object": _dropped_object}
