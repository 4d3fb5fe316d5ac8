"""The words that rules tests are written in.

    shot = fires(troop(bs=40), at=pc(armour=4)).rolling(attack=44, damage=7)
    assert shot.wounds == [3]

Unless a scene says otherwise the line is Dark Heresy 2 with no house rules, every characteristic is 30,
everyone has 10 Wounds and no armour, and the range is normal. A roll of 44 hits the body.
"""

from dataclasses import dataclass

import msgspec

from rules.cases.reading import Script
from rules.d100.attack.declaration import Attack
from rules.d100.attack.procedure import attack
from rules.d100.attack.to_hit import attack_trial
from rules.d100.character.profile import Profile
from rules.d100.character.weapon import Weapon
from rules.d100.checks.plain import PlainTest, plain_test
from rules.d100.editions import NEW_LINES, OLD_LINES
from rules.d100.ruleset import Ruleset
from rules.questions import Answer, Choice, How, Roll, Ruling
from rules.replay import Progress, run, stored

ALL_LINES = OLD_LINES + NEW_LINES


def game(line="dh2", *house_rules, **changes):
    return Ruleset.of(line, house_rules, changes)


DH2 = game()


def _someone(kind, name, armour=0, conditions=(), **sheet):
    """`armour` may be one number for everywhere, and `conditions` a list of those that have no end."""
    if isinstance(armour, int):
        armour = dict.fromkeys(("head", "body", "arms", "legs"), armour)
    if not isinstance(conditions, dict):
        conditions = dict.fromkeys(conditions, 0)
    sheet |= {"id": name.lower(), "name": name, "kind": kind, "armour": armour, "conditions": conditions}
    return msgspec.convert(sheet, Profile)


def pc(name="Vex", **sheet):
    """A PC's seat is their name in lower case."""
    return _someone("pc", name, **sheet)


def troop(name="Ganger", **sheet):
    return _someone("troop", name, **sheet)


def elite(name="Enforcer", **sheet):
    return _someone("elite", name, **sheet)


def master(name="Magus", **sheet):
    return _someone("master", name, **sheet)


def brute(**sheet):
    """Something to shoot at that will not fall over: TB 3 and 40 Wounds."""
    return elite("Brute", **{"wounds": 40} | sheet)


def mooks(count, **sheet):
    return [troop(f"Mook{number + 1}", **sheet) for number in range(count)]


def gun(damage="1d10+3", *qualities, **stats):
    autogun = {"name": "autogun", "range": 100, "rof": "S/3/10", "ammo": 30, "clip": 30}
    return msgspec.convert(autogun | {"damage": damage, "qualities": qualities} | stats, Weapon)


def blade(damage="1d10", *qualities, **stats):
    sword = {"name": "sword", "class": "melee", "type": "rending"}
    return msgspec.convert(sword | {"damage": damage, "qualities": qualities} | stats, Weapon)


@dataclass
class Scene:
    """A procedure that has been played to its end."""

    progress: Progress
    questions: list

    @property
    def outcome(self):
        return self.progress.outcome

    @property
    def asked(self):
        return [asked.name for asked in self.questions]

    @property
    def log(self):
        """What the GM reads."""
        return "\n".join(line.text for line in self.progress.lines)

    def question(self, name):
        return next(asked.question for asked in self.questions if asked.name == name)

    def lines_for(self, *seats):
        lines = (line.for_seats(frozenset(seats)) for line in self.progress.lines)
        return [line for line in lines if line]

    def log_for(self, *seats):
        return "\n".join(line.text for line in self.lines_for(*seats))


def play(procedure, keyed=None, /, **answers):
    """Answer as a case does, with dotted keys in `keyed`. An answer that nobody asks for fails the test."""
    answers |= keyed or {}
    script, questions, names = Script(answers), [], set()

    def source(asked):
        names.add(asked.name)
        if not isinstance(asked.question, Ruling):
            questions.append(asked)
        return script(asked)

    progress = run(procedure, source)
    assert set(answers) <= names, f"Nobody was asked for {set(answers) - names}."
    for name, given in answers.items():
        assert not isinstance(given, list) or script.used[name] >= len(given), f"Spare answers to {name}."
    return Scene(progress, questions)


def so_far(procedure, answers=None):
    """Run on stored answers, as a wizard does, as far as they go."""
    return run(procedure, stored(answers or {}))


def rolled(*faces):
    return Answer(faces, How.ROLLED)


def waiting_for(progress):
    return [(asked.key, asked.question.seat) for asked in progress.waiting]


class Tested(Scene):
    __test__ = False

    @property
    def result(self):
        return self.outcome[0]

    @property
    def character(self):
        return self.outcome[1]

    @property
    def verdict(self):
        return self.result.target_number, "pass" if self.result.success else "fail", self.result.degrees


def tries(who, test, *, roll, under=DH2, answers=None, **manner):
    setup = PlainTest(rules=under, character=who, test=test, **manner)
    return Tested(**vars(play(plain_test(setup), answers, test=roll)))


class Fought(Scene):
    """An attack. It has its outcome's `result`, `hits`, `weapon`, `attacker`, `target` and `helpers`."""

    def __getattr__(self, name):
        return getattr(self.progress.outcome, name)

    verdict = Tested.verdict

    @property
    def places(self):
        return [hit.location.part for hit in self.hits]

    @property
    def damage(self):
        return [hit.damage for hit in self.hits]

    @property
    def wounds(self):
        return [hit.wounds for hit in self.hits]


@dataclass
class Declared:
    attack: Attack

    @property
    def sum(self):
        return attack_trial(self.attack).sum

    @property
    def needs(self):
        return self.sum.total

    def rolling(self, keyed=None, /, **answers):
        return Fought(**vars(play(attack(self.attack), keyed, **answers)))

    def rolling_anything(self, random):
        """Any legal answers, for properties. Tens come up often, so that Fury does."""

        def face(sides):
            return random.choice([random.randint(1, sides), min(sides, 10)])

        def source(asked):
            match asked.question:
                case Roll(dice=dice):
                    return rolled(*(face(dice.sides) for _ in range(dice.count)))
                case Choice(options=options):
                    return Answer(random.choice(options).key)

        return Fought(run(attack(self.attack), source), [])


def fires(attacker, weapon=None, *, at=None, under=DH2, **manner):
    """Declare a shot: with an autogun (1d10+3, S/3/10, 100 m) at a brute, unless the scene says."""
    parts = {"rules": under, "attacker": attacker, "weapon": weapon or gun(), "target": at or brute()}
    return Declared(msgspec.convert(parts | manner, Attack))


def strikes(attacker, weapon=None, **manner):
    return fires(attacker, weapon or blade(), **manner)
