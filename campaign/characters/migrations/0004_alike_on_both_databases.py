from django.db import migrations, models

import campaign.fields


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_any_pc_may_have_been_played")]

    operations = [
        migrations.AlterModelOptions(name="character", options={"ordering": ["pk"]}),
        migrations.AlterModelOptions(name="dossier", options={"ordering": ["pk"]}),
        migrations.AlterField(
            model_name="character", name="name", field=campaign.fields.ShortText(max_length=80)
        ),
        migrations.AlterField(
            model_name="character",
            name="sheet",
            field=models.JSONField(decoder=campaign.fields.SortedKeys, default=dict),
        ),
    ]
