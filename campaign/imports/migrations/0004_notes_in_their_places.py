"""Notes that 0.1.0 left where the wrong player could read them, at once or after an undo."""

from collections.abc import Callable
from typing import Any

from django.db import migrations

from campaign.characters.migrations._imported_secrets import Secrets

CHARACTER, DOSSIER = "characters.character", "characters.dossier"


def _tables(apps: Any, editor: Any) -> Callable[[str], Any]:
    return lambda model: apps.get_model(model).objects.using(editor.connection.alias)


def move_imported_secrets(apps: Any, editor: Any) -> None:
    rows, secrets = _tables(apps, editor), Secrets(DOSSIER, CHARACTER)
    by_hand = rows("play.Action").filter(wizard="").order_by("pk")
    for action in by_hand.values_list("title", "lines", "changes").iterator():
        secrets.read_action(*action)
    for dossier in rows(DOSSIER).values_list("pk", "background").iterator():
        secrets.read_dossier(*dossier)
    for pk in secrets.passages:
        dossier, character = rows(DOSSIER).filter(pk=pk), rows(CHARACTER).filter(pk=pk)
        dossier.update(background=secrets.background(pk, dossier.get().background))
        character.update(gm_notes=secrets.gm_notes(pk, character.get().gm_notes))
        touches = rows("play.Touch").filter(row=pk, part__in=["background", "gm_notes"])
        for action in list(rows("play.Action").filter(pk__in=touches.values("action"))):
            action.changes = [secrets.change(each) if each["pk"] == pk else each for each in action.changes]
            action.save(update_fields=["changes"])


def forget_earlier_players_notes(apps: Any, editor: Any) -> None:
    """As a hand-over now does, up to the last edit by someone who is neither a GM nor the PC's player."""
    rows = _tables(apps, editor)
    for pc in list(rows(CHARACTER).filter(last_player__isnull=False).select_related("last_player__user")):
        gms = rows("campaigns.Membership").filter(campaign_id=pc.campaign_id, role="gm")
        readers = [pc.last_player.user.username, *gms.values_list("user__username", flat=True)]
        touches = rows("play.Touch").filter(model=DOSSIER, row=pc.pk, part="private_notes")
        edits = rows("play.Action").filter(pk__in=touches.values("action")).order_by("pk")
        last = edits.exclude(by__in=readers).last()
        for edit in list(edits.filter(pk__lte=last.pk)) if last else ():
            for change in edit.changes:
                if (change["model"], change["pk"], change["path"]) == (DOSSIER, pc.pk, ["private_notes"]):
                    change.update(before="", after="")
            edit.save(update_fields=["changes"])


class Migration(migrations.Migration):
    dependencies = [
        ("imports", "0003_alike_on_both_databases"),
        ("characters", "0004_alike_on_both_databases"),
        ("play", "0004_alike_on_both_databases"),
    ]
    operations = [
        migrations.RunPython(move_imported_secrets, migrations.RunPython.noop),
        migrations.RunPython(forget_earlier_players_notes, migrations.RunPython.noop),
    ]
