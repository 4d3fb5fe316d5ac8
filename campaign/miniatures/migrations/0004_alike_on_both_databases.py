from django.db import migrations, models

import campaign.fields


class Migration(migrations.Migration):
    dependencies = [("miniatures", "0003_makers_own_their_units")]

    operations = [
        migrations.AlterModelOptions(name="unit", options={"ordering": ["pk"]}),
        migrations.AlterField(model_name="unit", name="name", field=campaign.fields.ShortText(max_length=80)),
        migrations.AlterField(
            model_name="unit",
            name="stats",
            field=models.JSONField(
                decoder=campaign.fields.SortedKeys,
                default=dict,
                help_text="The game's own record of it, less its name.",
            ),
        ),
    ]
