"""Shooting or striking a lock, and the mishap that follows a bad miss."""

from rules.d100.actions.hurts import BARE_HIT, suffer
from rules.d100.actions.scene import RULE, Changed, Method, Scene
from rules.d100.attack.damage_dice import roll_damage
from rules.d100.attack.declaration import Attack, Shot
from rules.d100.attack.hit import added_damage, protection
from rules.d100.attack.spending import jam_stands, spend
from rules.d100.attack.to_hit import attack_trial
from rules.d100.character.body import Location, first_location
from rules.d100.character.profile import Profile
from rules.d100.checks.trial import Trial, take_test
from rules.d100.ruleset import Ruleset
from rules.dice import Dice
from rules.questions import THE_GM, Option, Procedure, roll, tick
from rules.story import GM_ONLY, Line, Term, Tone


class _AtLock(Attack, frozen=True, kw_only=True):
    def adjustments(self, rules: Ruleset) -> list[Term]:
        return [Term("a lock", rules.numbers.at_a_lock, RULE), *super().adjustments(rules)]


class BreakLock(Method):
    def trial(self, scene: Scene) -> Trial:
        return attack_trial(_declared(scene))

    def play(self, scene: Scene) -> Changed:
        attack, seen = _declared(scene), scene.actor.witnesses
        weapon = attack.wielded
        yield from scene.note_degrees()
        who = yield from scene.paid_for(scene.rules, scene.actor)
        result, who = yield from take_test(
            scene.counting, who, self.trial(scene), "attack", degree_matters=lambda _: False
        )
        if result.jammed:
            result = result.but(jammed=(yield from jam_stands(attack)))
        _, who = yield from spend(Shot(attack, result), who)
        if result.success:
            yield Line(f"{who} breaks the lock with the {weapon.name}.", Tone.GOOD, audience=seen)
            return [who]
        yield Line("The lock holds.", Tone.BAD, audience=seen)
        if result.jammed:  # nothing was fired, so nothing ricochets
            yield Line(f"The {weapon.name} jams, and must be cleared.", audience=seen)
        if result.jammed or result.degrees < scene.rules.numbers.mishap_from:
            return [who]

        yield Line("The blow rebounds!" if weapon.melee else "A ricochet!", Tone.GRAVE, audience=seen)
        victim = who if weapon.melee else (yield from _someone_in_the_room(scene, who))
        at = Location.HEAD if weapon.melee else first_location(result.roll)
        shot = Shot(attack.but(attacker=who, target=victim), BARE_HIT)
        (dice,) = yield from roll_damage(shot, 1)
        dealt = [
            Term("rolled", sum(dice.counts)),
            Term("weapon", weapon.formula.modifier),
            *added_damage(shot),
        ]
        stopped = protection(shot, victim, at)
        _, victim = yield from suffer(scene, victim, at, weapon.type, dealt, stopped, dice.thrown)
        return [victim] if victim.id == who.id else [who, victim]


def _declared(scene: Scene) -> Attack:
    return _AtLock(
        rules=scene.counting,
        attacker=scene.actor,
        weapon=scene.actor.weapon(scene.weapon),
        target=Profile(name="The lock"),
        mode=scene.mode,
        aim=scene.aim,
        band=scene.band,
        modifier=scene.modifier,
        reason=scene.reason,
        fate_bonus=scene.fate_bonus,
    )


def _someone_in_the_room(scene: Scene, shooter: Profile) -> Procedure[Profile]:
    """The GM says who is there and throws the die, since even its size would give the hidden away."""
    near = {who.id: who for who in scene.bystanders if who.targetable}
    if not near:
        return shooter
    options = (Option(key, who.name) for key, who in near.items())
    ticked = yield from tick("room", THE_GM, f"Who is in the room with {shooter}?", *options)
    room = [shooter, *(near[key] for key in ticked)]
    if not ticked:
        return shooter
    faces = ", ".join(f"{face} {who}" for face, who in enumerate(room, 1))
    yield Line(f"In the room: {faces}.", Tone.NOTE, audience=GM_ONLY)
    thrown = yield from roll("ricochet", THE_GM, "Who the ricochet hits", Dice(1, len(room)))
    yield Line(f"The die shows {thrown.total}.", Tone.NOTE, audience=GM_ONLY)
    return room[thrown.total - 1]
