from django.db import migrations, models

from campaign.fields import ShortText, SortedKeys


class Migration(migrations.Migration):
    initial = True
    dependencies = [("characters", "0004_alike_on_both_databases"), ("play", "0004_alike_on_both_databases")]

    operations = [
        # It was play's, and keeps its table.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Encounter",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "campaign",
                            models.ForeignKey(
                                "campaigns.campaign", models.CASCADE, related_name="%(class)ss"
                            ),
                        ),
                        ("removed", models.BooleanField(default=False)),
                        ("kind", models.CharField(max_length=20)),
                        ("name", ShortText(max_length=80)),
                        (
                            "stage",
                            models.CharField(
                                choices=[
                                    ("prepared", "Prepared"),
                                    ("running", "Running"),
                                    ("ended", "Ended"),
                                ],
                                default="prepared",
                                max_length=10,
                            ),
                        ),
                        ("state", models.JSONField(decoder=SortedKeys, default=dict)),
                    ],
                    options={"db_table": "play_encounter", "ordering": ["pk"], "abstract": False},
                )
            ]
        ),
        migrations.CreateModel(
            name="Combatant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey("campaigns.campaign", models.CASCADE, related_name="%(class)ss"),
                ),
                ("removed", models.BooleanField(default=False)),
                (
                    "encounter",
                    models.ForeignKey("encounters.encounter", models.CASCADE, related_name="combatants"),
                ),
                ("character", models.ForeignKey("characters.character", models.CASCADE, related_name="+")),
                (
                    "side",
                    models.CharField(
                        choices=[("party", "Ally"), ("enemy", "Enemy"), ("neutral", "Neutral")], max_length=10
                    ),
                ),
                ("state", models.JSONField(decoder=SortedKeys, default=dict)),
            ],
            options={"ordering": ["pk"], "abstract": False},
        ),
    ]
