"""The log knows who made each unit."""

from typing import Any

from django.db import migrations


def hand_out(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(editor.connection.alias)

    for player in rows("campaigns.Membership").filter(role="player").select_related("user"):
        saves = rows("play.Action").filter(campaign_id=player.campaign_id, by=player.user.username, wizard="")
        made = [
            change["pk"]
            for changes in saves.values_list("changes", flat=True).iterator()
            for change in changes
            if (change["model"], change["path"]) == ("miniatures.unit", ["removed"])
        ]
        rows("miniatures.Unit").filter(campaign_id=player.campaign_id, pk__in=made).update(owner_id=player.pk)


class Migration(migrations.Migration):
    dependencies = [("miniatures", "0002_unit_owner"), ("play", "0001_initial")]
    operations = [migrations.RunPython(hand_out, migrations.RunPython.noop)]
