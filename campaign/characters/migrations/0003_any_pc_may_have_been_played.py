"""Giving a PC up used to leave no trace, so every PC is taken to have had a player."""

from typing import Any

from django.db import migrations


def remember(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(editor.connection.alias)

    pcs = rows("characters.Character").filter(kind="pc")
    pcs.update(had_player=True)
    for seat in rows("play.Seat").filter(member__role="player"):
        if seat.key.isdecimal():
            pcs.filter(campaign_id=seat.campaign_id, pk=seat.key).update(last_player_id=seat.member_id)


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_who_was_played"), ("play", "0001_initial")]
    operations = [migrations.RunPython(remember, migrations.RunPython.noop)]
