import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_forget_unknown_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="LastForm",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                ("led_to", models.TextField(blank=True, help_text="Blank while it is being dealt with.")),
                ("expires", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
    ]
