"""Changes every name in the planted campaign."""

import re

from django.apps import apps
from django.db import models

from campaign.encounters.models import Encounter

CAST = ["Vex", "Bram", "Boss", "Thug", "Carbine", "Sword", "Spark", "Greta", "Piet", "Oona", "Ashen", "Mill"]


def rename_everything(new_name):
    """Behind the site's back, as an archive might: this reaches the log and open wizards too."""
    armies = sorted(set(_names_within(list(Encounter.objects.values_list("state", flat=True)))))
    names = re.compile(rf"\b(Zq[a-z]+|{'|'.join(map(re.escape, CAST + armies))})\b")

    def renamed(value):
        if isinstance(value, dict):
            return {renamed(key): renamed(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(renamed, value))
        return names.sub(lambda found: new_name(found[0]), value) if isinstance(value, str) else value

    for model in apps.get_models():
        texts = (models.CharField, models.TextField, models.JSONField)
        columns = [each.name for each in model._meta.fields if isinstance(each, texts) and each.editable]
        if columns and "campaign." in model.__module__:
            for row in model.objects.values("pk", *columns):
                key = row.pop("pk")
                model.objects.filter(pk=key).update(**{name: renamed(each) for name, each in row.items()})


def _names_within(value):
    if isinstance(value, dict):
        yield from (value[key] for key in ("name", "label", "horde") if value.get(key))
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from _names_within(each)
