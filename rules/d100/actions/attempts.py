"""A test with something said of each result, an opposed lift, a group's one roll, and a change with none."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.d100.actions.scene import RULE, Changed, Method, Scene, naming
from rules.d100.attack.to_hit import why_cannot_act
from rules.d100.character.bonuses import movement
from rules.d100.character.profile import Kind, Profile
from rules.d100.character.skills import training, with_counterparts
from rules.d100.checks.opposed import contest, winner
from rules.d100.checks.plain import disguise_bonus
from rules.d100.checks.trial import ALWAYS_FAILS, Result, Trial, best_trial, prepare, take_test
from rules.d100.harm.by_hand import fall
from rules.d100.harm.fate import face_death
from rules.questions import Procedure, together
from rules.record import Refused
from rules.story import Line, Term, Tone, first_allowed

Sequel = Callable[[Scene, Profile, Result], Procedure[Profile]]


def check_able(*people: Profile) -> None:
    for who in people:
        if reason := why_cannot_act(who):
            raise Refused(reason)


def strength_help(scene: Scene) -> Term:
    numbers, helpers = scene.rules.numbers, len(scene.helpers)
    return Term(
        "helpers", numbers.first_helper + numbers.further_helper * (helpers - 1) if helpers else 0, RULE
    )


def _trial(scene: Scene, tests: tuple[str, ...], difficulty: int = 0) -> Trial:
    check_able(scene.actor, *scene.helpers)
    terms = [Term("difficulty", difficulty + scene.difficulty, RULE), strength_help(scene)]
    return best_trial(scene.rules, scene.actor, tests, [*terms, *scene.adjustments(scene.rules)])


def _helped(scene: Scene) -> Iterator[Line]:
    return naming(scene.helpers, lambda names: f"Helped by {names}.", scene.actor)


def _said(scene: Scene, sentence: str, tone: Tone) -> Line:
    """What follows a semicolon is in metres of movement, which only those who know the sheet may read."""
    who, move = scene.actor, movement(scene.rules, scene.actor)
    public, _, distances = sentence.partition("; ")
    slowed = {"slow_half": move.half / 2, "slow_full": move.full / 2}
    told = Line(f"{who} {public}.", tone, audience=who.witnesses)
    if not distances:
        return told
    exact = f"{who} {public}: {distances.format(**move.besides(), **slowed)}."
    return first_allowed(Line(exact, tone, audience=who.confidants), told)


@dataclass(frozen=True)
class Attempt(Method):
    """The best of `tests`. `passed` and `failed` finish a sentence that starts with the actor's name."""

    tests: tuple[str, ...]
    difficulty: str  # the name of the campaign's number, if it has one
    passed: str
    failed: str
    check: Callable[[Scene], None] | None = None
    sequel: Sequel | None = None
    degree_matters: Callable[[Result], bool] = lambda _: False

    def trial(self, scene: Scene) -> Trial:
        if self.check:
            self.check(scene)
        return _trial(
            scene, self.tests, getattr(scene.rules.numbers, self.difficulty) if self.difficulty else 0
        )

    def play(self, scene: Scene) -> Changed:
        yield from _helped(scene)
        yield from scene.note_degrees()
        who = yield from scene.paid_for(scene.rules, scene.actor)
        result, who = yield from take_test(
            scene.counting, who, self.trial(scene), degree_matters=self.degree_matters
        )
        yield _said(scene, *((self.passed, Tone.GOOD) if result.success else (self.failed, Tone.BAD)))
        return [(yield from self.sequel(scene, who, result)) if self.sequel else who]


@dataclass(frozen=True)
class Declared(Method):
    """No test: it is said, and any `change` is made to the actor and their group."""

    has_test = False

    said: str
    change: Callable[[Profile], Profile] | None = None

    def trial(self, scene: Scene) -> None:
        if self.change is None:
            check_able(scene.actor)
        self._changed(scene)

    def play(self, scene: Scene) -> Changed:
        for who in (scene.actor, *scene.group):
            yield _said(scene.but(actor=who), self.said, Tone.PLAIN)
        return self._changed(scene)

    def _changed(self, scene: Scene) -> list[Profile]:
        return [self.change(who) for who in (scene.actor, *scene.group)] if self.change else []


class Lift(Method):
    """Strength against Strength. The lifter must win."""

    def trial(self, scene: Scene) -> Trial:
        if scene.in_combat:
            raise Refused("In combat, someone who resists must be grappled. This is for outside a fight.")
        if scene.other.id in {who.id for who in (scene.actor, *scene.helpers)}:
            raise Refused(f"{scene.other} cannot both lift and be lifted.")
        if not scene.other.can_act:
            raise Refused(f"{scene.other} cannot resist: just carry them.")
        return _trial(scene, ("Strength",))

    def play(self, scene: Scene) -> Changed:
        yield from _helped(scene)
        yield from scene.note_degrees()
        rules, other = scene.counting, scene.other
        who = yield from scene.paid_for(rules, scene.actor)
        lifting, resisting = yield from contest(
            rules, (who, self.trial(scene)), (other, prepare(rules, other, "Strength"))
        )
        audience = other.witnesses if who.hidden else None
        if winner(rules, lifting, resisting) is lifting:
            yield Line(f"{who} lifts {other}.", Tone.GOOD, audience=audience)
        else:
            yield Line(f"{who} cannot lift {other}.", Tone.BAD, audience=audience)
        return [lifting.who, resisting.who]


def check_door(scene: Scene) -> None:
    if not scene.hinged:
        raise Refused("Only a hinged door can be kicked in. Try the lock.")
    if scene.door_armour >= scene.rules.numbers.strong_door:
        raise Refused(
            f"A door of {scene.door_armour} AP is too strong to kick in: "
            f"it must have under {scene.rules.numbers.strong_door}. Try the lock."
        )


def fall_on_100(scene: Scene, who: Profile, result: Result) -> Procedure[Profile]:
    if result.success or result.roll != ALWAYS_FAILS:
        return who
    yield Line(f"{who} loses hold of the line.", Tone.GRAVE, audience=who.witnesses)
    return (yield from face_death(scene.rules, (yield from fall(scene.rules, who, scene.metres))))


def wear_disguise(scene: Scene, who: Profile, result: Result) -> Procedure[Profile]:
    """A new disguise takes the place of the old, even if it fails."""
    if not result.success:
        return who.but(disguise=0)
    worth = disguise_bonus(scene.rules.numbers, result.degrees)
    yield Line(f"{worth:+} to Charm and Deceive, until it is dropped.", Tone.NOTE, audience=who.onlookers)
    return who.but(disguise=worth)


GROUP_RULE = "group_rolls"
PER_ASSISTANT, MOST_ASSISTANTS = 10, 2


@dataclass(frozen=True)
class GroupRoll(Method):
    """Among NPCs the best rolls, unless an Elite or Master leads. In any other group the actor does."""

    skill: str
    pcs_may_share: bool = False

    def trial(self, scene: Scene) -> Trial:
        if not (scene.group or scene.alone):
            raise Refused("Pick who else is in the group.")
        for who in scene.alone:
            if who in scene.group:
                raise Refused(f"{who} cannot both go with the group and roll alone.")
        if not self.pcs_may_share and all(who.is_pc for who in (scene.actor, *scene.group)):
            raise Refused(f"PCs each roll their own {self.skill}, unless there is an NPC in the group.")
        roller = self._roller(scene)
        check_able(roller, *scene.alone)
        if scene.fate_bonus and roller != scene.actor:
            raise Refused(f"{roller} rolls for this group, so {scene.actor} cannot add to the roll.")
        terms = [self._assistance(scene), *scene.adjustments(scene.rules)]
        return self._prepared(scene, roller, *terms)

    def play(self, scene: Scene) -> Changed:
        roller = self._roller(scene)
        covered = [who for who in (scene.actor, *scene.group) if who != roller]
        yield from scene.note_degrees()
        roller = yield from scene.paid_for(scene.rules, roller)
        shared = scene.but(fate_bonus=False).adjustments(scene.rules)
        rolls = [(roller, self.trial(scene), covered)]
        rolls += [(who, self._prepared(scene, who, *shared), []) for who in scene.alone]
        return (yield from together((f"by{each[0].id}", _roll_for(scene, *each)) for each in rolls))

    def _prepared(self, scene: Scene, who: Profile, *terms: Term) -> Trial:
        return best_trial(
            scene.rules, who, [self.skill], [Term("difficulty", scene.difficulty, GROUP_RULE), *terms]
        )

    def _roller(self, scene: Scene) -> Profile:
        everyone = (scene.actor, *scene.group)
        if any(who.is_pc for who in everyone):
            return scene.actor
        if scene.leads:
            if scene.actor.kind is Kind.TROOP:
                raise Refused(f"Only an Elite or a Master can lead the roll, and {scene.actor} is a Troop.")
            return scene.actor
        return max(everyone, key=lambda who: (who.can_act, self._prepared(scene, who).sum.total))

    def _assistance(self, scene: Scene) -> Term:
        """Trained PCs assist a PC who leads them."""
        able = [who for who in scene.group if who.is_pc and who.can_act]
        trained = sum(
            any(training(who, skill) is not None for skill in with_counterparts(who, self.skill))
            for who in able
        )
        assistants = min(trained, MOST_ASSISTANTS) if self.pcs_may_share and scene.actor.is_pc else 0
        return Term("assistance", assistants * PER_ASSISTANT, GROUP_RULE)


def _roll_for(scene: Scene, roller: Profile, trial: Trial, covered: list[Profile]) -> Procedure[Profile]:
    result, roller = yield from take_test(scene.counting, roller, trial)
    word, tone = ("pass", Tone.GOOD) if result.success else ("failure", Tone.BAD)
    yield from naming(covered, lambda names: f"That {word} also stands for {names}.", roller, tone)
    return roller
