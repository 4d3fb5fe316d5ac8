"""What a d6 needs. A 7 cannot be rolled."""

from rules.allocation.forces import Cover, Fire, Model

BEST, WORST, NEVER = 2, 6, 7
LOOK_OUT = 3
COVER = {Cover.OPEN: NEVER, Cover.COVER: 5, Cover.FORTIFIED: 4}


def to_hit(fire: Fire) -> int:
    return WORST if fire.snap else max(BEST, 7 - fire.bs)


def to_hit_again(fire: Fire) -> int:
    """No die is re-rolled twice, so a miss gets the better of Twin-linked and a BS of 6 or more."""
    if fire.twin_linked:
        return to_hit(fire)
    return NEVER if fire.snap else min(NEVER, 12 - fire.bs)


def to_wound(strength: int, toughness: int) -> int:
    if toughness - strength >= 4:
        return NEVER
    return min(WORST, max(BEST, 4 + toughness - strength))


def to_save(model: Model, ap: int | None) -> int:
    armour = NEVER if model.save is None or (ap is not None and ap <= model.save) else model.save
    return min(armour, model.invulnerable or NEVER)


def is_instant_death(strength: int, toughness: int) -> bool:
    return strength >= 2 * toughness
