"""Rounds of a chase with no tally, with an aid on one side."""

from campaign.characters.models import Character
from campaign.encounters.chase.starting import Pick, begin, candidates
from campaign.encounters.chase.wizards import carry_on
from campaign.play.gate import writing
from campaign.play.viewer import Viewer
from rules.d100.chase.field import Course, Gait
from tests.benchmarks import firefight

TARGETS = {"chase: picking an aid": firefight.STEP, "chase: the round's last answer": firefight.STEP}


def set_the_table(gm, player):
    _, pc, _ = firefight.set_the_table(gm, player)
    fight = Character.objects.get(pk=pc.pk).encounter
    viewer = Viewer(fight.campaign.memberships.get(user=gm))
    able = {each.label: each for each in candidates(fight.campaign, fight, "Krell")[0]}
    picks = [Pick(able[pc.name], False, Gait(), 1), Pick(able["Foreman Krell"], True, Gait(), 1)]
    with writing(viewer, "A chase") as gate:
        chase = begin(gate, "A chase", Course(points=0, crowd=-10), picks, as_one=True, fight=fight)
    carry_on(viewer, chase)
    return chase.get_absolute_url()


def play(laptop, phone, screen, dice):
    phone.get(screen)
    phone.answer(option=dice.choice(["route", "shortcut"]), timed="chase: picking an aid")
    laptop.get(screen)
    laptop.answer(option="none", timed="chase: the round's last answer")
