from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Gives every `{{ form }}` the site's own markup."""

    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"
