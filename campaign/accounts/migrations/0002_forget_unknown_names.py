"""A name that nobody has may be a password, typed in the wrong box."""

from typing import Any

from django.db import migrations


def forget(apps: Any, editor: Any) -> None:
    connection = editor.connection
    names = apps.get_model("accounts", "User").objects.using(connection.alias).values("folded_name")
    if not names.exists():
        return
    for model in ("AccessAttempt", "AccessFailureLog"):
        apps.get_model("axes", model).objects.using(connection.alias).exclude(username__in=names).delete()
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        editor.execute("VACUUM")  # or deleted rows would stay readable in the file


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("accounts", "0001_initial"), ("axes", "0009_add_session_hash")]
    operations = [migrations.RunPython(forget, migrations.RunPython.noop)]
