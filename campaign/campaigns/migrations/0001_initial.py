import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaign.campaigns.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("line", models.CharField(default="dh2", max_length=20)),
                ("house_rules", models.JSONField(blank=True, default=list)),
                ("rule_changes", models.JSONField(blank=True, default=dict)),
                (
                    "plays_d100",
                    models.BooleanField(default=True, help_text="Without it, only miniatures are shown."),
                ),
                (
                    "game_settings",
                    models.JSONField(
                        blank=True, default=dict, help_text="Critical rows, and each miniatures game's own."
                    ),
                ),
                (
                    "gm_confirms",
                    models.BooleanField(default=False, verbose_name="only a GM confirms results"),
                ),
                ("hints", models.BooleanField(default=True, verbose_name="show the odds beside each option")),
                (
                    "published",
                    models.BooleanField(
                        default=False, help_text="Anyone may read the pages meant for anyone."
                    ),
                ),
                ("removed", models.BooleanField(default=False, help_text="It is in its GMs' bin.")),
                ("sequence", models.BigIntegerField(default=0, editable=False)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("player", "Player"), ("gm", "GM")], default="player", max_length=10
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("player", "Player"), ("gm", "GM")], default="player", max_length=10
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=campaign.campaigns.models.new_token,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("expires", models.DateTimeField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "invited_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="campaigns.membership",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                fields=("campaign", "user"), name="one_membership_per_campaign"
            ),
        ),
    ]
