from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0006_character_combatant"), ("encounters", "0002_split_the_sheets")]

    operations = [migrations.RemoveField(model_name="character", name="encounter")]
