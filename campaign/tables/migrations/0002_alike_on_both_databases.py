from django.db import migrations

import campaign.fields


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_stock_columns"), ("tables", "0001_initial")]

    operations = [
        migrations.AlterModelOptions(name="table", options={"ordering": ["pk"]}),
        migrations.AlterField(
            model_name="table", name="dice", field=campaign.fields.ShortText(max_length=20)
        ),
        migrations.AlterField(
            model_name="table", name="name", field=campaign.fields.ShortText(max_length=80)
        ),
    ]
