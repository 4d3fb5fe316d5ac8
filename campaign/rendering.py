"""How templates are loaded, and which of them draw a form."""

import re

from django.forms.renderers import TemplatesSetting
from django.template import Origin
from django.template.loaders import filesystem


class FormRenderer(TemplatesSetting):
    """Gives every `{{ form }}` the site's own markup."""

    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"


class Unindented(filesystem.Loader):
    """Indentation is for whoever reads a template, so no phone is sent it. Lines keep their numbers."""

    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"\n +", "\n", super().get_contents(origin))
