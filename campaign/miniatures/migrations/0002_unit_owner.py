import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
        ("miniatures", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="unit",
            name="owner",
            field=models.ForeignKey(
                help_text="The player who may change it, as every GM may.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="units",
                to="campaigns.membership",
            ),
        ),
    ]
