"""The ready-made actions of the game itself. Unlike the house's, they count degrees as the line does."""

from rules.d100.actions.attempts import Declared
from rules.d100.actions.grapples import BreakGrapple, KeepGrapple, StartGrapple
from rules.d100.actions.half_actions import FULL, HALF
from rules.d100.actions.hurts import Fall
from rules.d100.actions.insanity_corruption import Taint
from rules.d100.actions.recovery import (
    FirstAid,
    Remedy,
    ResistPoison,
    Rest,
    escaping,
    putting_out,
    rallying,
    stanching,
    stand,
)
from rules.d100.actions.scene import Ask, Deed
from rules.d100.character.conditions import Condition

TENDING = (Ask.PATIENT, Ask.DIFFICULTY)

IN_A_FIGHT = (
    Deed(
        "grapple",
        "Start a grapple",
        "Opposed Strength. Win, and both are grappled.",
        StartGrapple(),
        (Ask.TARGET,),
        halves=HALF,
    ),
    Deed(
        "grapple-break",
        "Break a grapple",
        "Opposed Strength. Win, and both are free.",
        BreakGrapple(),
        (Ask.TARGET,),
        halves=FULL,
        answers=Condition.GRAPPLED,
    ),
    Deed(
        "grapple-keep",
        "Keep a grapple",
        "Opposed Strength. Lose, and they get away.",
        KeepGrapple(),
        (Ask.TARGET,),
        halves=FULL,
        answers=Condition.GRAPPLED,
    ),
    Deed(
        "put-out",
        "Put out a fire",
        "Agility, for someone who is on fire.",
        Remedy(Condition.ON_FIRE, ("Agility",), "is no longer on fire", "is still on fire", putting_out),
        TENDING,
        halves=FULL,
        answers=Condition.ON_FIRE,
    ),
    Deed(
        "unsnare",
        "Get free of a snare",
        "Strength or Agility, for someone who is snared.",
        Remedy(
            Condition.SNARED, ("Strength", "Agility"), "is free of the snare", "is still snared", escaping
        ),
        TENDING,
        halves=FULL,
        answers=Condition.SNARED,
    ),
    Deed(
        "unpin",
        "Shake off Pinning",
        "Willpower, to stop being Pinned. It is easier if not shot at since the last turn.",
        Remedy(
            Condition.PINNED,
            ("Willpower",),
            "is no longer Pinned",
            "is still Pinned",
            rallying,
        ),
        (Ask.DIFFICULTY,),
        answers=Condition.PINNED,
    ),
    Deed(
        "stand",
        "Stand up",
        "No test. Ends being prone.",
        Declared("stands up", stand),
        halves=HALF,
        answers=Condition.PRONE,
    ),
)
HEALING = (
    Deed(
        "first-aid",
        "First aid",
        "Medicae. Heals Wounds, and the lightly damaged best.",
        FirstAid(),
        TENDING,
        harms=True,
        halves=FULL,
    ),
    Deed(
        "stanch",
        "Stanch blood loss",
        "Medicae, to stop the bleeding.",
        Remedy(Condition.BLOOD_LOSS, ("Medicae",), "stops bleeding", "is still bleeding", stanching),
        (Ask.PATIENT, Ask.EXERTING, Ask.DIFFICULTY),
        halves=FULL,
        answers=Condition.BLOOD_LOSS,
    ),
    Deed(
        "resist-poison",
        "Resist poison",
        "Toughness against Toxic, without waiting for the end of a turn.",
        ResistPoison(),
        harms=True,
        answers=Condition.POISONED,
    ),
    Deed(
        "rest",
        "Rest",
        "Heals Wounds and removes Fatigue, for one or the whole party.",
        Rest(),
        (Ask.WHOLE_PARTY, Ask.DAYS, Ask.IN_BED, Ask.HEALED, Ask.RESTED),
        gm_only=True,
    ),
)
FALL = Deed(
    "fall",
    "Fall",
    "Falling does 1d10 + metres, ignoring armour.",
    Fall(),
    (Ask.METRES, Ask.LOCATION),
    harms=True,
)
TAINTS = tuple(
    Deed(
        taint.track,
        f"Gain {taint.track.capitalize()}",
        "A number or dice, added to the sheet.",
        taint,
        (Ask.POINTS, Ask.ON_TABLE),
        harms=True,
    )
    for taint in (Taint("insanity"), Taint("corruption"))
)
