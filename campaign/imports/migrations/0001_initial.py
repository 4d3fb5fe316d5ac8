import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made", models.DateTimeField(auto_now_add=True)),
                (
                    "cargo",
                    models.CharField(
                        blank=True, help_text="Blank until the file has been read.", max_length=20
                    ),
                ),
                ("source", models.TextField(blank=True)),
                ("warnings", models.JSONField(default=list)),
                (
                    "question",
                    models.TextField(blank=True, help_text="For a file that can be read in several ways."),
                ),
                (
                    "readings",
                    models.JSONField(default=list, help_text="Its answers, each a key and a label."),
                ),
                (
                    "upload",
                    models.BinaryField(default=b"", help_text="The file, kept only until that is answered."),
                ),
                (
                    "landed",
                    models.CharField(
                        blank=True, help_text="Once saved: the page that shows it.", max_length=200
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to="campaigns.membership",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("found", models.JSONField(help_text="The readers' `Find`.")),
                (
                    "unit",
                    models.JSONField(default=dict, help_text="A unit as its editor holds it, gaps and all."),
                ),
                ("fault", models.TextField(blank=True, help_text="Why it cannot be saved as it is.")),
                ("doubtful", models.BooleanField(default=False, help_text="It has warnings, or notes.")),
                ("left_out", models.BooleanField(default=False)),
                (
                    "draft",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="imports.draft",
                    ),
                ),
            ],
        ),
    ]
