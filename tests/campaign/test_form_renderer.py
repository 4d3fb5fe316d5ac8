import pytest
from django import forms
from django.forms.renderers import DjangoTemplates

MARKUP = "\"'><b>&"


@pytest.mark.parametrize("widget", [forms.RadioSelect, forms.CheckboxSelectMultiple])
def test_a_chip_is_drawn_exactly_as_django_would(widget):
    class Pick(forms.Form):
        pick = forms.MultipleChoiceField(
            choices=[(MARKUP, "Odd"), (0, "None"), (True, "Yes"), ("", "Blank")],
            widget=widget(attrs={"title": MARKUP, "hidden": False, "tabindex": 0}),
        )

    ours, djangos = (Pick({"pick": [MARKUP]}, renderer=each)["pick"] for each in (None, DjangoTemplates()))

    assert [chip.tag() for chip in ours] == [chip.tag() for chip in djangos]
