"""One weapon's volley at a unit whose models are all alike."""

from typing import Any

import msgspec

from rules.evasion.charts import Charts, Worth
from rules.evasion.numbers import defence
from rules.evasion.units import BEST_STAT, Fielded, Model, Stance, Terrain, Unit, Weapon, within
from rules.evasion.volley import Fire, Volley, volley
from rules.questions import Procedure
from rules.record import Record
from rules.sides import Side


class _Target(Record, frozen=True):
    models: int
    evasion: int
    armour: int = 0
    w: int = 1
    concealed: bool = False
    moved: bool = False
    gone_to_ground: bool = False
    terrain_bonus: int = 0


class _Volley(Record, frozen=True):
    shots: int
    bs: int
    s: int
    target: _Target
    damage: int = 1
    against_cover: int = 0
    against_armour: int = 0
    long_range: bool = False


def read_volley(setup: dict[str, Any]) -> Volley:
    case = msgspec.convert(setup, _Volley)
    aim = case.target
    within("BS", case.bs, 1, BEST_STAT)
    within("A terrain bonus", aim.terrain_bonus, 0, BEST_STAT)
    models = (Model("model", aim.models),)
    unit = Unit(name="The target", evasion=aim.evasion, armour=aim.armour, wounds=aim.w, models=models)
    weapon = Weapon("Weapon", case.s, 1, case.damage, case.against_cover, case.against_armour)
    return Volley(
        charts=Charts(terrain={Terrain.NONE: Worth(aim.terrain_bonus, 0)}),
        attacker=Side("the attacker", "attacker"),
        defender=Side("the defender", "defender"),
        shooters="The shooters",
        bs=case.bs,
        fire=(Fire(weapon, case.shots, case.long_range),),
        target=Fielded.fresh(unit).but(stance=Stance(aim.concealed, aim.moved, aim.gone_to_ground)),
    )


def _volley(setup: dict[str, Any]) -> Procedure[dict[str, Any]]:
    shot = read_volley(setup)
    after = yield from volley(shot)
    (fire,), (tally,) = shot.fire, after.tallies
    return {
        "hit_on": shot.to_hit(fire).total,
        "defence": defence(shot.charts, fire.weapon, shot.target.unit, shot.stance),
        "save_on": shot.to_save(fire).total,
        "hits": tally.hits,
        "failed_saves": tally.failed,
        "casualties": after.casualties,
        "attacker_picks": after.attacker_picks,
        "suppressed": after.suppressed,
    }


PROCEDURES = {"evasion_volley": _volley}
