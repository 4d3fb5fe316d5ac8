"""Reading perks as players say them, saying them back, and telling one that could never apply."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import combinations

from rules.d100.character.conditions import DAZED, SENSELESS, Condition
from rules.d100.character.profile import Characteristic, Profile, plain
from rules.d100.character.skills import always_tested_with, in_any_line, skill_name
from rules.d100.effects.perk_clauses import (
    AT_RANGE,
    IN_MELEE,
    ONCE,
    PURPOSES,
    About,
    Clause,
    is_quality,
    is_such_a,
    shown,
    split_clauses,
)
from rules.record import Refused

LONGEST_PERK = 200
ALL_TESTS, ATTACKS = "all tests", "attacks"


class Does(StrEnum):
    """What a perk does, in the words that read it back."""

    TEST = "{amount} to {subject}"
    DEGREES = "{amount} to the degrees of passed {subject}"
    REROLL = "Re-roll failed {subject}"
    HIT = "{amount} to hit"
    DAMAGE = "{amount} to the damage of each hit"
    PEN = "{amount} to Pen"
    IGNORE = "No penalty to hit for {subject}"
    PIERCE = "Attacks ignore {subject}"
    QUALITY = "Attacks gain {subject}"
    BE_HIT = "{amount} to attacks on them"
    TAKEN = "{amount} to the damage that they take from each hit"
    REACTION = "{amount} {subject} each round"
    ARMOUR = "{amount} to armour {subject}"
    INITIATIVE = "{amount} to initiative"
    MOVEMENT = "{amount} to the metres of a half move"
    IMMUNE = "Immune to {subject}"


_TESTS = {Does.TEST, Does.DEGREES, Does.REROLL}
_ATTACKING = {Does.HIT, Does.DAMAGE, Does.PEN, Does.IGNORE, Does.PIERCE, Does.QUALITY}
_ATTACKED = {Does.BE_HIT, Does.TAKEN, Does.REACTION}
_TESTS_TO_HIT = {ALL_TESTS, ATTACKS, Characteristic.WS, Characteristic.BS}


@dataclass(frozen=True)
class Amount:
    """A number, or that many times a bonus or the psy rating."""

    times: int = 1
    of: Characteristic | str = ""
    halved: bool = False

    def __str__(self) -> str:
        sign = "+" if self.times >= 0 else "\N{MINUS SIGN}"
        if not self.of:
            return f"{sign}{abs(self.times)}"
        name = f"{self.of.label} Bonus" if isinstance(self.of, Characteristic) else self.of
        if self.halved:
            return f"{sign}half their {name} (rounded up)"
        return f"{sign}{f'{abs(self.times)} times ' * (abs(self.times) > 1)}their {name}"


@dataclass(frozen=True)
class Perk:
    does: Does
    subject: str = ""  # a test, a penalty, a harm, a quality or a part of the body
    named: str = ""  # the subject in words
    amount: Amount = Amount()
    when: tuple[Clause, ...] = ()

    def __str__(self) -> str:
        said = self.does.format(amount=self.amount, subject=self.named or self.subject)
        words = [each.words for each in self.when]
        if self.reacts:
            words = [
                f"when attacked {each.words}" if each.about is About.ATTACK else each.words
                for each in self.when
            ]
        return " ".join([said, *words]) + "."

    @property
    def reacts(self) -> bool:
        """Whether the attack that its clauses speak of is one on them."""
        return self.does in _ATTACKED or (self.does in _TESTS and self.subject in {"dodge", "parry"})

    @property
    def attacks(self) -> bool:
        return self.does in _ATTACKING or (self.does in _TESTS and self.subject in _TESTS_TO_HIT)


_CHARACTERISTICS = {plain(name): each for each in Characteristic for name in (each.value, each.label)}
_CHARACTERISTICS |= {"str": Characteristic.S, "agi": Characteristic.AG, "will": Characteristic.WP}
_BONUS = "|".join(f"{each.label.lower()}|{each.value}" for each in Characteristic)
_AMOUNT = (
    r"(?P<sign>[+-]) ?(?:(?P<half>half|1/2) (?:of )?|(?P<times>\d) ?(?:x|times) )?(?:your |their |the )?"
    rf"(?:(?P<number>\d{{1,2}})(?![\dd]\d?)%?|(?P<psy>pr|psy rating)\b"
    rf"|(?P<bonus>{_BONUS}|a|str|agi)(?: bonus|b)\b)"
    r"(?P<halved> ?/ ?2)?(?: bonus| penalty| modifier)?"
)
_SPELLINGS = {
    "[\N{MINUS SIGN}\N{EN DASH}]": "-",
    "[“”]": '"',
    "\N{VULGAR FRACTION ONE HALF} ?": "half ",
    r"\barmor": "armour",
    r"\bpenetration\b": "pen",
    r"\bre ?-?rolls?\b": "reroll",
    r"\b(?:vs\.?|versus)(?= )": "against",
    r"\bwhilst\b": "while",
    r"\b(?:when|while) (?:fighting|attacking) (?=with |in |at |against )": "",
    r"\bto-hit\b": "to hit",
    r"\bdmg\b": "damage",
    r"(?<=\d )ap\b": "armour",
    r" (?:on|to) (?:all|every) locations?": "",
    r"\b(?:with|wielding|using) (?:two|a pair of|both) (?=pistols|melee)": "with two weapons with ",
    r",? \(?(?:rounded|rounding) up\)?": "",
    r"\b(targets?|foes?|enemies) (?:in|behind) cover": r"covered \1",
}
_OPENINGS = {
    r"(?:you |they )?(?:can |may )?": "",
    r"(?:gain|get|has|have|suffer|take|deal|do|does|grant|give)s? (?:an? )?": "",
    r"(?:cannot|can't|can’t|never) be ": "immune to being ",
    r"(?:enemies|foes|attackers) (?:get|take|suffer|have|are at) (.+?) to hit(?: me| you| them)?": (
        r"\1 to be hit"
    ),
    r"(?:adds?|plus) \+?": "+",
    r"(?:subtracts?|minus) ": "-",
    r"(?:an? |one |1 )?(?:extra|additional|second|more) (?=dodge|parry|reaction)": "+1 ",
    r"(\d+) (?:extra|additional|more) ": r"+\1 ",
    r"(\d+) less damage": r"-\1 damage taken",
    r"reduces? (?:all )?(?:incoming damage|damage taken) by (\w+(?: bonus)?)": r"-\1 damage taken",
    r"half ": "+half ",
}
_NEXT = re.compile(
    r"(?:,? and|,| but|\.) (?=[+-] ?\w|(?:can |may )?(?:ignores?|reroll|immune|gains?|adds?|no penalty) )"
)
_SPECIALIST = re.compile("Lore|Operate|Navigat|Trade|Drive|Pilot|Ciphers|Performer|Tongue|Language|Tactics")
_LIST = re.compile(r",? (?:and|or|&) |, |/")
_NUMBERS = {
    "hit|attacks?|attack (?:roll|test)s?|hit rolls?": Does.HIT,
    "damage(?: rolls?| dealt)?": Does.DAMAGE,
    "pen|armour pen": Does.PEN,
    "be hit|being hit|(?:enemy|enemies'?|incoming) (?:attacks|to hit)|hit (?:me|you|them)": Does.BE_HIT,
    "damage (?:taken|received|suffered)|incoming damage": Does.TAKEN,
    "initiative(?: rolls?| tests?)?|init": Does.INITIATIVE,
    "(?:m |metres? |meters? )?(?:of |to )?(?:move|movement|speed)": Does.MOVEMENT,
}
PENALTIES = {  # by the labels of their terms
    "long(?: range)?": ("long range",),
    "extreme(?: range)?": ("extreme range",),
    "range": ("long range", "extreme range"),
    "called shots?": ("called shot",),
    "(?:using |fighting with )?two.weapons?(?: fighting)?|dual.wielding": ("two weapons",),
    "(?:shooting|firing) into (?:melee|combat)": ("shooting into melee",),
    "running(?: targets?)?|targets? running": ("target running",),
    "(?:target )?size|small targets?": ("size",),
    "(?:being )?prone": ("prone",),
    "(?:being )?pinned": ("Pinned",),
    "full.?auto": ("full auto",),
    "dark(?:ness)?": ("darkness",),
    "(?:using )?(?:your )?off.?hand": ("off hand",),
    "(?:being |firing )?unbraced|not bracing": ("unbraced",),
}
_HARMS = {
    "fear": ("Fear", "fear"),
    "pinning|suppression|being pinned": ("Pinning", "pinning"),
    "toxic|toxins?|poisons?": ("poison", "toxic"),
    "fatigue": ("Fatigue", "fatigue"),
    "stun|stunning|(?:being )?stunned": ("being stunned", Condition.STUNNED),
    "blood loss|bleeding": ("blood loss", Condition.BLOOD_LOSS),
    "(?:catching|being on|being set on) fire": ("catching fire", Condition.ON_FIRE),
    "blindness|(?:being )?blinded": ("being blinded", Condition.BLINDED),
    "knock.?down|being knocked (?:down|prone)": ("being knocked down", Condition.PRONE),
}


def _parts(text: str) -> Iterator[str]:
    text = " ".join(text.lower().split())
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    text = re.sub(r'"[^";]*"|\([^();]*\)', lambda held: held[0].replace(" ", "_"), text)
    for sentence in text.split(";"):
        lead = re.match(r" ?((?:in|at|on an?|when|while|if|with|against|once) [^,]+), (.+)", sentence)
        for part in _NEXT.split(lead[2] if lead else sentence):
            if part := part.strip(" ."):
                yield f"{part} {lead[1]}" if lead else part


def _read(part: str) -> list[Perk]:
    for pattern, opening in _OPENINGS.items():
        part = re.sub(f"^{pattern}", opening, part)
    part = re.sub(r"(?<=degree) of success|(?<=degrees) of success", "", part)
    part = re.sub(
        r"(?<=penalty) (?:from|at|when|with|on an?)\b|(?<=penalties) (?:from|at|when)\b", " for", part
    )
    part = re.sub(r"\b(immune|immunity) (?:from|against)\b", r"\1 to", part)
    part = re.sub(r"\b(?:in|at) (?:the )?(head|body|arms|legs)\b", r"on \1", part)
    if re.search(r"\b\d+ (?:round|turn)s?\b", part):
        raise Refused("A perk has no duration. Make it a condition in the library, which lasts for rounds.")
    head, when = split_clauses(part)
    return [replace(perk, when=(*perk.when, *when)) for perk in _heads(head)]


def _heads(head: str) -> Iterator[Perk]:
    if found := re.fullmatch(r"reroll (?:an? |any |all )?(?:failed |missed )?(.+)", head):
        yield from (_test(Does.REROLL, each) for each in _LIST.split(found[1]))
    elif found := re.fullmatch(r"(?:is |are )?(?:immune to|immunity to|unaffected by) (.+)", head):
        yield from map(_immunity, _LIST.split(found[1]))
    elif found := re.fullmatch(r"(?:attacks |shots )?(?:ignores?|no(?=.* penalt)) (.+)", head):
        names = re.sub(
            r"\b(?:the|all|any) |penalt(?:y|ies) (?:to hit )?(?:for|of) | penalt(?:y|ies)", "", found[1]
        )
        yield from (perk for each in _LIST.split(names) for perk in _ignoring(each))
    elif (
        found := re.fullmatch(rf"{_AMOUNT} (?:extra |more |additional )?(?:to |on |for )?(?P<what>.+)", head)
    ) or (found := re.fullmatch(rf"(?:to )?(?P<what>.+?):? {_AMOUNT}", head)):
        yield from _added(found)
    else:
        yield from _qualities(head)


def _qualities(head: str) -> Iterator[Perk]:
    found = re.fullmatch(
        r"(?:(melee |ranged )?(?:attack|weapon)s? (?:gain|have|count as) )?(?:the )?(.+)", head
    )
    names = _LIST.split(found[2].removesuffix(" quality")) if found else []
    if not (found and all(map(is_quality, names))):
        dice = " A perk adds no dice: put those in the weapon’s damage." * bool(re.search(r"\dd\d", head))
        raise Refused(
            f"“{shown(head)[:40]}” is not a modifier.{dice} Write it like +10 to Dodge, +2 damage in melee, "
            "ignore long range, or re-roll failed Fear tests."
        )
    yield from (Perk(Does.QUALITY, shown(name).title(), when=_reach(found[1])) for name in names)


def _reach(word: str | None) -> tuple[Clause, ...]:
    return () if not word else (IN_MELEE,) if word.strip() == "melee" else (AT_RANGE,)


def _added(found: re.Match[str]) -> Iterator[Perk]:
    bonus = found["bonus"] and _CHARACTERISTICS.get(plain(found["bonus"]), Characteristic.AG)
    times = int(found["sign"] + (found["number"] or found["times"] or "1"))
    amount = Amount(
        times, bonus or ("psy rating" if found["psy"] else ""), bool(found["half"] or found["halved"])
    )
    if (found["number"] and (amount.halved or found["times"])) or (amount.halved and found["times"]):
        raise Refused("Write an amount like +2, +Strength Bonus, +half BS Bonus or +2x PR.")
    what, does = found["what"], Does.TEST
    if degrees := re.fullmatch(r"(?:degrees?|dos) (?:on|to|for) (?:successful |passed )?(.+)", what):
        what, does = degrees[1], Does.DEGREES
    what = re.sub(r"(,| and) (?:the )?(?=head|body|arms|legs)", r"\1 armour on ", what)
    for each in _LIST.split(what):
        each = re.sub("^(?:to|on) ", "", each)
        yield replace((does is Does.TEST and _number(each)) or _test(does, each), amount=amount)


def _number(what: str) -> Perk | None:
    found = re.fullmatch(r"(dodge|parr|reaction)(?:y|ies|s)?( (?:a|per|each|every) (?:round|turn))?", what)
    if found and (found[2] or found[1] == "reaction"):
        name = found[1].replace("parr", "parry")
        named = name if name == "reaction" else f"reaction, only to {name.title()},"
        return Perk(Does.REACTION, name, named)
    places = "(head|body|arms|legs)"
    if found := re.fullmatch(
        rf"(?:{places} )?(?:armour(?: points?)?)(?: (?:to|on) (?:the )?{places})?", what
    ):
        place = found[1] or found[2] or ""
        return Perk(Does.ARMOUR, place.removesuffix("s"), f"on the {place}" if place else "everywhere")
    for pattern, does in _NUMBERS.items():
        if found := re.fullmatch(f"(?:all )?(melee |ranged )?(?:{pattern})", what):
            return Perk(does, when=_reach(found[1]))
    return None


def _test(does: Does, written: str) -> Perk:
    name = re.sub(r"(?:^| )(?:test|roll|check)s?$", "", written)
    if name in {"", "all", "every", "any", "everything"}:
        return Perk(does, ALL_TESTS, "tests" if does is not Does.TEST else ALL_TESTS)
    name = name.removeprefix("all ").removesuffix("-based")
    if found := re.fullmatch(r"(melee |ranged )?(?:attacks?|misses|(?:to )?hit|(shots?))", name):
        return Perk(does, ATTACKS, when=_reach(found[1] or found[2]))
    for pattern, purpose in PURPOSES.items():
        if re.fullmatch(f"(?:resist(?:ing)? )?(?:{pattern})", name):
            return Perk(does, ALL_TESTS, "tests", when=(purpose,))
    if characteristic := _CHARACTERISTICS.get(plain(name)):
        return Perk(does, characteristic, f"tests of {characteristic.label} or its skills")
    name = {"dodges": "dodge", "parries": "parry"}.get(name, name)
    if in_any_line(name) or name.startswith('"'):
        return Perk(does, plain(name), f"{skill_name(shown(name))} tests")
    if does is not Does.TEST:
        raise Refused(f"“{shown(written)[:40]}” is not a test. Name a characteristic, a skill or attacks.")
    raise Refused(
        f"“{shown(written)[:40]}” is not a characteristic, a skill, or one of: all tests, hit, damage, Pen, "
        'be hit, damage taken, armour, initiative, movement. Put a skill of your own in "quotes".'
    )


def _ignoring(name: str) -> list[Perk]:
    if name in {"cover", "armour"}:
        return [Perk(Does.PIERCE, name)]
    for pattern, labels in PENALTIES.items():
        if re.fullmatch(pattern, name):
            return [Perk(Does.IGNORE, label) for label in labels]
    if name in {"fear", "pinning"}:
        return [_immunity(name)]
    known = ", ".join(dict.fromkeys(label for labels in PENALTIES.values() for label in labels))
    raise Refused(f"The site applies no “{shown(name)[:40]}” to ignore. It knows: cover, armour, {known}.")


def _immunity(name: str) -> Perk:
    for pattern, (named, harm) in _HARMS.items():
        if re.fullmatch(pattern, name):
            return Perk(Does.IMMUNE, harm, named)
    known = ", ".join(named for named, _ in _HARMS.values())
    raise Refused(f"The site inflicts no “{shown(name)[:40]}” to be immune to. It knows: {known}.")


@lru_cache(maxsize=1024)
def read_perks(text: str) -> tuple[Perk, ...]:
    """Several are divided by semicolons. `check_perks` also asks whether they could ever apply."""
    if len(text) > 2 * LONGEST_PERK:  # a built-in one grows as its speciality is filled in
        raise Refused(f"Keep a perk to {LONGEST_PERK} letters.")
    return tuple(perk for part in _parts(text) for perk in _read(part))


@lru_cache(maxsize=1024)
def usable_perks(text: str) -> tuple[Perk, ...]:
    """What is stored never stops play. The sheet flags whatever is left out here."""
    found: list[Perk] = []
    for sentence in text.split(";"):
        try:
            found += (perk for perk in read_perks(sentence) if not _why_never(perk))
        except Refused:
            continue
    return tuple(found)


def in_words(text: str) -> list[str]:
    return [str(perk) for perk in read_perks(text)]


def foes_named(text: str) -> list[str]:
    named = (name for perk in usable_perks(text) for clause in perk.when for name in clause.foes)
    return list(dict.fromkeys(named))


def check_perks(text: str, who: Profile | None = None, *, on_weapon: bool = False) -> None:
    """Refuse what cannot be read, or could never apply. `who` may carry a weapon that it names."""
    for perk in read_perks(text):
        if why := _why_never(perk) or _why_not_here(perk, who, on_weapon):
            raise Refused(f"“{str(perk).removesuffix('.')}” could never apply: {why}.")


def fault_in(text: str, who: Profile | None = None, *, on_weapon: bool = False) -> str:
    """Why `check_perks` would refuse it, if it would."""
    try:
        check_perks(text, who, on_weapon=on_weapon)
    except Refused as refusal:
        return str(refusal)
    return ""


def _why_not_here(perk: Perk, who: Profile | None, on_weapon: bool) -> str:
    if on_weapon and not (perk.attacks or (perk.does is Does.TEST and perk.subject == "parry")):
        return "a weapon’s perk counts only when it attacks or parries. Put this on a talent or an item"
    skill, bracket, _ = perk.named.partition(" (")
    has_it = who and perk.subject in map(plain, who.skills)
    if perk.does in _TESTS and bracket and in_any_line(skill) and not (has_it or _SPECIALIST.search(skill)):
        return f"{skill} has no specialities. Leave out the brackets, or write a reminder"
    for clause in perk.when:
        if clause.doubt:
            return clause.doubt
        if clause.weapon and not (who and any(is_such_a(clause.weapon, each) for each in who.weapons)):
            return f"“{shown(clause.weapon)[:40]}” is no kind of weapon. If it is a name, put it in quotes"
    return ""


def _why_never(perk: Perk) -> str:
    if not perk.amount.times:
        return "it adds nothing"
    if perk.does is Does.REACTION and perk.amount.times < 0:
        return "a perk can add reactions, but not take them away"
    if why := next(filter(None, (each.never or _why_apart(perk, each) for each in perk.when)), ""):
        return why
    fixed = [(each.words, each.fixes) for each in perk.when]
    for (one, these), (other, those) in combinations([_fixed_by(perk), *fixed], 2):
        if any(those.get(what, value) != value for what, value in these.items()):
            return f"“{one}” and “{other}” never go together"
    return ""


def _why_apart(perk: Perk, clause: Clause) -> str:
    """Why that clause means nothing for what the perk changes."""
    if clause.by_them and perk.reacts:
        return (
            "the site cannot tell how they are fighting when attacked. A perk to Parry can go on the weapon"
        )
    if clause.about in {About.ATTACK, About.FOE} and not (perk.attacks or perk.reacts):
        return f"“{clause.words}” goes only with making an attack, reacting to one, or the damage taken"
    if clause.about is About.PURPOSE and (perk.does not in _TESTS or perk.subject == ATTACKS):
        return f"“{clause.words}” goes only with a test of a characteristic or a skill"
    if clause is ONCE and not (perk.does is Does.REROLL and perk.subject in {ATTACKS, "dodge", "parry"}):
        return "only re-rolls of attacks and reactions are counted by the round"
    if (perk.does in _ATTACKING or perk.does is Does.REACTION) and clause.fixes.keys() & (DAZED | SENSELESS):
        return f"nobody can act {clause.words}"
    return ""


def _fixed_by(perk: Perk) -> tuple[str, dict[str, str]]:
    """What its subject alone settles, as a clause would."""
    if perk.does is Does.IGNORE:
        shots = perk.subject.endswith(("range", "melee", "auto", "Pinned", "unbraced"))
        return perk.subject, {"reach": "ranged"} if shots else {}
    if perk.does not in _TESTS:
        return "", {}
    tested = perk.subject if isinstance(perk.subject, Characteristic) else always_tested_with(perk.subject)
    reach = {"ws": "melee", "bs": "ranged"}.get(tested or "")
    return perk.named, ({"characteristic": tested} if tested else {}) | ({"reach": reach} if reach else {})
