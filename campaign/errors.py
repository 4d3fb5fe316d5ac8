"""The error pages that need more than a template. Django finds 403, 404 and 500.html by itself."""

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    context = {
        "unknown_host": isinstance(exception, DisallowedHost),
        "too_big": isinstance(exception, RequestDataTooBig | TooManyFieldsSent),
        "host": request.headers.get("Host", ""),
    }
    # Rendered without the request, which may have been refused before it had a session or a user.
    return HttpResponse(render_to_string("400.html", context), status=400)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    context = {
        "wrong_address": reason.startswith(("Origin checking", "Referer checking")),
        "origin": request.headers.get("Origin", ""),
        "site_url": settings.SITE_URL,
    }
    return HttpResponse(render_to_string("403_csrf.html", context, request), status=403)
