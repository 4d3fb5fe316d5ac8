from django import forms

from campaign.characters.pictures import LIMITS, PictureField

FRAME = (480, 600)


class PortraitForm(forms.Form):
    picture = PictureField(
        FRAME,
        help_text=f"{LIMITS} A PC’s is no secret from the group.",
        error_messages={"required": "Choose a picture first."},
    )
