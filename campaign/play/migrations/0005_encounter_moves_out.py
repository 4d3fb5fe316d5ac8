from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0004_alike_on_both_databases"),
        ("characters", "0007_remove_character_encounter"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="action",
                    name="encounter",
                    field=models.ForeignKey(
                        "encounters.encounter",
                        models.CASCADE,
                        db_index=False,
                        null=True,
                        related_name="actions",
                    ),
                ),
                migrations.DeleteModel(name="Encounter"),
            ]
        ),
        migrations.AlterField(
            model_name="touch",
            name="part",
            field=models.TextField(help_text="A field, and any first key within it, joined by a dot."),
        ),
    ]
