"""A forecast is worked out a little at a time. The page carries the work so far, signed."""

import hashlib
import time
from collections.abc import Callable
from functools import lru_cache
from random import Random

import msgspec
from django.core import signing

from rules.d100.forecast.bout import Bout, Totals, play_round
from rules.d100.forecast.grid import Threat, pairings, threat
from rules.d100.forecast.scene import Scene
from rules.d100.forecast.tactics import Tactics
from rules.odds.sampling import Sampler
from rules.record import Record

BATCH_SECONDS = 0.2
GRID_SHARE = 0.6  # of a batch, until the grid is full
OVERRUN = 1.25  # a fight may finish a little late, which saves carrying it
RUNS_A_CELL = 400  # where an attack's odds have to be sampled
_SALT = "forecast"


class Order(Record, frozen=True):
    """All that the figures depend on."""

    scene: Scene
    seed: int
    fights: int

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self, order="deterministic")).hexdigest()


class Work(Record, frozen=True):
    fingerprint: str
    threats: tuple[Threat, ...] = ()
    totals: Totals = Totals()
    bout: Bout = Bout()  # the fight that the last batch ended in the middle of

    def signed(self) -> str:
        return signing.Signer(salt=_SALT).sign_object(msgspec.to_builtins(self), compress=True)

    def finishes(self, order: Order) -> bool:
        return self.totals.fights == order.fights and len(self.threats) == len(pairings(order.scene))


def carried(signed: str, fingerprint: str) -> Work | None:
    """The work so far, if it is ours and of this very order."""
    try:
        work = msgspec.convert(signing.Signer(salt=_SALT).unsign_object(signed), Work, str_keys=True)
    except (signing.BadSignature, msgspec.ValidationError):
        return None
    return work if work.fingerprint == fingerprint else None


def advance(order: Order, work: Work) -> Work:
    """One batch: at least a cell of the grid and a round of a fight, and more while there is time."""
    began, tactics = time.perf_counter(), _tactics(msgspec.json.encode(order.scene, order="deterministic"))

    def spent() -> float:
        """1 is all of it."""
        return (time.perf_counter() - began) / BATCH_SECONDS

    threats = list(work.threats)
    for attacker, target in pairings(order.scene)[len(threats) :]:
        sampler = Sampler(_luck(order.seed, "grid", len(threats)), RUNS_A_CELL)
        threats.append(threat(tactics, attacker, target, sampler))
        if spent() > GRID_SHARE:
            break
    totals, bout = work.totals, work.bout
    while totals.fights < order.fights:
        bout = play_round(tactics, bout, _luck(order.seed, totals.fights, bout.rounds))
        if verdict := bout.verdict:
            totals, bout = totals.counting(order.scene, bout, verdict), Bout()
        if spent() > (1 if verdict else OVERRUN):
            break
    return work.but(threats=tuple(threats), totals=totals, bout=bout)


@lru_cache(maxsize=4)
def _tactics(scene: bytes) -> Tactics:
    """Kept by the scene's content, so that the next batch need not work them out again."""
    return Tactics(msgspec.json.decode(scene, type=Scene))


def _luck(*seed: object) -> Callable[[], float]:
    """Each round of each fight has dice of its own, so it does not matter where a batch ends."""
    return Random(repr(seed)).random
