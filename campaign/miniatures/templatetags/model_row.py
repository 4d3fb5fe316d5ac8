"""A unit as a row of models, with hits beside them."""

from collections.abc import Iterable
from functools import lru_cache

import msgspec
from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from rules.allocation.target import Figure

register = template.Library()


@register.filter
def figures(row: Iterable[object]) -> SafeString:
    """Figures, or the plain data that the log keeps of them."""
    return mark_safe("".join(map(_drawn, msgspec.convert(row, list[Figure]))))


@lru_cache(maxsize=4096)
def _drawn(figure: Figure) -> str:
    """A placement changes one model of many, so each is rendered once."""
    return render_to_string("allocation/figure.html", {"figure": figure}).strip()
