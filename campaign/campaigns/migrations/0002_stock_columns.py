"""0.1.0 had a PostgreSQL backend of its own: JSON was text, no varchar had a length, and every integer was
a bigint. This gives each column Django's own type, before any other migration reads it.
"""

import json
import re
from typing import Any

from django.db import migrations, models
from django.db.migrations.recorder import MigrationRecorder

# In JSON. An escaped backslash is matched only so that what follows it is not taken for an escape.
UNSTORABLE = re.compile(r"(\\\\)|\\u0000|[\ud800-\udfff]")
# These become `ShortText`, and may already hold more than their `max_length`.
LEFT_WIDE = {"name", "title", "text", "place", "dice", "landed"}


def replace_what_is_not_text(apps: Any, editor: Any) -> None:
    """PostgreSQL takes no NUL or lone surrogate. SQLite is mended too, so that its backups restore there."""
    for model in apps.get_models():
        kinds = (models.CharField, models.TextField, models.JSONField)
        names = [field.name for field in model._meta.fields if isinstance(field, kinds)]
        rows = model._base_manager.using(editor.connection.alias)
        for pk, *values in rows.order_by("pk").values_list("pk", *names).iterator(100) if names else ():
            text = json.dumps(dict(zip(names, values, strict=True)), ensure_ascii=False)
            if (mended := UNSTORABLE.sub(lambda found: found[1] or "\ufffd", text)) != text:
                rows.filter(pk=pk).update(**json.loads(mended))


def use_stock_types(apps: Any, editor: Any) -> None:
    """A value that does not fit stops the upgrade. None is cut short."""
    if editor.connection.vendor != "postgresql":
        return
    editor.connection.check_constraints()  # a table with checks outstanding cannot be altered
    for model in (MigrationRecorder.Migration, *apps.get_models(include_auto_created=True)):
        ours = model._meta.app_label not in {"migrations", "auth"}
        changes = []
        for field in model._meta.fields:
            column, kind = editor.quote_name(field.column), field.db_type(editor.connection)
            if not (ours and isinstance(field, models.CharField) and field.name in LEFT_WIDE):
                changes.append(f"ALTER {column} TYPE {kind}" + f" USING {column}::jsonb" * (kind == "jsonb"))
        editor.execute(f"ALTER TABLE {editor.quote_name(model._meta.db_table)} {', '.join(changes)}")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]
    run_before = [
        ("accounts", "0002_forget_unknown_names"),
        ("characters", "0002_who_was_played"),
        ("imports", "0002_arrival"),
        ("journal", "0002_filing_and_moves"),
        ("miniatures", "0002_unit_owner"),
        ("play", "0002_touches_and_redo"),
    ]
    operations = [
        migrations.RunPython(replace_what_is_not_text, migrations.RunPython.noop),
        migrations.RunPython(use_stock_types, migrations.RunPython.noop),
    ]
