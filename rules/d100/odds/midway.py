"""An attack that is waiting for a choice, and what each option would lead to."""

from collections.abc import Mapping
from functools import partial

from rules.d100.attack.damage_dice import damage_pool, dice_a_hit
from rules.d100.attack.declaration import Attack, Shot, blows_of
from rules.d100.attack.procedure import attack
from rules.d100.attack.reaction import NO_REACTION, hits_avoided, likeliest, reactions
from rules.d100.attack.squad import Salvo
from rules.d100.attack.striking import strike
from rules.d100.attack.to_hit import attack_trial, sure_hit
from rules.d100.character.profile import Profile, Reacts
from rules.d100.character.skills import characteristic_for, characteristic_named
from rules.d100.character.uses import HALF_ACTIONS
from rules.d100.checks.trial import Check, Result, Trial
from rules.d100.effects.effect import Effect
from rules.d100.odds.attack import attack_odds, seen_in
from rules.d100.odds.trial import ways_to_end, ways_to_roll
from rules.d100.odds.unrevealed import at_a_dummy
from rules.odds.answer import Odds
from rules.odds.distribution import tally
from rules.odds.sampling import WHAT_IS_FREE, Choices, Sampler, onward_odds
from rules.questions import YES, Answer, Choice, Roll, Ruling
from rules.replay import Asked, run, stored
from rules.story import Sum

DAMAGE_QUESTIONS = ("damage", "extra_damage", "swap_die", "fury")


def likely_choices(declared: Attack) -> Choices:
    """What hints assume: the target reacts as best it can, what is free is taken, and no Fate is spent."""
    trials = reactions(declared)
    return {"react": likeliest(trials) if trials else NO_REACTION, "swap_die": YES, WHAT_IS_FREE: YES}


class Midway:
    def __init__(self, setup: Salvo, answers: Mapping[str, Answer], waiting: Asked) -> None:
        """Finds the attack that `waiting` is part of, with its target as earlier ones have left it."""
        ours = (each for each in setup.attacks if waiting.name.startswith(_scope(each)))
        asking = max(ours, key=lambda each: len(_scope(each)))
        target = asking.target
        for each in setup.attacks[: setup.attacks.index(asking)]:
            if each.target.id == target.id:
                target = run(attack(each.on(target)), stored(_within(each, answers))).outcome.target
        self.declared, self.answers = asking.on(target), _within(asking, answers)
        self.asked = waiting.but(name=waiting.name.removeprefix(_scope(asking)))
        self.kind = waiting.question.kind
        self._branch = self.asked.name.removesuffix(self.kind)  # of someone who is caught in it

        self._history: list[Asked] = []
        given = stored(self.answers)

        def noting(asked: Asked) -> Answer | None:
            self._history.append(asked)
            return given(asked)

        run(attack(self.declared), noting)

    @property
    def is_about_the_target(self) -> bool:
        return not self._branch

    @property
    def blow(self) -> Attack:
        """The one being struck."""
        return blows_of(self.declared)[: max(1, len(self._blows_begun()))][-1]

    def _blows_begun(self) -> list[bool]:
        """Whether each had a test. One that needs none begins with its hits."""
        tested, passed = [], False
        for each in self._history:
            if each.name == "ruling.attack.result":
                tested += [] if each.question.prompt.endswith(", re-rolled") else [True]
                passed = bool(self._value(each))
            elif each.name == "ruling.hits":
                tested += [] if passed else [False]
                passed = False
        return tested

    def result(self, option: str) -> Result:
        """Of the attack test, if that option is picked."""
        if not any(self._blows_begun()[-1:]):
            return sure_hit(self.blow)
        return self._result("attack", "extra_degree", option)

    def sum_rolled_against(self) -> Sum:
        """By the test that Fate is being offered for."""
        name = self.asked.name.removesuffix("reroll").removesuffix("extra_degree").removesuffix("_")
        question = self._last(name or "attack").question
        assert isinstance(question, Roll) and question.sum
        return question.sum

    def wounds(self, option: str, sampler: Sampler) -> Odds:
        """To the target, by the end of the attack."""
        declared, choices = self.declared.but(caught=()), likely_choices(self.declared)
        one_test = len(blows_of(declared)) == 1 and len(self._blows_begun()) <= 1
        as_declared = not (declared.effects.at(Effect.before_attack) or "ruling.hits#1" in self.answers)
        if one_test and as_declared:
            if (self.kind, option) == ("reroll", YES):
                return attack_odds(declared.but(attacker=_steadied(declared)), choices, sampler)
            if self.kind in ("react", "reaction_reroll"):
                skill = self._reaction(option)
                declared = declared.but(target=declared.target.but(reacts=Reacts.ASK))
                choices = {**choices, "react": skill}
            if self.kind in ("extra_degree", "react", "reaction_reroll"):
                return attack_odds(declared, choices, sampler, given=self.result(option))
        answers = self.answers | {self.asked.key: Answer(option)}
        see = partial(seen_in, declared)
        return onward_odds(lambda: attack(self.declared), answers, choices, see, sampler)

    def damage_rolled(self, option: str, sampler: Sampler) -> Odds:
        """By this blow, once its damage dice are thrown. Nothing of the target comes into it."""
        shot = Shot(at_a_dummy(self.blow), self.result(option))
        thrown, pool = self._last("damage"), damage_pool(shot)
        assert isinstance(thrown.question, Roll)
        hits = thrown.question.dice.count // dice_a_hit(pool, thrown.question.dice.sides)
        since = self._history[self._history.index(thrown) :]
        given = self.answers | {self.asked.key: Answer(option)}
        return onward_odds(
            lambda: strike(shot, attack_trial(shot.attack), hits),
            {f"{each.name}#1": given[each.key] for each in since if each.name in DAMAGE_QUESTIONS},
            {},
            lambda struck: (sum(hit.damage for hit in struck[0].hits), {}),
            sampler,
        )

    def hits_landing(self, option: str) -> Odds:
        """Past a reaction. Of the attacker, only the hits scored come into it."""
        hits, rules = self._value(self._last("ruling.hits")), self.declared.rules
        assert isinstance(hits, int)
        if self.kind == "reaction_extra_degree":
            ends = [(self._result("reaction", self.kind, option), 1.0)]
        elif (skill := self._reaction(option)) == NO_REACTION:
            return Odds(tuple(tally([(hits, 1.0)])))
        else:
            who, trial = self._defender, self._reaction_trial(skill, option)
            first = self.kind == "react"  # a second roll stands
            ways = ways_to_end(rules, who, trial, {}) if first else ways_to_roll(rules, who, trial)
            ends = [(result, chance) for result, _, chance in ways]
        left = ((hits - hits_avoided(rules.numbers, result, hits), chance) for result, chance in ends)
        return Odds(tuple(tally(left)))

    @property
    def _defender(self) -> Profile:
        caught = (who for who in self.declared.caught if self._branch == f"caught.{who.id}.")
        return next(caught, self.declared.target)

    def _reaction(self, option: str) -> str:
        """The skill that would now be rolled."""
        if self.kind == "react":
            return option
        return self._last(f"{self._branch}reaction").question.prompt.lower() if option == YES else NO_REACTION

    def _reaction_trial(self, skill: str, option: str) -> Trial:
        question, rules, who = self.asked.question, self.declared.rules, self._defender
        assert isinstance(question, Choice)
        shown = next(each.sum for each in question.options if each.key == option) or self.sum_rolled_against()
        characteristic = characteristic_named(skill) or characteristic_for(rules, who, skill)
        check = Check(rules, who, skill, characteristic, ("reaction",), self.blow.at(who))
        return Trial(skill, characteristic, shown, check=check)

    def _result(self, test: str, extra_degree: str, option: str) -> Result:
        branch = self._branch if test == "reaction" else ""
        roll = self._last(branch + test)
        assert isinstance(roll.question, Roll) and roll.question.sum
        passed = self._value(self._last(f"{branch}ruling.{test}.result"))
        degrees = self._value(self._last(f"{branch}ruling.{test}.degrees"))
        assert isinstance(degrees, int)
        offers = [
            each for each in self._history[self._history.index(roll) :] if each.name == branch + extra_degree
        ]
        bought = any((self._value(each) or option) == YES for each in offers)
        face = roll.question.read(self.answers[roll.key]).total
        return Result(roll.question.sum.total, face, bool(passed), degrees + bought)

    def _last(self, name: str) -> Asked:
        return next(each for each in reversed(self._history) if each.name == name)

    def _value(self, asked: Asked) -> object:
        if answer := self.answers.get(asked.key):
            return answer.value
        return asked.question.value if isinstance(asked.question, Ruling) else None


def _steadied(declared: Attack) -> Profile:
    """The attacker, with any test to act at all behind them."""
    return declared.attacker.using(HALF_ACTIONS, declared.round)


def _scope(each: Attack) -> str:
    return f"by{each.attacker.id}."


def _within(each: Attack, answers: Mapping[str, Answer]) -> dict[str, Answer]:
    scope = _scope(each)
    return {key.removeprefix(scope): answer for key, answer in answers.items() if key.startswith(scope)}
