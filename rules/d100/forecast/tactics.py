"""What a combatant does with a turn, by a rule of thumb: where to go, whom to attack, and with what.

The forecast plays every turn by it, and Play their turn proposes one.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import combinations
from math import ceil, hypot

from rules.d100.actions.half_actions import FULL, HALF
from rules.d100.actions.moving import Pace
from rules.d100.attack.area import SHORTEST_CHARGE, area_of, is_in
from rules.d100.attack.damage_dice import damage_pool
from rules.d100.attack.declaration import (
    Aim,
    Attack,
    Band,
    Circumstance,
    Mode,
    Shot,
    blows_of,
    holding,
    is_trained,
    modes_of,
    two_weapons_like,
)
from rules.d100.attack.hit import added_damage, protection
from rules.d100.attack.spending import halves_taken
from rules.d100.attack.squad import may_help, most_helpers
from rules.d100.attack.to_hit import attack_trial, hits_scored
from rules.d100.board.aiming import HELPING_METRES, engaged_with, in_reach
from rules.d100.board.layout import ADJACENT, arm_length
from rules.d100.character.body import Location
from rules.d100.character.bonuses import Movement, movement
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Profile
from rules.d100.character.uses import HALF_ACTIONS
from rules.d100.character.vehicle import Shelter
from rules.d100.character.weapon import BARE_HANDS, Weapon, WeaponClass
from rules.d100.checks.trial import judge
from rules.d100.effects.in_play import hits_several, needs_test, sprays
from rules.d100.forecast.scene import Gap, Scene
from rules.d100.forecast.turn import Chore, Intent, Way
from rules.d100.harm.fate import Aftermath
from rules.odds.sampling import WHAT_IS_FREE, Choices
from rules.questions import YES
from rules.record import Record, Refused

CHOICES: Choices = {"aftermath": Aftermath.LEFT_FOR_DEAD.value, WHAT_IS_FREE: YES}
"""Fate is burned to live, and never spent. Whatever else is offered is taken, such as a Counter Attack."""

_HINDERED = frozenset({Condition.SNARED, Condition.PINNED, Condition.PRONE})
_PLAIN_MODES = (Mode.SINGLE, Mode.SEMI, Mode.FULL, Mode.CHARGE)
_TALENTED_MODES = (Mode.SWIFT, Mode.LIGHTNING)
_GOOD_TO_POOR = (0.125, 0.375, 0.625, 0.875)  # passing rolls, as parts of the number needed
_TURNS_AHEAD = 2  # of melee, that a run is weighed against
_ABOARD = "aboard "  # before an id: in a vehicle they fight otherwise than on foot
_FURY = 0.1  # what a hit that cannot wound is still worth


Held = tuple[str, ...]
Menu = list[tuple[float, Way]]
"""Ways to spend a turn, with roughly the wounds that each is worth, best first."""


class Orders(Record, frozen=True):
    """What the GM has settled. The tactics fill in the rest."""

    target: str = ""
    held: Held = ()
    mode: Mode | None = None
    stays: bool = False

    def allow(self, way: Way) -> bool:
        """One who cannot yet attack as ordered closes in."""
        as_ordered = not way.held or (self.held in ((), way.held) and self.mode in (None, way.mode))
        return as_ordered and not (self.stays and way.moves)


class Tactics:
    """Worked out from how everyone starts, so that no fight depends on those played before it."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.rules = scene, scene.played_by
        self._kind = {key: key for key in scene.at_their_best}
        self._kind |= {who.id: kind[0].id for kind in scene.kinds for who in kind}
        self._others_alike = {kind[0].id: len(kind) - 1 for kind in scene.kinds}
        self._best = scene.at_their_best | {
            _ABOARD + who.id: scene.at_their_best[who.id].but(
                aboard=who.aboard, ride=who.ride.but(motion=None)
            )
            for who in (*scene.cast, *scene.opening.values())
            if who.ride
        }
        # Each is asked the same few questions in every fight.
        self._menu, self._ways = cache(self._work_out_menu), cache(self._work_out_ways)
        self._speed, self._attacks = cache(self._work_out_speed), cache(self._work_out_attacks)

    def _kind_of(self, who: Profile) -> str:
        return _ABOARD + who.id if who.ride else self._kind[who.id]

    def attacks_of(self, who: Profile) -> list[tuple[Held, Mode]]:
        return self._attacks(self._kind_of(who))

    def intent(
        self,
        who: Profile,
        foes: Collection[Profile],
        friends: Collection[Profile],
        squad: Sequence[Profile],
        this_round: int,
        attacked: Mapping[str, int],
        luck: Callable[[], float] = lambda: 0,
        orders: Orders | None = None,
    ) -> Intent:
        """`squad` may help, and `attacked` counts this round's attacks on each foe."""
        if who.conditions and Condition.SNARED in who.conditions:
            return Intent(who.id, chore=Chore.UNSNARE)
        if who.ride:
            orders = (orders or Orders()).but(stays=True)
        foes = [each for each in foes if not (each.ride and each.ride.shelter is Shelter.ENCLOSED)] or foes
        gaps = {each.id: _apart(who, each) for each in foes}
        by_gap, close = sorted(foes, key=lambda each: gaps[each.id]), self.scene.longest_reach
        nearest, halves = by_gap[0], self._halves_left(who, this_round)
        touching = gaps[nearest.id] <= close and [
            each
            for each in engaged_with(who, [each for each in by_gap if gaps[each.id] <= close])
            if not each.helpless
        ]

        def against(target: Profile) -> Intent:
            menu = self._menu_for(who, target, gaps[target.id], halves, engaged=bool(touching))
            allowed: Iterable[tuple[float, Way]] = menu
            if orders:
                allowed = (each for each in menu if orders.allow(each[1]))
            if not (orders and orders.held):
                allowed = (
                    each
                    for each in allowed
                    if not (each[1].spreads and self._endangers(friends, who, target, each[1]))
                )
            return _first_possible(who, target, allowed, this_round)

        if orders and (ordered := [each for each in foes if each.id == orders.target]):
            intent = against(target := ordered[0])
        else:
            within = touching or by_gap
            if not touching and self._is_for_melee(who, nearest, gaps[nearest.id], halves):
                charge = max(self._speed(self._kind_of(who)).charge, gaps[nearest.id] + ADJACENT)
                within = [each for each in by_gap if gaps[each.id] <= charge]
            intent = against(target := self._by_policy(who, within, attacked, luck))
            if not intent.way.held and target is not nearest:
                intent = against(target := nearest)
        if squad and intent.way.held and not intent.chore:
            return intent.but(helpers=self._helpers(who, target, intent.way, squad, halves, this_round))
        return intent

    def _by_policy(
        self, who: Profile, foes: list[Profile], attacked: Mapping[str, int], luck: Callable[[], float]
    ) -> Profile:
        """Among equals, by lot."""
        if len(foes) == 1:
            return foes[0]
        if self.scene.policy.focuses(who):
            scores = [each.wounds_left - each.critical for each in foes]
        else:
            scores = [attacked.get(each.id, 0) for each in foes]
        least = min(scores)
        equals = [each for each, score in zip(foes, scores, strict=True) if score == least]
        return equals[int(luck() * len(equals))]

    def _endangers(self, friends: Iterable[Profile], who: Profile, target: Profile, way: Way) -> bool:
        area = area_of(way.declared(self.rules, who, target))
        return area is not None and any(is_in(area, each) for each in friends)

    def _is_for_melee(self, who: Profile, foe: Profile, metres: float, halves: int) -> bool:
        menu = self._menu_for(who, foe, metres, halves, engaged=False)
        return bool(who.position and menu) and not menu[0][1].shoots

    def _halves_left(self, who: Profile, this_round: int) -> int:
        numbers, spent = self.rules.numbers, who.used(HALF_ACTIONS, this_round)
        if not who.conditions:
            return numbers.turn_halves - spent
        halves = numbers.pinned_halves if Condition.PINNED in who.conditions else numbers.turn_halves
        return halves - spent - HALF * (Condition.PRONE in who.conditions)

    def _helpers(
        self, who: Profile, target: Profile, way: Way, squad: Sequence[Profile], halves: int, this_round: int
    ) -> tuple[str, ...]:
        """Those nearby who are free to, and in melee can get there as the leader does."""
        room, helpers = most_helpers(self.rules, who), list[str]()
        for each in squad:
            if len(helpers) >= room:
                break
            free = (
                not each.ride
                and _HINDERED.isdisjoint(each.conditions)
                and self._halves_left(each, this_round) >= halves
            )
            near = free and _apart(who, each) <= HELPING_METRES and may_help(self.rules, each, who)
            if near and (way.shoots or self._can_reach(each, target, way)):
                helpers.append(each.id)
        return tuple(helpers)

    def _can_reach(self, who: Profile, target: Profile, way: Way) -> bool:
        speed = self._speed(self._kind_of(who))
        metres = speed.charge - ADJACENT if way.mode is Mode.CHARGE else speed.half if way.moves else 0
        return _apart(who, target) - arm_length(who, target) <= metres or in_reach(who, target)

    def _menu_for(self, who: Profile, target: Profile, metres: float, halves: int, *, engaged: bool) -> Menu:
        one, other = self._kind_of(who), self._kind_of(target)
        if not (who.position and target.position):
            return self._standing_still(one, other, self.scene.gap_between(who, target), halves)
        beside = metres <= self.scene.longest_reach and in_reach(who, target)
        to_go = 0 if beside else max(1, ceil(metres - arm_length(who, target)))
        return self._menu(one, other, ceil(metres), to_go, halves, engaged, bool(who.cover))

    def _standing_still(self, one: str, other: str, gap: Gap, halves: int) -> Menu:
        """With no board, a blow is for point blank, or for whoever has nothing else."""
        shots, blows = self._shots(one, other, gap), self._ways(one, other, None, False)
        menu = shots + (blows if gap.band is Band.POINT_BLANK or not shots else [])
        return _best_first([each for each in menu if each[1].halves <= halves])

    def _work_out_menu(
        self, one: str, other: str, metres: int, to_go: int, halves: int, engaged: bool, sheltered: bool
    ) -> Menu:
        """Nobody leaves a melee, or leaves cover only to shoot from closer."""
        speed, blows = self._speed(one), self._ways(one, other, None, False)
        menu = self._shots(one, other, Gap(distance=metres), engaged=engaged)
        menu += [each for each in blows if not to_go and each[1].mode is not Mode.CHARGE]
        menu = [each for each in menu if each[1].halves <= halves]
        if engaged or not to_go or halves < HALF:
            return _best_first(menu)

        if not sheltered and (closer := metres - speed.half) >= SHORTEST_CHARGE:
            shots = self._shots(one, other, Gap(distance=closer))
            menu += [(worth, way.but(pace=Pace.HALF)) for worth, way in shots if way.halves < halves]
        in_time = Menu()
        for worth, way in blows:
            if way.mode is Mode.CHARGE:
                if halves >= way.halves and SHORTEST_CHARGE <= to_go + ADJACENT <= speed.charge:
                    in_time.append((worth, way))
            elif way.halves < halves and to_go <= speed.half:
                in_time.append((worth, way.but(pace=Pace.HALF)))
        return _best_first(menu + (in_time or [_closing_in(speed, blows, metres, to_go, halves)]))

    def _shots(self, one: str, other: str, gap: Gap, *, engaged: bool = False) -> Menu:
        who, menu = self._best[one], Menu()
        for weapon in who.arms:
            sketch = holding(self.rules, who, weapon).but(band=gap.band, distance=gap.distance)
            if not (weapon.melee or (sprays(sketch) and 0 < sketch.range < (gap.distance or 0))):
                with suppress(Refused):  # too far
                    ways = self._ways(one, other, sketch.range_band, engaged)
                    menu += [each for each in ways if each[1].held[0] == weapon.name]
        return menu

    def _work_out_ways(self, one: str, other: str, band: Band | None, engaged: bool) -> Menu:
        """Their shots at that range, or with none their blows. A mook counts on the help of its like."""
        attacker, target, menu = self._best[one], self._best[other], Menu()
        helpers = (attacker,) * min(self._others_alike.get(one, 0), most_helpers(self.rules, attacker))
        for held, mode in self._attacks(one):
            if attacker.weapon(held[0]).melee != (band is None):
                continue
            attack = Way(held, mode).declared(self.rules, attacker, target, helpers=helpers)
            attack = attack.but(band=band or Band.NORMAL)
            if engaged:
                attack = attack.but(circumstances=frozenset({Circumstance.ENGAGED}))
            with suppress(Refused):  # none left, or not while engaged
                worth, halves = sum(map(_promise, blows_of(attack))), halves_taken(attack)
                way = Way(held, mode, halves=halves, shoots=band is not None, spreads=hits_several(attack))
                menu.append((worth, way))
                if halves <= HALF and needs_test(attack) and not attacker.horde:
                    worth = sum(map(_promise, blows_of(attack.but(aim=Aim.HALF))))
                    menu.append((worth, way.but(aim=Aim.HALF, halves=FULL)))
        return _best_first(menu)

    def favourites(self, attacker: Profile, target: Profile) -> Iterator[Attack]:
        """From where they start, unaimed and best first, as if any blow could reach."""
        one, other, gap = (
            self._kind_of(attacker),
            self._kind_of(target),
            self.scene.gap_between(attacker, target),
        )
        for _, way in _best_first(self._shots(one, other, gap) + self._ways(one, other, None, False)):
            if way.aim is Aim.NONE and way.mode is not Mode.CHARGE:
                yield way.declared(self.rules, attacker, target).but(band=gap.band, distance=gap.distance)

    def _work_out_speed(self, one: str) -> Movement:
        return movement(self.rules, self._best[one])

    def _work_out_attacks(self, one: str) -> list[tuple[Held, Mode]]:
        who, found = self._best[one], []
        for held in self._ways_to_arm(who):
            modes = [mode for mode in modes_of(held[0]) if mode in _PLAIN_MODES]
            if held[0].melee:
                modes += [mode for mode in _TALENTED_MODES if is_trained(self.rules, who, mode)]
            found += [(tuple(each.name for each in held), mode) for mode in modes]
        return found

    def _ways_to_arm(self, who: Profile) -> list[tuple[Weapon, ...]]:
        """Each weapon alone, and each pair of pistols and melee weapons that they are trained for."""
        light = (each for each in who.weapons if each.melee or each.category is WeaponClass.PISTOL)
        trained = (each for each in light if is_trained(self.rules, who, two_weapons_like(each)))
        pairs = (sorted(pair, key=lambda each: not each.melee) for pair in combinations(trained, 2))
        return [
            *((each,) for each in who.arms if not (who.vehicle and each is BARE_HANDS)),
            *map(tuple, pairs),
        ]


def _closing_in(speed: Movement, blows: Menu, metres: int, to_go: int, halves: int) -> tuple[float, Way]:
    """It is worth their best blow, less for each turn on the way. It ends a charge short."""
    short = speed.charge - ADJACENT
    stop = metres - to_go + short - ADJACENT if to_go > short >= SHORTEST_CHARGE else 0
    pace = Pace.HALF if halves < FULL else Pace.FULL if to_go - short < speed.full else Pace.RUN
    turns = max(1, ceil((to_go - short) / max(1, speed.run)))
    return blows[0][0] * _TURNS_AHEAD / (_TURNS_AHEAD + turns) if blows else 0, Way(pace=pace, stop=stop)


def _apart(one: Profile, other: Profile) -> float:
    here, there = one.position, other.position
    return round(hypot(here.x - there.x, here.y - there.y), 1) if here and there else 0


def _best_first(menu: Menu) -> Menu:
    """Among equals, one that needs no move."""
    return sorted(menu, key=lambda each: (-each[0], each[1].moves))


def _first_possible(
    who: Profile, target: Profile, menu: Iterable[tuple[float, Way]], this_round: int
) -> Intent:
    """A weapon is reloaded or cleared, unless another that is ready is half as good."""
    chore, to_beat, arms = Intent(who.id, target.id), -1.0, who.arms
    for worth, way in menu:
        if worth <= to_beat:
            break
        weapons = [each for each in arms if each.name in way.held]
        if len(weapons) < len(way.held):
            continue  # a mount has been shot away
        idle = [each for each in weapons if each.jammed or each.ammo == 0 or this_round <= each.recharges_in]
        if not idle:
            return Intent(who.id, target.id, way)
        if not chore.chore and (idle[0].jammed or (idle[0].clip and idle[0].ammo == 0)):
            needs = Chore.CLEAR_JAM if idle[0].jammed else Chore.RELOAD
            chore, to_beat = Intent(who.id, target.id, Way((idle[0].name,)), needs), worth / 2
    return chore


def _promise(attack: Attack) -> float:
    """Roughly the wounds of one blow: the chance, times the hits, times what a hit to the body does."""
    trial = attack_trial(attack)
    needed = min(100, max(1, trial.sum.total))
    shots = [
        Shot(attack, judge(attack.rules, attack.attacker, trial, 1 + int(needed * part)))
        for part in _GOOD_TO_POOR
    ]
    hits = sum(map(hits_scored, shots)) / len(shots) * needed / 100
    shot, formula = shots[1], attack.wielded.formula
    terms = (*added_damage(shot), *protection(shot, attack.target, Location.BODY))
    pool, added = damage_pool(shot), formula.modifier + sum(term.value for term in terms)
    a_hit = _FURY + _through(pool.kept + pool.d10s + pool.calm_d10s, formula.dice.sides, added)
    return hits * a_hit if needs_test(attack) else a_hit


@lru_cache(maxsize=1024)
def _through(dice: int, sides: int, added: int) -> float:
    """As if the dice all showed the same face."""
    return sum(max(0, dice * face + added) for face in range(1, sides + 1)) / sides
