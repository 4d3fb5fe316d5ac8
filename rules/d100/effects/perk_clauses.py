"""When a perk applies: "in melee", "with pistols", "against daemons", "while wounded"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from rules.d100.character.conditions import OUT_OF_THE_FIGHT, Condition
from rules.d100.character.profile import AVERAGE_SIZE, Profile, plain
from rules.d100.character.weapon import DamageType, Weapon, WeaponClass
from rules.d100.effects.registry import read_effect, split_name
from rules.d100.ruleset import EffectKind
from rules.record import Refused

if TYPE_CHECKING:
    from rules.d100.attack.declaration import Attack

_STARTS = re.compile(
    r"(?<!when)(?<!while)(?<! if)"
    r",? (?:and |but )?(?:only )?"
    r"(?=(?:in|at|on an?|when|while|if|with|against|from|to resist|once) |on (?:semi|full|called|charge))"
)
_FILLER = re.compile(r"\b(?:an?|the|any|all|you|your|they|their|are|is|making|made) ")
_GRAMMAR = re.compile(
    r"\b(?:one|in|at|on|who|that|which|than|has|have|not|no|it|other|same|first|last|\w+ing)\b"
)
_ARMS = re.compile(
    r"\b(?:las|bolt|plasma|melta|flame|chain|power|force|shock|auto|stub|solid|sniper|needle|web|shuriken)"
    r"|(?:gun|pistol|rifle|carbine|cannon|launcher|revolver|bow|grenade|sword|blade|knife|axe|hammer|maul"
    r"|mace|club|spear|staff|whip|flail|fist|claw|dagger|halberd|bayonet)\b"
)


@dataclass(frozen=True)
class Occasion:
    """What a clause may look at. It reads an attack only if it says that it is about one."""

    who: Profile
    made: Attack | None = None  # by them, or on them
    theirs: bool = True  # they make it
    purposes: tuple[str, ...] = ()
    shaped: Weapon | None = None  # while `attack.wielded` is still being worked out
    ticked: bool = False  # they say that their target is of the kind

    @property
    def attack(self) -> Attack:
        assert self.made
        return self.made

    @property
    def weapon(self) -> Weapon:
        return self.shaped or self.attack.wielded

    @property
    def foe(self) -> Profile:
        return self.attack.target if self.theirs else self.attack.attacker


class About(Enum):
    THEM = auto()
    ATTACK = auto()
    FOE = auto()
    PURPOSE = auto()
    ROUND = auto()


@dataclass(frozen=True)
class Clause:
    words: str
    about: About
    test: Callable[[Occasion], bool]
    fixes: dict[str, str] = field(default_factory=dict)  # two that fix one thing differently never meet
    never: str = ""  # why it could not hold
    by_them: bool = False  # it says how they attack, and not how they are attacked
    doubt: str = ""  # why it is more likely a slip than a name
    weapon: str = ""  # a name that means something only if such a weapon is carried
    foes: tuple[str, ...] = ()  # names that mean something only if a creature goes by them

    def holds(self, now: Occasion) -> bool:
        if self.by_them and not now.theirs:
            return False
        return (now.made is not None or self.about in {About.THEM, About.PURPOSE}) and self.test(now)


def _attack(words: str, test: Callable[[Occasion], bool], **fixes: str) -> Clause:
    return Clause(words, About.ATTACK, test, fixes)


def _mode(words: str, *modes: str, **fixes: str) -> Clause:
    return _attack(words, lambda now: now.attack.mode in modes, mode=words, **fixes)


def _band(band: str) -> Clause:
    words = f"at {band.replace('_', ' ')} range"
    return _attack(words, lambda now: now.attack.range_band == band, band=band, reach="ranged")


def _foe(words: str, test: Callable[[Occasion], bool]) -> Clause:
    return Clause(f"against {words}", About.FOE, test)


def _purpose(words: str, tested: str, *purposes: str) -> Clause:
    fixes = {"purpose": words} | ({"characteristic": tested} if tested else {})
    return Clause(words, About.PURPOSE, lambda now: any(each in now.purposes for each in purposes), fixes)


IN_MELEE = _attack("in melee", lambda now: now.weapon.melee, reach="melee")
AT_RANGE = _attack("at range", lambda now: not now.weapon.melee, reach="ranged")
ONCE = Clause("once a round", About.ROUND, lambda now: True)
PURPOSES = {
    "fear": _purpose("against Fear", "wp", "fear"),
    "pinning|suppression": _purpose("against Pinning", "wp", "pinning", "ending pinned"),
    "toxic|toxins?|poisons?": _purpose("against poison", "t", "toxic"),
    "grappl(?:es?|ing)": _purpose("in a grapple", "", "grapple"),
    "first aid": _purpose("for first aid", "int", "first aid"),
    "focus power|psychic(?: powers?)?": _purpose("to use a psychic power", "", "power"),
}

_WHEN, _FOES = "(?:when|while|if) ", "(?:target|foe|enemy|enemie|opponent|creature)s?"
_HOW = f"(?:{_WHEN}(?:in |on |firing |firing on |using )?|with |on |in )"
_FIXED = {
    f"(?:{_HOW}|against |from )(?:melee|close combat)(?: attacks?| combat)?": IN_MELEE,
    f"(?:{_WHEN})?at range|(?:{_HOW}|against |from )(?:shooting|firing|ranged (?:attack|weapon|combat)s?)": (
        AT_RANGE
    ),
    f"{_HOW}charg(?:ing|es?)": _mode("when charging", "charge", reach="melee"),
    f"{_HOW}(?:all.)?out(?: attacks?)?": _mode("on an all-out attack", "all_out", reach="melee"),
    f"{_HOW}called shots?": _mode("on a called shot", "called"),
    f"{_HOW}(?:single|standard) (?:shot|attack)s?": _mode("on a single attack", "single"),
    f"{_HOW}semi(?:.?auto)?(?: bursts?| fire)?": _mode("on semi-auto", "semi", reach="ranged"),
    f"{_HOW}full.?auto(?: bursts?| fire)?": _mode("on full auto", "full", reach="ranged"),
    f"{_HOW}(?:aim|aiming|aimed(?: shots?)?)": _attack("when aiming", lambda now: now.attack.aim != "none"),
    f"{_HOW}(?:(?:wielding |fighting )?(?:two|2|both) weapons|dual.wielding|two.weapon fighting)": _attack(
        "with two weapons", lambda now: now.attack.off_hand is not None
    ),
    f"{_WHEN}(?:ganging up|outnumbering)": _attack(
        "when ganging up", lambda now: now.weapon.melee and now.attack.ganging_up > 1, reach="melee"
    ),
    f"{_WHEN}engaged": _attack("while engaged", lambda now: now.weapon.melee or now.attack.engaged),
    f"{_HOW}psychic (?:power|attack)s?": _attack("with psychic powers", lambda now: now.attack.psychic),
    f"{_HOW}(?:unarmed(?: attacks?)?|bare hands)": _attack(
        "with bare hands", lambda now: plain(now.weapon.name) in {"barehands", "unarmed"}, reach="melee"
    ),
    "at point.blank(?: range)?": _band("point_blank"),
    **{f"at {band} range": _band(band) for band in ("short", "long", "extreme")},
    f"{_WHEN}(?:wounded|hurt|injured|damaged)": Clause(
        "while wounded", About.THEM, lambda now: now.who.damage > 0, {"hurt": "yes"}
    ),
    f"{_WHEN}(?:unwounded|unhurt|uninjured)": Clause(
        "while unhurt", About.THEM, lambda now: not now.who.damage, {"hurt": "no"}
    ),
    f"{_WHEN}critically (?:wounded|hurt|injured|damaged)": Clause(
        "while critically damaged", About.THEM, lambda now: now.who.critical > 0
    ),
    f"{_WHEN}(?:fatigued|tired)": Clause("while Fatigued", About.THEM, lambda now: now.who.fatigue > 0),
    f"(?:{_WHEN})?(?:in|behind) cover": Clause("while in cover", About.THEM, lambda now: now.who.cover > 0),
    f"against (?:unaware|unsuspecting)(?: {_FOES})?": _foe(
        "the unaware",
        lambda now: "unaware" in now.attack.circumstances or Condition.SURPRISED in now.foe.conditions,
    ),
    f"against running {_FOES}": _foe("a running target", lambda now: "running" in now.attack.situation),
    f"against covered {_FOES}": _foe("a target in cover", lambda now: now.attack.cover > 0),
    f"against helpless(?: {_FOES})?": _foe("the helpless", lambda now: now.foe.helpless),
    f"against (?:wounded|hurt|injured)(?: {_FOES})?": _foe("the wounded", lambda now: now.foe.damage > 0),
    f"against (?:large|big) {_FOES}": _foe("the Hulking or bigger", lambda now: now.foe.size > AVERAGE_SIZE),
    f"against (?:larger|bigger) {_FOES}": _foe("a larger foe", lambda now: now.foe.size > now.who.size),
    "once (?:per |each |every )?(?:round|turn)": ONCE,
    f"(?:{_WHEN})?in (?:darkness|dark)": _attack(
        "in darkness", lambda now: "darkness" in now.attack.situation
    ),
    "in grapple": PURPOSES["grappl(?:es?|ing)"],
    **{
        f"(?:against|to resist|{_WHEN}resisting) (?:{pattern})": clause
        for pattern, clause in PURPOSES.items()
        if clause.words.startswith("against")
    },
}
_STATES = {each.label: each for each in Condition if each is not Condition.RUNNING}


def split_clauses(text: str) -> tuple[str, tuple[Clause, ...]]:
    """What comes before the first clause, and the clauses. "Against Men in Black" is only one."""
    head, *pieces = _STARTS.split(text)
    clauses: list[str] = []
    for piece in pieces:
        in_a_name = clauses and clauses[-1].startswith(("with ", "against ")) and not _fixed(clauses[-1])
        if in_a_name and piece.startswith(("in ", "at ", "on ")) and not _fixed(_FILLER.sub("", piece)):
            piece = piece if " or " in piece else f"{clauses.pop()} {piece}"
        clauses.append(piece)
    return head, tuple(_whose(_any_of(each), each) for each in clauses)


def _whose(clause: Clause, written: str) -> Clause:
    either = clause in (IN_MELEE, AT_RANGE) or written.startswith(("against", "from", "at ", "in "))
    return replace(clause, by_them=True) if clause.about is About.ATTACK and not either else clause


def _any_of(written: str) -> Clause:
    """One that lists several, as in "against daemons or mutants", holds for any of them."""
    text = _FILLER.sub("", written)
    first, *others = re.split(r",? (?:or|and) |, ", text)
    if not others or _fixed(text):
        return _clause(text, written)
    opening, ending = first.partition(" ")[0], text.rpartition(" ")[2]
    listed = [
        _fixed(f"{each} {ending}") or _clause(each, written)
        for each in (first, *(f"{opening} {other}" for other in others))
    ]
    return Clause(
        " or ".join(each.words for each in listed),
        listed[0].about,
        lambda now: any(each.holds(now) for each in listed),
        never=next(filter(None, (each.never for each in listed)), ""),
        doubt=next(filter(None, (each.doubt for each in listed)), ""),
        weapon=next(filter(None, (each.weapon for each in listed)), ""),
        foes=tuple(name for each in listed for name in each.foes),
    )


def _fixed(text: str) -> Clause | None:
    return next((clause for pattern, clause in _FIXED.items() if re.fullmatch(pattern, text)), None)


def _clause(text: str, written: str) -> Clause:
    if clause := _fixed(text):
        return clause
    if '""' in text:
        raise Refused("Give the name that it goes by.")
    if found := re.fullmatch(f"(?:{_WHEN}(?:using|wielding)|with|from) (.+)", text):
        return _with(found[1])
    if found := re.fullmatch("against (.+? weapons?)", text):
        return _with(found[1])
    if found := re.fullmatch(f"(?:against|{_WHEN}(?:attacking|fighting|{_FOES})) (.+?)(?: {_FOES})?", text):
        return _against(found[1])
    name = re.sub(f"^{_WHEN}", "", text)
    if state := _STATES.get(name):
        never = f"nobody who is {name} rolls anything" if state in OUT_OF_THE_FIGHT else ""
        return Clause(
            f"while {name}", About.THEM, lambda now: state in now.who.conditions, {state: "had"}, never
        )
    if name.startswith('"'):
        words, wanted = f"while {shown(name)}", plain(name)
        return Clause(words, About.THEM, lambda now: wanted in map(plain, now.who.own_conditions))
    raise Refused(
        f"The site cannot tell “{shown(written)[:40]}”. It knows such things as: in melee, at long range, "
        "when aiming, with pistols, against daemons, and while wounded. For anything else, write a reminder."
    )


def shown(name: str) -> str:
    """Inside quotes and brackets, spaces are held as underscores so that nothing divides there."""
    return name.replace("_", " ").replace('"', "")


def _words(name: str) -> list[str]:
    return [
        word.removesuffix("s") for word in re.findall(r"[^\W_]+", name.lower().replace("knives", "knife"))
    ]


def _with(written: str) -> Clause:
    name = re.sub(r" (?:weapon|attack|damage)s?$", "", written)
    if category := next((each for each in WeaponClass if name.removesuffix("s") == each), None):
        reach = "melee" if category is WeaponClass.MELEE else "ranged"
        return _attack(
            f"with {category} weapons", lambda now: now.weapon.category is category, reach=reach, arm=category
        )
    if name in set(DamageType):
        return _attack(f"with weapons that do {name} damage", lambda now: now.weapon.type == name, type=name)
    known = name.startswith('"') or _ARMS.search(" ".join([name, *_words(name)])) or is_quality(name)
    return Clause(
        f"with a weapon that has “{shown(name)}” in its name, group or qualities",
        About.ATTACK,
        lambda now: is_such_a(name, now.weapon),
        weapon="" if known and not _is_a_phrase(name) else name,
    )


def is_quality(name: str) -> bool:
    return read_effect(EffectKind.QUALITY, shown(name)) is not None


def is_such_a(name: str, weapon: Weapon) -> bool:
    """A lasgun and a laspistol are both "las", and a chainsword is among "swords"."""
    parts = _words(" ".join((weapon.name, weapon.group, *weapon.qualities)))
    wanted = [word if len(word) > 2 else f"{word}s" if f"{word}s" in name else word for word in _words(name)]
    return _same(name, weapon.name) or all(
        any(part.startswith(word) or part.endswith(word) or f"{part}s" == word for part in parts)
        for word in wanted
    )


def _same(one: str, other: str) -> bool:
    return plain(one).removesuffix("s") == plain(other).removesuffix("s")


def _against(name: str) -> Clause:
    if state := _STATES.get(name):
        never = f"nobody who is {name} can be attacked" if state in OUT_OF_THE_FIGHT else ""
        return Clause(
            f"against a foe who is {name}", About.FOE, lambda now: state in now.foe.conditions, {}, never
        )
    doubt = ""
    if _is_a_phrase(name) or re.fullmatch(f"{_FOES}|cover|fire|armour|everyone|anyone|attacks?", name):
        doubt = f"“{shown(name)[:40]}” is no name, kind or trait of a creature. If it is, put it in quotes"
    words = f"against a foe who has “{shown(name)}” in their name, kind or traits"

    def fits(now: Occasion) -> bool:
        return now.ticked or goes_by(name, now.attack.target_as_known if now.theirs else now.foe)

    return Clause(words, About.FOE, fits, doubt=doubt, foes=(name,))


def _is_a_phrase(name: str) -> bool:
    return " " in name and bool(_GRAMMAR.search(name))


def _called(who: Profile) -> Iterable[str]:
    yield from (who.kind, who.creature, who.name, *who.traits)
    if who.daemonic or any(plain(split_name(each)[0]) == "daemonic" for each in who.traits):
        yield from ("daemon", "demon", "daemonic")
    if who.psy_rating:
        yield "psyker"


def goes_by(name: str, who: Profile) -> bool:
    return any(_same(name, each) or set(_words(name)) <= set(_words(each)) for each in _called(who))
