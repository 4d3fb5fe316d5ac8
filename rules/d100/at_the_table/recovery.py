"""Getting better: ending a condition, first aid and rest."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.d100.at_the_table.attempts import check_able
from rules.d100.at_the_table.scene import Changed, Method, Scene
from rules.d100.bonuses import bonus
from rules.d100.by_hand import Adjustment, What, adjust
from rules.d100.conditions import Condition
from rules.d100.harm import Health, heal, health
from rules.d100.lines import GameLine
from rules.d100.profile import Characteristic, Profile
from rules.d100.testing import Trial, best_trial, take_test
from rules.questions import overrule
from rules.record import Refused
from rules.story import Line, Sum, Term, Tone, both

FIRST_AID = "first_aid"


def _trial(scene: Scene, tests: tuple[str, ...], difficulty: int = 0) -> Trial:
    check_able(scene.actor)
    terms = [Term("difficulty", difficulty + scene.difficulty, "tests"), *scene.adjustments(scene.rules)]
    return best_trial(scene.rules, scene.actor, tests, terms)


def _patient(scene: Scene, actor: Profile) -> Profile:
    """Whoever was picked, or else the actor as they now are."""
    return scene.target if scene.target and scene.target.id != actor.id else actor


def _once_each(actor: Profile, patient: Profile) -> list[Profile]:
    return [patient] if patient.id == actor.id else [actor, patient]


@dataclass(frozen=True)
class Remedy(Method):
    """The best of `tests` ends a condition. `ended` and `lasts` finish a sentence about the sufferer."""

    condition: Condition
    tests: tuple[str, ...]
    ended: str
    lasts: str
    difficulty: Callable[[GameLine], int] = lambda _: 0

    def trial(self, scene: Scene) -> Trial:
        patient = _patient(scene, scene.actor)
        if self.condition not in patient.conditions:
            raise Refused(f"{patient} does not have that condition: {self.condition.label}.")
        return _trial(scene, self.tests, self.difficulty(scene.rules.numbers))

    def play(self, scene: Scene) -> Changed:
        who = yield from scene.paid_for(scene.rules, scene.actor)
        result, who = yield from take_test(
            scene.rules, who, self.trial(scene), degree_matters=lambda _: False
        )
        patient = _patient(scene, who)
        said, tone = (self.ended, Tone.GOOD) if result.success else (self.lasts, Tone.BAD)
        yield Line(f"{patient} {said}.", tone, audience=patient.witnesses)
        return _once_each(who, patient.free_of(self.condition) if result.success else patient)


def stand(who: Profile) -> Profile:
    check_able(who)
    if Condition.PRONE not in who.conditions:
        raise Refused(f"{who} is not prone.")
    return who.free_of(Condition.PRONE)


class FirstAid(Method):
    """Medicae heals the medic's Intelligence Bonus, plus the degrees."""

    def trial(self, scene: Scene) -> Trial:
        patient = _patient(scene, scene.actor)
        if (state := health(patient)) is Health.DEAD or (state is Health.UNHURT and not patient.critical):
            raise Refused(f"{patient} is {state}. Pick someone whom first aid can help.")
        return _trial(scene, ("Medicae",))

    def play(self, scene: Scene) -> Changed:
        rules = scene.rules
        who = yield from scene.paid_for(rules, scene.actor)
        result, who = yield from take_test(rules, who, self.trial(scene))
        patient = _patient(scene, who)
        if not result.success:
            yield Line(f"{patient} is no better.", Tone.BAD, audience=patient.witnesses)
            return [who]
        care = Sum.of(
            Term("IntB", bonus(rules, who, Characteristic.INT), FIRST_AID),
            Term("degrees", result.degrees * rules.numbers.first_aid_per_degree, FIRST_AID),
        )
        yield Line(f"First aid for {patient}.", sum=care, audience=both(who.confidants, patient.witnesses))
        wounds = yield from overrule("healed", f"Wounds that {patient} heals", care.total)
        return _once_each(who, (yield from heal(patient, wounds)))


class Rest(Method):
    """Everyone who rests gets back what the GM says."""

    has_test = False

    def trial(self, scene: Scene) -> None:
        if not (scene.healed or scene.rested):
            raise Refused("Say how many Wounds the rest heals, or how much Fatigue it removes.")
        if not self._resting(scene):
            raise Refused(f"{scene.actor} is dead.")

    def play(self, scene: Scene) -> Changed:
        rested = []
        for who in self._resting(scene):
            yield Line(f"{who} rests.", audience=who.witnesses)
            after = who
            if scene.healed and (who.critical or health(who) is not Health.UNHURT):
                after = yield from heal(after, scene.healed)
            if scene.rested and who.fatigue:
                after = yield from adjust(scene.rules, after, Adjustment(What.REST, scene.rested))
            rested.append(after)
        return rested

    def _resting(self, scene: Scene) -> list[Profile]:
        return [who for who in (scene.actor, *scene.group) if not who.dead]
