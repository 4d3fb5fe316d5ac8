"""Ready-made actions that talents allow: disarming, backing down, and going into a Frenzy and out of it."""

from rules.d100.actions.attempts import check_able
from rules.d100.actions.scene import Changed, Method, Scene
from rules.d100.attack.declaration import holding
from rules.d100.character.profile import Characteristic, Profile
from rules.d100.character.weapon import Weapon
from rules.d100.checks.opposed import contest, winner
from rules.d100.checks.trial import Trial, prepare, take_test
from rules.d100.effects.registry import split_name
from rules.d100.effects.traits.attacks import Natural
from rules.d100.ruleset import Ruleset
from rules.questions import Option, choose
from rules.record import Refused
from rules.story import Line, Term, Tone

FRENZIED = "Frenzied"
EACH_FAILED_TRY = 10
TAKEN_FROM = 3  # degrees


def _droppable(rules: Ruleset, who: Profile) -> tuple[Weapon, ...]:
    return tuple(each for each in who.weapons if not holding(rules, who, each).effects.find(Natural))


class DisarmFoe(Method):
    """Whoever loses says which weapon was in hand, so that their sheet stays their own."""

    def trial(self, scene: Scene) -> Trial:
        check_able(scene.actor)
        if scene.other.id == scene.actor.id or not scene.other.targetable:
            raise Refused("Pick someone else, who is still in the fight.")
        return prepare(scene.rules, scene.actor, Characteristic.WS, scene.adjustments(scene.rules))

    def play(self, scene: Scene) -> Changed:
        rules, other = scene.rules, scene.other
        audience = other.witnesses if scene.actor.hidden else None
        who = yield from scene.paid_for(rules, scene.actor)
        if other.can_act and not other.helpless:
            holding_on = prepare(rules, other, Characteristic.WS)
            mine, theirs = yield from contest(rules, (who, self.trial(scene)), (other, holding_on))
            won, result, who, other = winner(rules, mine, theirs) is mine, mine.result, mine.who, theirs.who
        else:
            result, who = yield from take_test(rules, who, self.trial(scene))
            won = result.success
        if not (won and (held := _droppable(rules, other))):
            yield Line(f"{who} cannot disarm {other}.", Tone.BAD, audience=audience)
            return [who, other]
        options = (Option(each.name, each.name) for each in held)
        lost = other.weapon((yield from choose("disarmed", other, f"What was {other} holding?", *options)))
        if result.degrees < TAKEN_FROM:
            yield Line(f"{other} drops the {lost.name}, and must pick it up.", Tone.GOOD, audience=audience)
            return [who, other]
        yield Line(f"{who} takes the {lost.name} from {other}.", Tone.GOOD, audience=audience)
        left = tuple(each for each in other.weapons if each is not lost)
        return [who.but(weapons=(*who.weapons, _named_apart(lost, who))), other.but(weapons=left)]


def _named_apart(weapon: Weapon, owner: Profile) -> Weapon:
    """A sheet tells its weapons apart by name."""
    taken = {each.name for each in owner.weapons}
    names = (weapon.name, *(f"{weapon.name[:70]} {number + 2}" for number in range(len(taken))))
    return weapon.but(name=next(name for name in names if name not in taken))


class BackDown(Method):
    def trial(self, scene: Scene) -> Trial:
        check_able(scene.actor)
        adjusted = scene.adjustments(scene.rules)
        return prepare(scene.rules, scene.actor, Characteristic.WP, adjusted, purposes=("retreat",))

    def play(self, scene: Scene) -> Changed:
        who = yield from scene.paid_for(scene.rules, scene.actor)
        result, who = yield from take_test(
            scene.rules, who, self.trial(scene), degree_matters=lambda _: False
        )
        told = f"{who} may leave the fight." if result.success else f"{who} will not leave the fight."
        yield Line(told, Tone.GOOD if result.success else Tone.BAD, audience=who.witnesses)
        return [who]


def _frenzy_of(who: Profile) -> str:
    """The condition as it is written, with the tries to end it that have failed as its rating."""
    return next((each for each in who.own_conditions if split_name(each)[0] == FRENZIED), "")


def enrage(who: Profile) -> Profile:
    check_able(who)
    if _frenzy_of(who):
        raise Refused(f"{who} is already Frenzied.")
    return who.but(own_conditions=who.own_conditions | {FRENZIED: 0})


class CalmDown(Method):
    def trial(self, scene: Scene) -> Trial:
        if not (frenzy := _frenzy_of(scene.actor)):
            raise Refused(f"{scene.actor} is not Frenzied.")
        tries = Term("earlier tries", EACH_FAILED_TRY * (split_name(frenzy)[1] or 0), "condition_frenzied")
        return prepare(scene.rules, scene.actor, Characteristic.WP, [tries, *scene.adjustments(scene.rules)])

    def play(self, scene: Scene) -> Changed:
        frenzy, who = _frenzy_of(scene.actor), (yield from scene.paid_for(scene.rules, scene.actor))
        if scene.in_combat:
            yield Line("A Frenzy lasts until the fighting is over.", Tone.NOTE, audience=who.confidants)
        result, who = yield from take_test(
            scene.rules, who, self.trial(scene), degree_matters=lambda _: False
        )
        left = {name: rounds for name, rounds in who.own_conditions.items() if name != frenzy}
        if result.success:
            yield Line(f"{who} calms down.", Tone.GOOD, audience=who.witnesses)
        else:
            yield Line(f"{who} is still Frenzied.", Tone.BAD, audience=who.witnesses)
            left[f"{FRENZIED} ({(split_name(frenzy)[1] or 0) + 1})"] = 0
        return [who.but(own_conditions=left)]
