from collections.abc import Callable, Iterator
from typing import Any

from django.db import migrations

from campaign.encounters.migrations._fight_state import Names, Split, lasting, with_uses

Rows = Callable[[str], Any]
NAMES = Names(
    "characters.character",
    "play.encounter",
    "encounters.encounter",
    "encounters.combatant",
    "play.action",
    "_id",
)
AT_A_TIME = 200


def split_the_sheets(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(editor.connection.alias)

    for campaign in list(rows("campaigns.Campaign").values_list("pk", flat=True)):
        _split_campaign(rows, campaign)
    # A PC in the making and a file being previewed hold profiles too.
    for model, name in (("advancement.Draft", "choices"), ("imports.Entry", "found")):
        for batch in _batches(rows(model), name):
            for row in batch:
                rows(model).filter(pk=row["id"]).update(**{name: with_uses(row[name])})


def _split_campaign(rows: Rows, campaign: int) -> None:
    encounters, characters, combatants, actions = (
        rows(model).filter(campaign_id=campaign)
        for model in (NAMES.encounter, NAMES.character, NAMES.combatant, NAMES.action)
    )

    def new_combatant(character: int, encounter: int) -> int:
        return int(combatants.create(campaign_id=campaign, character_id=character, encounter_id=encounter).pk)

    split = Split(NAMES, new_combatant)
    for row in list(encounters.values("id", "kind", "stage", "removed", "state")):
        split.note_encounter(row)
    for row in (people := list(characters.values("id", "kind", "encounter", "sheet"))):
        split.note_character(row)
    for row in actions.values("id", "number", "status", "encounter", "changes").iterator(AT_A_TIME):
        split.note_action(row)
    split.wind_back()

    for row in split.combatants():
        combatants.filter(pk=row["id"]).update(side=row["side"], state=row["state"])
    for row in people:
        values = {"sheet": lasting(row["sheet"]), "combatant_id": split.combatant_of[row["id"]]}
        characters.filter(pk=row["id"]).update(**values)
    for batch in _batches(actions, "wizard", "number", "status", "encounter", "plan", "setup", "changes"):
        for row in batch:
            row["changes"] = split.changes(row)
            values = {"changes": row["changes"], "plan": split.plan(row), "setup": with_uses(row["setup"])}
            actions.filter(pk=row["id"]).update(**values)
        _index_again(rows("play.Touch"), batch)


def _batches(rows: Any, *fields: str) -> Iterator[list[dict[str, Any]]]:
    """Each is read whole, since its rows are then written."""
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk").values("id", *fields)[:AT_A_TIME]):
        yield batch
        last = batch[-1]["id"]


def _index_again(touches: Any, actions: list[dict[str, Any]]) -> None:
    touches.filter(action__in=[action["id"] for action in actions]).delete()
    touches.bulk_create(
        touches.model(
            action_id=action["id"],
            model=model,
            row=row,
            part=part,
            how="wizard" if action["wizard"] else "hand",
            number=action["number"],
        )
        for action in actions
        for model, row, part in sorted(
            {(each["model"], each["pk"], ".".join(each["path"][:2])) for each in action["changes"]}
        )
    )


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0001_initial"),
        ("characters", "0006_character_combatant"),
        ("advancement", "0002_alike_on_both_databases"),
        ("imports", "0004_notes_in_their_places"),
    ]

    operations = [migrations.RunPython(split_the_sheets)]
