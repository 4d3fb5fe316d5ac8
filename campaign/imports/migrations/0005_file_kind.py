from django.db import migrations, models

import campaign.fields


class Migration(migrations.Migration):
    dependencies = [("imports", "0004_notes_in_their_places")]

    operations = [
        migrations.RenameField(model_name="draft", old_name="cargo", new_name="file_kind"),
        migrations.AlterField(
            model_name="entry",
            name="found",
            field=models.JSONField(decoder=campaign.fields.SortedKeys, help_text="What a reader found."),
        ),
    ]
