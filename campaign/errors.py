"""The error pages that need more than a template. Django finds 403.html and 404.html by itself."""

import sys
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.db import DataError, Error, connection
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse

from campaign.accounts.access import Request
from campaign.hosting.database.upgrade import is_from_newer_version
from campaign.hosting.faults import Fault, diagnose


def server_error(request: Request) -> HttpResponse:
    error = sys.exception()
    if fault := diagnose(error):
        return unavailable(request, fault)
    if isinstance(error, DataError):  # PostgreSQL refused a value
        return bad_request(request, error)
    with suppress(Error):
        if isinstance(error, Error) and is_from_newer_version():  # another process has upgraded it
            return unavailable(request, Fault.NEWER)
    return HttpResponse(render_to_string("500.html"), status=500)


def unavailable(request: Request, fault: Fault) -> HttpResponse:
    vars(request)["fault"] = fault  # for the log
    if not connection.in_atomic_block:
        connection.close()  # one that was opened read-only would stay so
    kind = "text/plain"
    if request.path == reverse("health"):
        body = "unavailable\n"
    elif request.htmx:
        body = f"{fault.cause} What you entered is still here. For whoever runs the site: {fault.way_out}"
    else:
        body, kind = render_to_string("503.html", {"fault": fault}), "text/html"
    return HttpResponse(body, f"{kind}; charset=utf-8", 503, headers={"Cache-Control": "no-store"})


def bad_request(request: Request, exception: Exception) -> HttpResponse:
    if fault := diagnose(exception):  # Django blames the request for a session that it could not save
        return unavailable(request, fault)
    too_big = _limit_passed(exception)
    if too_big and request.htmx:
        return HttpResponse(f"{too_big} What you entered is still here.", "text/plain; charset=utf-8", 400)
    context = {
        "unknown_host": isinstance(exception, DisallowedHost),
        "too_big": too_big,
        "host": request.headers.get("Host", ""),
    }
    # Rendered without the request, which may have been refused before it had a session or a user.
    return HttpResponse(render_to_string("400.html", context), status=400)


def _limit_passed(exception: Exception) -> str:
    if isinstance(exception, RequestDataTooBig):
        return f"A form can send {settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20:g} MB of text at most."
    if isinstance(exception, TooManyFieldsSent):
        return f"A form can send {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields at most."
    return "The database cannot hold one of those values." if isinstance(exception, DataError) else ""


def csrf_failure(request: Request, reason: str = "") -> HttpResponse:
    context = {
        "wrong_address": reason.startswith(("Origin checking", "Referer checking")),
        "origin": request.headers.get("Origin", ""),
        "site_url": settings.SITE_URL,
    }
    return HttpResponse(render_to_string("403_csrf.html", context, request), status=403)
