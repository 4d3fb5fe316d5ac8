import re

from django.template import Origin
from django.template.loaders import filesystem


class Unindented(filesystem.Loader):
    """Indentation is for whoever reads a template, so no phone is sent it. Lines keep their numbers."""

    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"\n +", "\n", super().get_contents(origin))
