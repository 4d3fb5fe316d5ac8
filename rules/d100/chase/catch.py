"""The one action that a pursuer takes on catching up."""

from enum import StrEnum

from rules.d100.actions.holds import take_hold
from rules.d100.attack.declaration import Attack, Mode
from rules.d100.attack.procedure import attack
from rules.d100.attack.to_hit import attack_trial
from rules.d100.character.conditions import Condition
from rules.d100.character.profile import Profile
from rules.d100.character.vehicle import Facing
from rules.d100.character.weapon import BARE_HANDS, Weapon
from rules.d100.checks.opposed import contest, winner
from rules.d100.checks.trial import Trial, best_trial, prepare, take_test
from rules.d100.effects.in_play import immunity
from rules.d100.harm.conditions import inflict
from rules.d100.ruleset import Ruleset
from rules.d100.vehicles.ramming import Ram, ram_home, ram_trial, why_cannot_ram
from rules.dice import D100
from rules.questions import Option, Procedure, choose, write
from rules.record import Record
from rules.story import Line, Term, Tone


class Move(StrEnum):
    CHARGE = "charge"
    TACKLE = "tackle"
    RAM = "ram"
    INTIMIDATE = "intimidate"
    SHOOT = "shoot"
    OTHER = "other"


class Catch(Record, frozen=True):
    rules: Ruleset
    pursuer: Profile
    quarry: Profile
    pursuers_vehicle: Profile | None = None  # which may be the pursuer itself
    quarrys_vehicle: Profile | None = None

    @property
    def ram(self) -> Ram | None:
        """From behind, if the pursuer has something to ram with."""
        vehicle = self.pursuers_vehicle
        if vehicle is None or why_cannot_ram(self.rules, vehicle):
            return None
        return Ram(self.rules, self.pursuer, vehicle, self.quarrys_vehicle or self.quarry, Facing.REAR)

    @property
    def counting(self) -> Ruleset:
        """For a tackle or a threat. A charge is an ordinary attack, and counts degrees as the line does."""
        return self.rules.as_dark_heresy_2


class Caught(Record, frozen=True):
    move: Move
    pursuer: Profile
    quarry: Profile
    surrendered: bool = False
    rammed: tuple[Profile, ...] = ()  # the rammer, and what it went for

    @property
    def comes_to_blows(self) -> bool:
        return self.move in {Move.CHARGE, Move.TACKLE, Move.RAM, Move.SHOOT} and self.quarry.targetable


def catch(setup: Catch) -> Procedure[Caught]:
    rules, pursuer, quarry = setup.counting, setup.pursuer, setup.quarry
    blades = [weapon for weapon in pursuer.weapons if weapon.melee] or [BARE_HANDS]
    tackle = best_trial(
        rules, pursuer, ("athletics", "ws"), [Term("tackle", setup.rules.numbers.chase_rush, "chase_endings")]
    )
    threat = prepare(rules, pursuer, "intimidate")
    closing = []
    if ram := setup.ram:
        closing = [Option(Move.RAM, "Ram", "from behind", D100, ram_trial(ram).sum)]
    elif not (setup.pursuers_vehicle or setup.quarrys_vehicle or quarry.ride):
        charge = attack_trial(_charge(setup, blades[0]))
        closing = [
            Option(Move.CHARGE, "Charge", "and knock them down", D100, charge.sum),
            Option(Move.TACKLE, "Tackle", "into a grapple", D100, tackle.sum),
        ]
    options = [
        *closing,
        Option(Move.INTIMIDATE, "Make them give up", "against Willpower", D100, threat.sum),
        Option(Move.SHOOT, "Shoot or throw", "at short range", closes=True),
        Option(Move.OTHER, "Something else", "as a note"),
    ]
    unarmed = all(weapon.melee for weapon in pursuer.arms)
    barred = {Move.SHOOT.value: f"{pursuer} has nothing to shoot or throw."} if unarmed else {}
    offered = (option for option in options if option.key not in barred)
    move = Move(
        (yield from choose("move", pursuer, f"{quarry} is 6 m away. What now?", *offered, barred=barred))
    )

    match move:
        case Move.CHARGE:
            name = yield from choose(
                "weapon",
                pursuer,
                "With what?",
                *(Option(each.name, each.name, each.damage) for each in blades),
            )
            blow = yield from attack(
                _charge(setup, next(each for each in blades if each.name == name)), alone=False
            )
            return Caught(move, blow.attacker, (yield from _knock_down(setup.rules, blow.target)))
        case Move.RAM:
            assert ram
            after = yield from ram_home(ram)
            pursuer = after.vehicle if pursuer.vehicle else after.driver
            quarry = quarry if quarry.ride else after.target
            return Caught(move, pursuer, quarry, rammed=(after.vehicle, after.target))
        case Move.TACKLE:
            return (yield from _tackle(setup, tackle))
        case Move.INTIMIDATE:
            threatened, defied = yield from contest(
                rules, (pursuer, threat), (quarry, prepare(rules, quarry, "wp"))
            )
            yields = winner(rules, threatened, defied) is threatened
            yield Line(f"{quarry} {'gives up' if yields else 'will not give up'}.", Tone.GRAVE)
            return Caught(move, threatened.who, defied.who, surrendered=yields)
        case Move.SHOOT:
            yield Line(f"{pursuer} lines up a shot at {quarry}.")
        case Move.OTHER:
            yield Line(f"{pursuer}: {(yield from write('note', pursuer, 'What do you do?'))}", Tone.NOTE)
    return Caught(move, pursuer, quarry)


def _charge(setup: Catch, weapon: Weapon) -> Attack:
    """It comes before any round of a fight, so it uses up nobody's attack or reaction."""
    return Attack(
        rules=setup.rules,
        attacker=setup.pursuer,
        weapon=weapon,
        target=setup.quarry,
        mode=Mode.CHARGE,
        modifier=setup.rules.numbers.chase_rush - setup.rules.numbers.charge,
        reason="out of a chase",
        keeps_secrets=True,
        round=0,
    )


def _tackle(setup: Catch, trial: Trial) -> Procedure[Caught]:
    result, pursuer = yield from take_test(
        setup.counting, setup.pursuer, trial, degree_matters=lambda _: False
    )
    quarry = yield from _knock_down(setup.rules, setup.quarry)
    if result.success and not immunity(setup.rules, quarry, Condition.GRAPPLED):
        yield Line(f"{pursuer} and {quarry} grapple on the ground.", Tone.GRAVE)
        pursuer, quarry = take_hold(pursuer.suffering(Condition.PRONE), quarry)
    return Caught(Move.TACKLE, pursuer, quarry)


def _knock_down(rules: Ruleset, quarry: Profile) -> Procedure[Profile]:
    """The quarry is prone even if the test fails."""
    if not quarry.targetable:
        return quarry
    return (yield from inflict(rules, quarry, Condition.PRONE, Line(f"{quarry} is knocked prone.", Tone.BAD)))
