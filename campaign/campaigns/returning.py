from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme


def way_back(request: HttpRequest, campaign_id: int, otherwise: str = "campaigns:members") -> str:
    """The address's `next`, for a form that stands on more than one page."""
    asked = request.GET.get("next", "")
    if asked.startswith("/") and asked.isprintable() and url_has_allowed_host_and_scheme(asked, None):
        return asked
    return reverse(otherwise, args=[campaign_id])
