import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
        ("play", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Touch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("model", models.CharField(max_length=100)),
                ("row", models.BigIntegerField()),
                ("part", models.TextField(help_text="A field, and any first key within it: “sheet.damage”.")),
                (
                    "how",
                    models.CharField(choices=[("hand", "By Hand"), ("wizard", "By Wizard")], max_length=10),
                ),
                ("number", models.BigIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="action",
            name="undone",
            field=models.DateTimeField(
                help_text="The same for all that one undo or rewind took back.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="action",
            name="status",
            field=models.CharField(
                choices=[
                    ("open", "Open"),
                    ("done", "Done"),
                    ("undone", "Undone"),
                    ("withdrawn", "Withdrawn"),
                    ("noted", "Noted"),
                ],
                default="open",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="action",
            index=models.Index(
                condition=models.Q(("undone__isnull", False)), fields=["encounter", "undone"], name="to_redo"
            ),
        ),
        migrations.AddField(
            model_name="touch",
            name="action",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="touches", to="play.action"
            ),
        ),
        migrations.AddIndex(
            model_name="touch",
            index=models.Index(
                fields=["row", "model", "how", "part", "number"], name="play_touch_row_3c7e65_idx"
            ),
        ),
    ]
