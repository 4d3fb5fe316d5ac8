from itertools import islice
from typing import Any

from django.db import migrations
from django.db.models import Q


def index_the_log(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    action_model, touch_model = apps.get_model("play", "Action"), apps.get_model("play", "Touch")
    actions = (
        action_model.objects.using(alias).values_list("pk", "wizard", "number", "changes").order_by("pk")
    )
    touches = (
        touch_model(
            action_id=pk, model=model, row=row, part=part, how="wizard" if wizard else "hand", number=number
        )
        for pk, wizard, number, changes in actions.iterator()
        for model, row, part in sorted(
            {(one["model"], one["pk"], ".".join(one["path"][:2])) for one in changes}
        )
    )
    while batch := list(islice(touches, 1000)):
        touch_model.objects.using(alias).bulk_create(batch)


def take_edits_out_of_fights(apps: Any, schema_editor: Any) -> None:
    edits = (
        Q(title__endswith=": sheet edited")
        | Q(title__endswith=": from the armoury")
        | Q(title__endswith=" is back")
        | Q(title__endswith=" is removed", secret=False)
    )
    actions = apps.get_model("play", "Action").objects.using(schema_editor.connection.alias)
    actions.filter(edits, wizard="", encounter__isnull=False).update(encounter=None)


class Migration(migrations.Migration):
    dependencies = [("play", "0002_touches_and_redo")]

    operations = [
        migrations.RunPython(index_the_log, migrations.RunPython.noop),
        migrations.RunPython(take_edits_out_of_fights, migrations.RunPython.noop),
    ]
