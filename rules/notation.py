"""Free rolls in common notation: `4d6dl1`, `2d20kh1+5`, `d100-10`."""

import re

from rules.dice import BETWEEN_FACES, LONGEST_TYPED_ROLL, Dice, Thrown
from rules.record import Record, Refused
from rules.story import Line, Sum, Term

LONGEST_FORMULA, MOST_DICE, MOST_SIDES = 100, 100, 1000
_PART = re.compile(r"([+-]+)(?:(\d*)d(\d+|%)(?:(kh|kl|dh|dl|k)(\d*))?|(\d+))", re.ASCII)
_SIGNS = str.maketrans({"\N{MINUS SIGN}": "-", "\N{EN DASH}": "-"})


class Part(Record, frozen=True):
    """Some dice or a number, added or taken away."""

    text: str
    sign: int
    dice: Dice = Dice(0, 2)
    keep: int = 0
    highest: bool = True
    number: int = 0

    def value(self, thrown: Thrown) -> int:
        kept = sorted(thrown.faces, reverse=self.highest)[: self.keep]
        return self.sign * (sum(kept) + self.number)


def read_notation(formula: str) -> list[Part]:
    if len(formula) > LONGEST_FORMULA:
        raise Refused(f"A formula is at most {LONGEST_FORMULA} characters long.")
    text = "+" + re.sub(r"\s*([+-])\s*", r"\1", formula.strip().lower().translate(_SIGNS))
    found = list(_PART.finditer(text))
    if not found or "".join(each[0] for each in found) != text:
        raise Refused(f"“{formula}” cannot be read. Write it like 2d10+3, 4d6dl1 or 2d20kh1.")
    parts = [_part(each) for each in found]
    if sum(part.dice.count for part in parts) > MOST_DICE:
        raise Refused(f"A roll has at most {MOST_DICE} dice.")
    return parts


def _part(found: re.Match[str]) -> Part:
    signs, count, sides, how, how_many, number = found.groups()
    sign, text = (-1) ** signs.count("-"), found[0].lstrip("+-")
    if number is not None:
        if int(number) > 1_000_000:
            raise Refused("A number in a roll is at most 1,000,000.")
        return Part("", sign, number=int(number))
    dice = Dice(int(count or 1), 100 if sides == "%" else int(sides))
    if not 2 <= dice.sides <= MOST_SIDES:
        raise Refused(f"A die has from 2 to {MOST_SIDES} sides.")
    if not how:
        return Part(text, sign, dice, dice.count)
    some = int(how_many or 1)
    if some > dice.count:
        raise Refused(f"{text} keeps or drops {some} dice, but throws only {dice.count}.")
    keep = some if how.startswith("k") else dice.count - some
    return Part(text, sign, dice, keep, highest=how in {"k", "kh", "dl"})


def read_faces(parts: list[Part], typed: str) -> list[Thrown]:
    """Typed faces, shared out among the parts in order."""
    words = re.findall(f"[^{BETWEEN_FACES}]+", typed[:LONGEST_TYPED_ROLL])
    wanted = sum(part.dice.count for part in parts)
    if len(words) != wanted:
        raise Refused(f"That formula throws {wanted} dice, and {len(words)} were typed.")
    faces = iter(words)
    return [
        Thrown(
            part.dice.read(" ".join(next(faces) for _ in range(part.dice.count))), part.dice.sides, typed=True
        )
        for part in parts
    ]


def total(parts: list[Part], thrown: list[Thrown]) -> Sum:
    terms = tuple(Term(part.text, part.value(dice)) for part, dice in zip(parts, thrown, strict=True))
    return Sum(terms, sum(term.value for term in terms))


def told(label: str, parts: list[Part], thrown: list[Thrown]) -> list[Line]:
    """One line, or one for each kind of die and then the total."""
    result = total(parts, thrown)
    groups = [(part, dice) for part, dice in zip(parts, thrown, strict=True) if dice.faces]
    working = result if len(parts) > 1 else None
    if len(groups) == 1:
        return [Line(f"{label}: {result.total}.", dice=groups[0][1], sum=working)]
    return [
        *(Line(part.text, dice=dice) for part, dice in groups),
        Line(f"{label}: {result.total}.", sum=working),
    ]
