"""The party of the demo campaign. Their weapons and their enemies come from the starter set."""

from campaign.library.starter import person
from rules.d100.character.profile import Armour, Profile

FATE = 3


def _pc(name: str, scores: str, wounds: int, armour: Armour, *weapons: str) -> Profile:
    who = person(scores, name=name, wounds=wounds, armour=armour, weapons=weapons)
    return who.but(fate=FATE, fate_threshold=FATE)


PARTY = (
    _pc(
        "Ysolde Varn", "33 44 30 35 41 36 39 35 37", 18, Armour(0, 4, 4, 3), "Slug carbine", "Boot knife"
    ).but(skills={"dodge": 10, "awareness": 10, "athletics": 0, "command": 0, "scrutiny": 0, "navigate": 0}),
    _pc(
        "Brother Odrec", "46 29 43 42 31 28 30 44 35", 22, Armour(3, 5, 4, 4), "Saw glaive", "Breach pistol"
    ).but(skills={"parry": 10, "athletics": 10, "intimidate": 10, "dodge": 0, "charm": 0}),
    _pc("Tamsin Quill", "27 47 26 29 45 38 43 31 30", 15, Armour(0, 3, 2, 2), "Coil rifle", "Boot knife").but(
        skills={"stealth": 20, "dodge": 10, "acrobatics": 10, "security": 0, "deceive": 0, "athletics": 0}
    ),
    _pc("Hask-9", "31 36 37 40 27 48 34 38 22", 20, Armour(4, 5, 5, 4), "Arc carbine", "Boot knife").but(
        skills={"tech-use": 20, "medicae": 10, "logic": 10, "operate": 0}
    ),
)
