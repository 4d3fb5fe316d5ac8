"""In Deathwatch any Daemonic rating used to double TB, and an import stored what it added. Now it multiplies.

So a higher rating becomes 2, which soaks what it always did. The archive's upgrade uses these functions too.
"""

from typing import Any

from django.db import migrations

DOUBLES = 2
NOTE = (
    "Daemonic was {}, when any rating doubled TB. The rating is now the multiplier, so it has been set to 2."
)


def now_multiplies(line: Any, rule_changes: Any) -> bool:
    return line == "dw" and bool(rule_changes.get("unnatural_multiplies", True))


def character(record: dict[str, Any]) -> dict[str, Any]:
    """The fields of a character that change. The GM is left a note of the old rating."""
    was = record["sheet"].get("daemonic", 0)
    note = NOTE.format(was) if was > DOUBLES else ""
    notes = "\n\n".join(filter(None, (record.get("gm_notes"), note)))
    return {"sheet": _doubling(record["sheet"]), "gm_notes": notes}


def action(record: dict[str, Any]) -> dict[str, Any]:
    """The fields of an action that change, so that neither finishing it nor undoing it brings a rating back."""
    changes = [
        each | {side: min(each[side], DOUBLES) for side in ("before", "after") if side in each}
        if each["path"] == ["sheet", "daemonic"]
        else _doubling(each)
        for each in record["changes"]
    ]
    return {"changes": changes, "setup": _doubling(record["setup"])}


def _doubling(value: Any) -> Any:
    """With every sheet inside it put right."""
    if isinstance(value, list):
        return [_doubling(each) for each in value]
    if not isinstance(value, dict):
        return value
    is_a_sheet = {"daemonic", "unnatural"} <= value.keys()
    rating = {"daemonic": min(value["daemonic"], DOUBLES)} if is_a_sheet else {}
    return {key: _doubling(each) for key, each in value.items()} | rating


def keep_the_soak(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(editor.connection.alias)

    campaigns = rows("campaigns.Campaign").values_list("pk", "line", "rule_changes")
    affected = [pk for pk, line, changes in campaigns if now_multiplies(line, changes)]
    for model, upgrade, fields in (
        ("characters.Character", character, ("sheet", "gm_notes")),
        ("play.Action", action, ("changes", "setup")),
    ):
        for pk in list(rows(model).filter(campaign__in=affected).values_list("pk", flat=True)):
            row = rows(model).filter(pk=pk)
            if (new := upgrade(old := row.values(*fields).get())) != old:
                row.update(**new)


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_alike_on_both_databases"),
        ("campaigns", "0003_alike_on_both_databases"),
        ("play", "0004_alike_on_both_databases"),
    ]
    operations = [migrations.RunPython(keep_the_soak, migrations.RunPython.noop)]
