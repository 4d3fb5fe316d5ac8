from django import forms

from campaign.characters.editor.fields import name_field


def words_field(label: str, longest: int, *, required: bool = True) -> forms.CharField:
    """Checked as a name is, but with a length of its own."""
    validators = [each for each in name_field().validators if not hasattr(each, "limit_value")]
    return forms.CharField(label=label, max_length=longest, required=required, validators=validators)
