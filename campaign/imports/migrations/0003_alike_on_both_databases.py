from django.db import migrations, models

import campaign.fields


class Migration(migrations.Migration):
    dependencies = [("imports", "0002_arrival")]

    operations = [
        migrations.AlterModelOptions(name="draft", options={"ordering": ["pk"]}),
        migrations.AlterModelOptions(name="entry", options={"ordering": ["pk"]}),
        migrations.AlterField(
            model_name="draft",
            name="landed",
            field=campaign.fields.ShortText(
                blank=True, help_text="Once saved: the page that shows it.", max_length=200
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="found",
            field=models.JSONField(decoder=campaign.fields.SortedKeys, help_text="The readers' `Find`."),
        ),
        migrations.AlterField(
            model_name="entry", name="name", field=campaign.fields.ShortText(max_length=80)
        ),
        migrations.AlterField(
            model_name="entry",
            name="unit",
            field=models.JSONField(
                decoder=campaign.fields.SortedKeys,
                default=dict,
                help_text="A unit as its editor holds it, gaps and all.",
            ),
        ),
    ]
