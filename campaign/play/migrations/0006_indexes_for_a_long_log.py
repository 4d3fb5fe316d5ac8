from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_alike_on_both_databases"),
        ("encounters", "0002_split_the_sheets"),
        ("play", "0005_encounter_moves_out"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="action",
            index=models.Index(
                fields=["campaign", "wizard", "status"], name="play_action_campaig_81c7f8_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="action",
            index=models.Index(
                fields=["encounter", "status", "number"], name="play_action_encount_63c80d_idx"
            ),
        ),
    ]
