from django.db import migrations, models

import campaign.fields


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_stock_columns")]

    operations = [
        migrations.AlterModelOptions(name="campaign", options={"ordering": ["name", "pk"]}),
        migrations.AlterModelOptions(name="membership", options={"ordering": ["pk"]}),
        migrations.AlterField(
            model_name="campaign",
            name="game_settings",
            field=models.JSONField(
                blank=True,
                decoder=campaign.fields.SortedKeys,
                default=dict,
                help_text="Critical rows, and each miniatures game's own.",
            ),
        ),
        migrations.AlterField(
            model_name="campaign", name="name", field=campaign.fields.ShortText(max_length=80)
        ),
        migrations.AlterField(
            model_name="campaign",
            name="rule_changes",
            field=models.JSONField(blank=True, decoder=campaign.fields.SortedKeys, default=dict),
        ),
    ]
