"""One roll of Awareness or Stealth for several people."""

from dataclasses import dataclass

from rules.d100.actions.attempts import check_able
from rules.d100.actions.scene import Changed, Method, Scene, naming
from rules.d100.character.profile import Kind, Profile
from rules.d100.character.skills import training, with_counterparts
from rules.d100.checks.trial import Trial, best_trial, take_test
from rules.questions import Procedure, together
from rules.record import Refused
from rules.story import Term, Tone

RULE = "group_rolls"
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
            scene.rules, who, [self.skill], [Term("difficulty", scene.difficulty, RULE), *terms]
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
        return Term("assistance", assistants * PER_ASSISTANT, RULE)


def _roll_for(scene: Scene, roller: Profile, trial: Trial, covered: list[Profile]) -> Procedure[Profile]:
    result, roller = yield from take_test(scene.counting, roller, trial)
    word, tone = ("pass", Tone.GOOD) if result.success else ("failure", Tone.BAD)
    yield from naming(covered, lambda names: f"That {word} also stands for {names}.", roller, tone)
    return roller
