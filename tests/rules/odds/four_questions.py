"""Four questions as cases, each with figures that are known for it. The benchmark times the same four."""


def burst(bs, mode, damage, cover, qualities=()):
    weapon = {"range": 100, "rof": "S/3/10", "damage": damage, "ammo": 30, "qualities": list(qualities)}
    setup = {"attacker": {"kind": "troop", "bs": bs}, "weapon": weapon, "target": {"wounds": 200}}
    return {"procedure": "attack", "setup": setup | {"mode": mode, "distance": 60, "cover": cover}}


def runner(strength):
    return {"s": strength, "skills": {"athletics": 0}}


CHASE = {"procedure": "chase", "setup": {"pursuer": runner(45), "quarry": runner(40)}}
RIFLES = {"weapon": "rifle", "bs": 3, "shots": 32, "s": 3}
MOB = {"id": "brute", "name": "Brute", "t": 4, "save": 5, "count": 10}

QUESTIONS = {
    "a burst into cover": (
        burst(70, "semi", "1d10+6", cover=10),
        {"mean": 1.008, "0": 0.60877, "1": 0.09633, "9": 0.00039},
    ),
    "full auto, Tearing": (
        burst(90, "full", "1d10+5", cover=3, qualities=["Tearing"]),
        {"mean": 26.568, "0": 0.20011010101, "1": 0.000360912152, "30": 0.016395287756},
    ),
    "a chase of 45 and 40": (CHASE, {"pursuer": 0.529402675591, "quarry": 0.470597324409}),
    "32 shots at ten models": (
        {"procedure": "volley", "setup": {"shooters": [RIFLES], "models": [MOB]}},
        {"mean": 3.555001520273, "0": 0.023073808382, "3": 0.223527518702, "10": 0.001826185917},
    ),
}
