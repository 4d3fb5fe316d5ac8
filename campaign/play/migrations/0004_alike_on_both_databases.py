from django.db import migrations, models

import campaign.fields


class Migration(migrations.Migration):
    dependencies = [("play", "0003_index_the_log")]

    operations = [
        # No column changes, but SQLite would copy the whole log for each.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="action",
                    name="answers",
                    field=models.JSONField(decoder=campaign.fields.SortedKeys, default=list),
                ),
                migrations.AlterField(
                    model_name="action",
                    name="changes",
                    field=models.JSONField(decoder=campaign.fields.SortedKeys, default=list),
                ),
                migrations.AlterField(
                    model_name="action",
                    name="lines",
                    field=models.JSONField(decoder=campaign.fields.SortedKeys, default=list),
                ),
                migrations.AlterField(
                    model_name="action",
                    name="plan",
                    field=models.JSONField(decoder=campaign.fields.SortedKeys, default=dict),
                ),
                migrations.AlterField(
                    model_name="action",
                    name="setup",
                    field=models.JSONField(decoder=campaign.fields.SortedKeys, default=dict),
                ),
            ]
        ),
        migrations.AlterModelOptions(name="action", options={"ordering": ["pk"]}),
        migrations.AlterModelOptions(name="encounter", options={"ordering": ["pk"]}),
        migrations.AlterModelOptions(name="seat", options={"ordering": ["pk"]}),
        migrations.AlterField(
            model_name="encounter", name="name", field=campaign.fields.ShortText(max_length=80)
        ),
        migrations.AlterField(
            model_name="encounter",
            name="state",
            field=models.JSONField(decoder=campaign.fields.SortedKeys, default=dict),
        ),
    ]
