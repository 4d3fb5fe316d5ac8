"""A PC's comrade, as Only War has them."""

from collections.abc import Iterator

from rules.d100.attack.damage_dice import throw_damage
from rules.d100.attack.declaration import Attack, Shot
from rules.d100.attack.hit import added_damage, penetration
from rules.d100.attack.spending import halves_taken
from rules.d100.character.body import Location, armour_at
from rules.d100.character.comrades import comrade_at_hand, comrade_of
from rules.d100.character.profile import ComradeState, Profile
from rules.d100.effects.effect import Trait
from rules.d100.effects.in_play import hits_several
from rules.questions import Procedure, overrule, under
from rules.story import Line, Term, Tone

VOLLEY, TOUGHNESS_BONUS, KILLS_FROM = 5, 3, 10


class Comrade(Trait):
    """The soldier at a PC's side, whose name is in its brackets."""

    section, specialised, fills_the_turn = "own_comrades", True, True

    def idle(self, attack: Attack) -> bool:
        return not comrade_at_hand(attack.target)

    def offer(self, attack: Attack) -> str:
        if attack.psychic or not (name := comrade_at_hand(attack.attacker)):
            return ""
        order = "into close quarters" if attack.weapon.melee else "to fire a volley"
        return f"Order {name} {order}, for a half action"

    def _ordered(self, attack: Attack) -> bool:
        return self.name in attack.using and bool(self.offer(attack))

    def warnings(self, attack: Attack) -> Iterator[str]:
        if self._ordered(attack) and halves_taken(attack.but(using=attack.using - {self.name})) > 1:
            yield "This attack is a full action, which leaves no half action for the order."

    def to_hit(self, attack: Attack) -> Iterator[Term]:
        if self._ordered(attack) and not attack.weapon.melee:
            yield Term("comrade's volley", VOLLEY, self.rule)
        elif self._ordered(attack) and attack.ganging_up < 2:
            yield Term("Ganging Up with a comrade", attack.rules.numbers.two_to_one, self.rule)

    def shields(self, shot: Shot, hits: int) -> Procedure[tuple[int, Profile]]:
        attack, who, roll = shot.attack, shot.attack.target, shot.result.roll
        both = hits_several(attack)
        if not (hits and comrade_at_hand(who) and (both or (roll and roll % 11 == 0))):
            return hits, who
        why = "is caught in it too" if both else f"takes a hit meant for {who}, as the roll was a double"
        yield Line(f"{comrade_of(who)} {why}.", Tone.BAD)
        return hits - (not both), (yield from under("comrade", _hit(shot, who)))


def _hit(shot: Shot, who: Profile) -> Procedure[Profile]:
    attack, name, state = shot.attack, comrade_of(who), ComradeState.DEAD
    if who.comrade_state is ComradeState.UNHURT:
        (dice,) = yield from throw_damage(shot, 1)
        added = attack.wielded.formula.modifier + sum([term.value for term in added_damage(shot)])
        armour = max(0, armour_at(attack.rules, who, Location.BODY) - penetration(shot))
        through = max(0, sum(dice.counts) + added - armour - TOUGHNESS_BONUS)
        text = f"{through} damage gets past the armour and Toughness of {name}."
        yield Line(text, dice=dice.thrown, audience=attack.attacker.onlookers)
        state = ComradeState.DEAD if through >= KILLS_FROM else ComradeState.WOUNDED
    states = tuple(ComradeState)
    state = states[
        (yield from overrule("comrade", f"The comrade of {who}", states.index(state), labels=states))
    ]
    yield Line(f"{name} is {state}.", Tone.GRAVE if state is ComradeState.DEAD else Tone.BAD)
    return who.but(comrade_state=state)
