"""Words for scenes in the armoury and the bestiary."""

import html
import re

from django.urls import reverse

from campaign.characters.roster import adversaries
from campaign.library.models import ArmouryItem


def at(table, name, *args):
    return reverse(f"library:{name}", args=[table.campaign.pk, *args])


def stock(table, thing, **fields):
    armoury_item = ArmouryItem.of(thing, campaign=table.campaign, **fields)
    armoury_item.save()
    return armoury_item.pk


def armoury_items(campaign):
    return {
        armoury_item.name: armoury_item
        for armoury_item in ArmouryItem.objects.filter(campaign=campaign, removed=False)
    }


def bestiary(campaign):
    return {npc.name: npc.profile for npc in adversaries(campaign)}


def listed(person, url, **query):
    page = person.opens(url, **query).markup
    return [html.unescape(name) for name in re.findall(r'"entry-text">.*?<b>(.*?)</b>', page, re.DOTALL)]
