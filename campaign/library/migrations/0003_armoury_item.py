from typing import Any

from django.db import migrations


def relabel_the_log(apps: Any, schema_editor: Any) -> None:
    """Undo, History and the bin know a changed row by its model's label."""
    alias, old, new = schema_editor.connection.alias, "library.ware", "library.armouryitem"
    touches = apps.get_model("play", "Touch").objects.using(alias).filter(model=old)
    actions = apps.get_model("play", "Action").objects.using(alias)
    for pk in set(touches.values_list("action_id", flat=True)):
        changes = actions.values_list("changes", flat=True).get(pk=pk)
        relabelled = [change | {"model": new} if change["model"] == old else change for change in changes]
        actions.filter(pk=pk).update(changes=relabelled)
    touches.update(model=new)


class Migration(migrations.Migration):
    dependencies = [("library", "0002_alike_on_both_databases"), ("play", "0005_encounter_moves_out")]

    operations = [
        migrations.RenameModel(old_name="Ware", new_name="ArmouryItem"),
        migrations.RunPython(relabel_the_log),
    ]
