from typing import Any

import msgspec
from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse

from campaign.campaigns.models import Membership
from campaign.characters.wording import DossierWording, SheetWording
from campaign.fields import ShortText, SortedKeys
from campaign.play.gate import Gate
from campaign.play.models import Encounter, PlayState, Seat
from rules.d100.creation import unhurt
from rules.d100.profile import Kind, Profile
from rules.record import Refused, to_data


class Character(PlayState):
    """A PC or NPC. `sheet` holds the rules' `Profile`, less the fields that are columns."""

    name = ShortText(max_length=80)
    kind = models.CharField(max_length=10, choices=[(kind.value, kind.label) for kind in Kind])
    sheet = models.JSONField(decoder=SortedKeys, default=dict)
    gm_notes = models.TextField(blank=True)
    encounter = models.ForeignKey(
        Encounter,
        on_delete=models.SET_NULL,
        null=True,
        related_name="combatants",
        help_text="The fight that they are in. An NPC in a fight is a copy, and belongs to it.",
    )
    had_player = models.BooleanField(default=False, help_text="So only a GM can hand them to anyone.")
    last_player = models.ForeignKey(
        Membership,
        on_delete=models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Whose private notes they hold.",
    )

    class Meta(PlayState.Meta):
        indexes = [models.Index(fields=["campaign", "kind"])]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("website:character", args=[self.campaign_id, self.pk])

    @classmethod
    def of(cls, profile: Profile, **fields: Any) -> "Character":
        return cls(**columns(profile), **fields)

    @property
    def profile(self) -> Profile:
        who = msgspec.convert(
            self.sheet | {"id": str(self.pk), "name": self.name, "kind": self.kind}, Profile
        )
        return unhurt(who) if self.in_bestiary else who

    @property
    def in_bestiary(self) -> bool:
        """An NPC that copies are made from. It is never hurt, whatever was imported or stored."""
        return bool(self.pk) and not self.is_pc and self.encounter_id is None

    @property
    def is_pc(self) -> bool:
        return self.kind == Kind.PC

    def wording(self) -> SheetWording:
        return SheetWording(self)

    def store(self, gate: Gate, profile: Profile) -> None:
        gate.change(self, **columns(profile))


@receiver(post_save, sender=Seat)
def _remember_player(instance: Seat, raw: bool, **_: Any) -> None:
    """A seat goes with its member, by however they leave. What it showed them must still be guarded."""
    if instance.key.isdecimal() and not raw:
        character = Character.objects.filter(campaign_id=instance.campaign_id, pk=instance.key)
        character.update(had_player=True)
        if not instance.member.is_gm:  # a GM who stands in leaves the notes as the player's
            character.update(last_player=instance.member)


class Portrait(models.Model):
    """One that was replaced is kept, so that undo can bring it back."""

    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="+")
    webp = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait {self.pk}"


class Dossier(PlayState):
    """The parts of a sheet that no rule reads. They have a table of their own, so play never loads them."""

    character = models.OneToOneField(Character, on_delete=models.CASCADE, primary_key=True, related_name="+")
    background = models.TextField(blank=True)
    private_notes = models.TextField(blank=True)
    portrait = models.ForeignKey(Portrait, on_delete=models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return str(self.character)

    @classmethod
    def of(cls, character: Character) -> "Dossier":
        """An empty one stands in until something is written."""
        found = cls.objects.filter(pk=character.pk).first()
        return found or cls(character=character, campaign_id=character.campaign_id)

    def wording(self) -> DossierWording:
        return DossierWording(self)

    def store(self, gate: Gate, **values: Any) -> None:
        Dossier.objects.get_or_create(pk=self.pk, campaign_id=self.campaign_id)
        gate.change(self, **values)


def columns(profile: Profile) -> dict[str, Any]:
    sheet = to_data(profile)
    try:
        msgspec.convert(sheet, Profile)  # never write a sheet that could not be read back
    except msgspec.ValidationError as fault:
        raise Refused(f"That is more than a sheet can hold, so {profile} is unchanged.") from fault
    del sheet["id"]
    return {"name": sheet.pop("name"), "kind": sheet.pop("kind"), "sheet": sheet}
