import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="had_player",
            field=models.BooleanField(default=False, help_text="So only a GM can hand them to anyone."),
        ),
        migrations.AddField(
            model_name="character",
            name="last_player",
            field=models.ForeignKey(
                help_text="Whose private notes they hold.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.membership",
            ),
        ),
    ]
