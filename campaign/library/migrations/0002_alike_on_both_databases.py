from django.db import migrations, models

import campaign.fields


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_stock_columns"), ("library", "0001_initial")]

    operations = [
        migrations.AlterModelOptions(name="ware", options={"ordering": ["pk"]}),
        migrations.AlterField(model_name="ware", name="name", field=campaign.fields.ShortText(max_length=80)),
        migrations.AlterField(
            model_name="ware",
            name="stats",
            field=models.JSONField(decoder=campaign.fields.SortedKeys, default=dict),
        ),
    ]
