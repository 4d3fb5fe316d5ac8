from datetime import timedelta

from django import forms
from django.db import transaction
from django.utils import timezone
from django.utils.html import format_html

from campaign.accounts.models import User
from campaign.campaigns.models import Campaign, Invitation, Membership, Role
from rules.d100.editions import DEFAULT_LINE, EDITIONS
from rules.d100.house_rules import PRESETS

MINIATURES = "miniatures"


class StartCampaignForm(forms.ModelForm):
    line = forms.ChoiceField(
        label="Game",
        choices=[*((key, line.name) for key, line in EDITIONS.items()), (MINIATURES, "Only miniatures")],
    )
    preset = forms.ChoiceField(
        label="House rules",
        choices=[
            (key, format_html("{} <small>{}</small>", preset.name, preset.summary))
            for key, preset in PRESETS.items()
        ],
        initial=next(iter(PRESETS)),
        widget=forms.RadioSelect,
        help_text="A starting point. You can switch each rule on or off later.",
    )

    class Meta:
        model = Campaign
        fields = ["name", "line"]
        widgets = {"name": forms.TextInput({"autofocus": True})}

    @transaction.atomic
    def start(self, gm: User) -> Campaign:
        self.instance.house_rules = sorted(
            rule.value for rule in PRESETS[self.cleaned_data["preset"]].switches
        )
        if self.cleaned_data["line"] == MINIATURES:
            self.instance.line, self.instance.plays_d100 = DEFAULT_LINE, False
        campaign: Campaign = self.save()
        campaign.memberships.create(user=gm, role=Role.GM)
        return campaign


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(label="Joins as", choices=Role.choices, coerce=Role)


class InvitationForm(RoleForm):
    days = forms.TypedChoiceField(
        label="Works for", choices=[(1, "A day"), (7, "A week"), (30, "30 days")], initial=7, coerce=int
    )

    def invite(self, gm: Membership) -> Invitation:
        expires = timezone.now() + timedelta(days=self.cleaned_data["days"])
        return gm.invitations.create(campaign=gm.campaign, role=self.cleaned_data["role"], expires=expires)
