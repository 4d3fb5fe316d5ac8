"""Words for scenes in the armoury and the bestiary."""

import html
import re

from django.urls import reverse

from campaign.characters.roster import adversaries
from campaign.library.models import Ware


def at(table, name, *args):
    return reverse(f"library:{name}", args=[table.campaign.pk, *args])


def stock(table, thing, **fields):
    ware = Ware.of(thing, campaign=table.campaign, **fields)
    ware.save()
    return ware.pk


def wares(campaign):
    return {ware.name: ware for ware in Ware.objects.filter(campaign=campaign, removed=False)}


def bestiary(campaign):
    return {npc.name: npc.profile for npc in adversaries(campaign)}


def listed(person, url, **query):
    page = person.opens(url, **query).markup
    return [html.unescape(name) for name in re.findall(r'"entry-text">.*?<b>(.*?)</b>', page, re.DOTALL)]
