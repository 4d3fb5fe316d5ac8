from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_alike_on_both_databases"),
        ("characters", "0007_remove_character_encounter"),
        ("encounters", "0002_split_the_sheets"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="character",
            name="characters__campaig_9413eb_idx",
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(
                fields=["campaign", "kind", "removed", "combatant", "name"],
                name="characters__campaig_afb77f_idx",
            ),
        ),
    ]
