"""One action that is several attack tests: two weapons, and the old lines' Swift and Lightning Attacks."""

from rules.d100.attack.declaration import Aim, Attack, Mode, modes_of


def blows_of(attack: Attack) -> list[Attack]:
    """In order. Only the first is aimed, gains from Fate spent beforehand, or catches others."""
    numbers, count = attack.rules.numbers, 1
    if numbers.separate_blows:
        count = {Mode.SWIFT: numbers.swift_blows, Mode.LIGHTNING: numbers.lightning_blows}.get(attack.mode, 1)
    if count == 1 and not attack.off_hand:
        return [attack]
    later = attack.but(aim=Aim.NONE, fate_bonus=False, caught=())
    blows = [attack, *[later] * (count - 1)]
    if other := attack.off_hand:
        modes = modes_of(other)
        mode = attack.mode if attack.mode.burst and attack.mode in modes else modes[0]
        blows.append(later.but(weapon=other, off_hand=attack.weapon, mode=mode, maximal=False))
    return blows
