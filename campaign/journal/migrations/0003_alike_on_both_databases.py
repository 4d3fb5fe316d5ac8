from django.db import migrations

import campaign.fields


class Migration(migrations.Migration):
    dependencies = [("journal", "0002_filing_and_moves")]

    operations = [
        migrations.AlterModelOptions(name="attendance", options={"ordering": ["pk"]}),
        migrations.AlterModelOptions(name="gamesession", options={"ordering": ["pk"]}),
        migrations.AlterModelOptions(name="link", options={"ordering": ["pk"]}),
        migrations.AlterModelOptions(name="page", options={"ordering": ["pk"]}),
        migrations.AlterModelOptions(name="picture", options={"ordering": ["pk"]}),
        migrations.AlterField(
            model_name="gamesession",
            name="place",
            field=campaign.fields.ShortText(blank=True, max_length=200),
        ),
        migrations.AlterField(
            model_name="gamesession",
            name="title",
            field=campaign.fields.ShortText(blank=True, max_length=120),
        ),
        migrations.AlterField(
            model_name="page", name="title", field=campaign.fields.ShortText(max_length=120)
        ),
        migrations.AlterField(
            model_name="picture",
            name="name",
            field=campaign.fields.ShortText(help_text="What the page's text calls it.", max_length=80),
        ),
    ]
