from html import escape
from typing import Any

from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.safestring import SafeString

CHIPS = {"django/forms/widgets/radio_option.html", "django/forms/widgets/checkbox_option.html"}


class FormRenderer(TemplatesSetting):
    """Gives every `{{ form }}` the site's own markup."""

    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"

    def render(self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None) -> str:
        if template_name in CHIPS and not context["widget"]["wrap_label"]:
            return _input(context["widget"])
        return super().render(template_name, context, request)


def _input(widget: dict[str, Any]) -> SafeString:
    """Django takes four nested templates over this, and an attack in a crowd has a hundred chips."""
    has = {"type": widget["type"], "name": widget["name"], "value": str(widget["value"])} | widget["attrs"]
    attributes = (
        name if value is True else f'{name}="{escape(str(value))}"'
        for name, value in has.items()
        if value is not False
    )
    return SafeString(f"<input {' '.join(attributes)}>")
