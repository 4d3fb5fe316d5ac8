from django.db import migrations, models

import campaign.fields


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_stock_columns"), ("advancement", "0001_initial")]

    operations = [
        migrations.AlterModelOptions(name="ledgerentry", options={"ordering": ["pk"]}),
        migrations.AlterField(
            model_name="draft",
            name="choices",
            field=models.JSONField(
                decoder=campaign.fields.SortedKeys, default=dict, help_text="The rules' `Recruit`."
            ),
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="purchase",
            field=models.JSONField(
                decoder=campaign.fields.SortedKeys,
                default=dict,
                help_text="The rules' `Advance`. An award has none.",
            ),
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="text",
            field=campaign.fields.ShortText(
                help_text="An award's reason, or what is bought.", max_length=120
            ),
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="working",
            field=models.JSONField(
                decoder=campaign.fields.SortedKeys, default=dict, help_text="The `Sum` of a purchase's price."
            ),
        ),
    ]
