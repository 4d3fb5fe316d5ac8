import msgspec
from django.db import models

from campaign.campaigns.models import Membership
from campaign.characters.models import Character
from campaign.fields import ShortText, SortedKeys
from campaign.play.models import PlayState
from rules.d100.character.advancement import Advance, Experience
from rules.d100.character.creation import Recruit
from rules.record import Refused


class LedgerEntry(PlayState):
    """XP that a PC was awarded, or asked to spend."""

    class Status(models.TextChoices):
        AWARDED = "awarded"
        WAITING = "waiting"
        BOUGHT = "bought"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    character = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="ledger")
    status = models.CharField(max_length=10, choices=Status.choices)
    xp = models.PositiveIntegerField()
    text = ShortText(max_length=120, help_text="An award's reason, or what is bought.")
    purchase = models.JSONField(
        decoder=SortedKeys, default=dict, help_text="The rules' `Advance`. An award has none."
    )
    working = models.JSONField(decoder=SortedKeys, default=dict, help_text="The `Sum` of a purchase's price.")
    made = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.text

    @property
    def advance(self) -> Advance:
        return msgspec.convert(self.purchase, Advance)

    def check_undone(self) -> None:
        if (left := experience_of(self.character).left) < 0:
            raise Refused(
                f"That would leave {self.character} {-left} XP short of what they have bought or asked for. "
                "Undo or decline a purchase first, or award the right amount and then undo this."
            )


def experience_of(character: Character) -> Experience:
    """XP `earned`, `spent`, `waiting` and `left`. It is for the GM and whoever plays the character."""
    totals = dict(character.ledger.filter(removed=False).values_list("status").annotate(models.Sum("xp")))
    counted = (LedgerEntry.Status.AWARDED, LedgerEntry.Status.BOUGHT, LedgerEntry.Status.WAITING)
    return Experience(*(totals.get(each, 0) for each in counted))


class Draft(models.Model):
    """A PC that a member is making. It is not play state until it becomes a character."""

    member = models.ForeignKey(Membership, on_delete=models.CASCADE, related_name="drafts")
    choices = models.JSONField(decoder=SortedKeys, default=dict, help_text="The rules' `Recruit`.")
    reached = models.PositiveSmallIntegerField(default=0, help_text="The furthest step, counted from 0.")
    throws = models.PositiveIntegerField(default=0, help_text="A form drawn before the last throw is stale.")
    character = models.ForeignKey(Character, on_delete=models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["member"], condition=models.Q(character=None), name="one_open_draft_per_member"
            )
        ]

    def __str__(self) -> str:
        return self.recruit.who.name

    @property
    def recruit(self) -> Recruit:
        return msgspec.convert(self.choices, Recruit)
