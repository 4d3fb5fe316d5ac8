from typing import Any

from django.db import migrations, models

import campaign.journal.models


def file_pages(apps: Any, editor: Any) -> None:
    for page in apps.get_model("journal", "Page").objects.using(editor.connection.alias).iterator(100):
        page.save(update_fields=["filed_as", "vocabulary"])


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
        ("journal", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamesession",
            name="moved_from",
            field=models.DateTimeField(
                help_text="When it was to start, before it was last moved.", null=True
            ),
        ),
        migrations.AddField(
            model_name="page",
            name="filed_as",
            field=campaign.journal.models.DerivedField(
                campaign.journal.models.filing_of, default="", editable=False
            ),
        ),
        migrations.AddField(
            model_name="page",
            name="vocabulary",
            field=campaign.journal.models.DerivedField(
                campaign.journal.models.vocabulary_of, default="", editable=False
            ),
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["campaign", "filed_as"], name="journal_pag_campaig_1730b3_idx"),
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(
                fields=["campaign", "kind", "filed_as"], name="journal_pag_campaig_bbd876_idx"
            ),
        ),
        migrations.RunPython(file_pages, migrations.RunPython.noop),
    ]
