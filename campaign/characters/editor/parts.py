"""The panels of the full sheet, and what each one's Edit opens."""

from campaign.characters.editor import basics, gear, nature, texts, training
from campaign.characters.editor.powers import Powers, Psyker
from campaign.characters.editor.sheet import Part
from campaign.characters.editor.skills import Skills
from campaign.characters.editor.weapons import Weapons
from campaign.characters.editor.wounds import Growth, Wounds

PARTS = {
    "who": Part((basics.Identity,)),
    "characteristics": Part((basics.Characteristics, Growth, basics.Unnatural)),
    "vitals": Part((basics.Fate, Wounds)),
    "standing": Part((nature.Standing, basics.Injuries)),
    "skills": Part((Skills,)),
    "talents": Part((basics.Talents, nature.Traits, training.Perks, training.Aptitudes)),
    "weapons": Part(lists=(Weapons,)),
    "armour": Part((basics.Protection,), (gear.Pieces,)),
    "gear": Part((gear.Loads,), (gear.Gear,)),
    "cybernetics": Part(lists=(gear.Cybernetics,)),
    "powers": Part((Psyker,), (Powers,)),
    "background": Part(texts=(texts.Background,)),
    "notes": Part(texts=(texts.PrivateNotes, texts.GMNotes)),
}
