from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_daemonic_still_doubles"), ("encounters", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="character",
            name="combatant",
            field=models.OneToOneField(
                "encounters.combatant",
                models.SET_NULL,
                help_text="Their place in the encounter that they are in. An NPC with one is a copy, and keeps it.",
                null=True,
                related_name="+",
            ),
        )
    ]
