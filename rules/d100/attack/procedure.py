"""An attack from start to finish."""

from collections.abc import Iterator, Sequence

from rules.d100.attack.damage_dice import damage_pool, roll_damage
from rules.d100.attack.declaration import Attack, Mode, Shot
from rules.d100.attack.fury import Fury, confirm_fury, pick_fury, weapon_modifier
from rules.d100.attack.hit import Hit, added_damage, land, penetration
from rules.d100.attack.reaction import react
from rules.d100.attack.to_hit import attack_trial, hits_scored, rounds_fired
from rules.d100.body import Location, body_picture, first_location, locations
from rules.d100.burning_fate import face_death
from rules.d100.comrades import has_loader, reminders
from rules.d100.harm import toll
from rules.d100.profile import Profile
from rules.d100.qualities import left_to_the_gm
from rules.d100.testing import Result, Trial, take_test
from rules.d100.weapon import Weapon
from rules.questions import Procedure, overrule
from rules.record import Record
from rules.story import GM_ONLY, Line, Sum, Term, Tone, counted, first_allowed

_LOCATIONS = tuple(Location)
_LOCATION_LABELS = tuple(location.label for location in Location)


class AttackOutcome(Record, frozen=True):
    result: Result
    hits: tuple[Hit, ...]
    weapon: Weapon
    attacker: Profile
    target: Profile
    helpers: tuple[Profile, ...]


def attack(declared: Attack, *, alone: bool = True) -> Procedure[AttackOutcome]:
    """`alone` is false when other attacks share the action, so that a miss does not end it."""
    rules, trial = declared.rules, attack_trial(declared)
    yield from _announce(declared, alone=alone)

    def degree_matters(passed: Result) -> bool:
        better = passed.but(degrees=passed.degrees + 1)
        return _earned(Shot(declared, better)) != _earned(Shot(declared, passed))

    attacker = yield from declared.paid_for(rules, declared.attacker)
    result, attacker = yield from take_test(
        rules, attacker, trial, "attack", degree_matters=degree_matters, last_step=alone
    )
    shot, target = Shot(declared, result), declared.target
    hits: list[Hit] = []
    if result.success:
        scored = yield from overrule("hits", f"Hits on {target}", hits_scored(shot), most=40)
        yield Line(f"{counted(scored, 'hit')}.", audience=declared.witnesses)
        hits, target = yield from harm_with(declared, result, scored, trial)
    else:
        miss = Line("A miss.", audience=declared.witnesses)
        jam = Line(f"The {declared.weapon.name} jams, and must be cleared.", audience=attacker.witnesses)
        yield first_allowed(jam, miss) if result.jammed else miss

    weapon = _after_firing(declared, result)
    return AttackOutcome(
        result,
        tuple(hits),
        weapon,
        attacker.holding(weapon).but(attacked_in=declared.round),
        target,
        tuple(helper.but(attacked_in=declared.round) for helper in declared.helpers),
    )


def harm_with(
    attack: Attack, result: Result, hits: int, trial: Trial | None = None
) -> Procedure[tuple[list[Hit], Profile]]:
    """The reaction, the damage and its end, for hits that any test has scored.

    `trial` is repeated to confirm Fury. Without one, that is a roll against the result's target number.
    """
    target = attack.target
    if hits:
        hits, target = yield from react(attack, hits)
    if not hits:
        return [], target
    trial = trial or Trial("", attack.characteristic, Sum.of(Term("the same test", result.target_number)))
    return (yield from _strike(Shot(attack, result), trial, target, hits))


def _earned(shot: Shot) -> tuple[int, int, int]:
    """What degrees buy: hits, damage dice and Pen."""
    return hits_scored(shot), damage_pool(shot).kept, penetration(shot)


def _announce(attack: Attack, *, alone: bool) -> Iterator[Line]:
    """A lone attack's title says who attacks whom. One of several must say so itself."""
    parties = f"{attack.attacker} attacks {attack.target}"
    manner = f"{attack.weapon.name}, {attack.mode.label}"

    def told(helpers: Sequence[Profile]) -> str:
        helped = f", helped by {', '.join(map(str, helpers))}" if helpers else ""
        return f"{manner}{helped}." if alone else f"{parties} ({manner}){helped}."

    seen = [who for who in attack.helpers if not who.hidden]
    in_full = [Line(told(attack.helpers), audience=GM_ONLY)] if len(seen) < len(attack.helpers) else []
    bare = [] if alone else [Line(f"{parties}.", audience=attack.target.witnesses)]
    yield first_allowed(*in_full, Line(told(seen), audience=attack.attacker.witnesses), *bare)
    for who in (attack.attacker, attack.target):
        if notes := reminders(who):
            yield Line(f"Comrades of {who} bring: {'; '.join(notes)}.", Tone.NOTE, audience=who.confidants)
    for who in (attack.attacker, *attack.helpers):
        if 0 < attack.round == who.attacked_in:
            yield Line(f"{who} has already attacked this round.", Tone.NOTE, audience=who.confidants)


def _strike(shot: Shot, trial: Trial, before: Profile, count: int) -> Procedure[tuple[list[Hit], Profile]]:
    attack = shot.attack
    aimed_at = attack.called_at if attack.mode is Mode.CALLED else first_location(shot.result.roll)
    first = yield from overrule(
        "location", f"First hit on {before}", _LOCATIONS.index(aimed_at), labels=_LOCATION_LABELS
    )
    places = locations(_LOCATIONS[first], count)

    all_dice = yield from roll_damage(shot, count)
    fury = None
    if any(dice.furious for dice in all_dice):
        fury = yield from pick_fury(shot, natural_ten=any(dice.natural_ten for dice in all_dice))
    added = [(yield from weapon_modifier(shot, fury)), *added_damage(shot)]

    hits, target = [], before
    for place, dice in zip(places, all_dice, strict=True):
        righteous, extra = dice.furious and fury is Fury.RIGHTEOUS, 0
        if righteous and attack.rules.numbers.fury_is_confirmed:
            extra = yield from confirm_fury(attack, trial)
            righteous = extra > 0
        terms = [Term(attack.rules.numbers.fury_name, extra, "righteous_fury"), *added]
        hit, target = yield from land(shot, target, place, dice, terms, fury=righteous)
        hits.append(hit)

    if unhandled := left_to_the_gm(attack.weapon):
        yield Line(f"Left to the GM: {', '.join(unhandled)}.", Tone.NOTE, audience=attack.attacker.confidants)
    yield _drawn(toll(before, target), target, places)
    return hits, (yield from face_death(attack.rules, target))


def _drawn(line: Line, target: Profile, places: list[Location]) -> Line:
    """Put a picture of the hits beside a line. Only the target's confidants see armour on it."""
    bare = body_picture(target, places, armour=False)
    return first_allowed(
        line.but(picture=body_picture(target, places), audience=target.confidants),
        line.but(picture=bare, otherwise=line.otherwise and line.otherwise.but(picture=bare)),
    )


def _after_firing(attack: Attack, result: Result) -> Weapon:
    weapon = attack.weapon
    if result.jammed:
        return weapon.but(jammed=True)
    if weapon.ammo is None or has_loader(attack.attacker):
        return weapon
    return weapon.but(ammo=weapon.ammo - rounds_fired(attack))
