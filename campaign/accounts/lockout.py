"""How django-axes counts wrong passwords, and what it shows after too many."""

import logging
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.accounts.models import User, fold

LONGEST_STORED_NAME = 255


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Guesses at "Mara" and at "MARA" count against the same account."""
    return fold((credentials or request.POST).get("username") or "")[:LONGEST_STORED_NAME]


def locked_out(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    # A name that nobody has may be a password, typed in the wrong box.
    known = User.objects.filter(folded_name=attempted_name(request, None).replace("\0", "")).first()
    who = repr(known.username) if known else "an unknown name"
    logging.getLogger(__name__).warning("Locked out %s at %s.", who, request.META.get("REMOTE_ADDR"))
    wait = settings.AXES_COOLOFF_TIME.seconds
    page = render(request, "accounts/locked_out.html", {"minutes": wait // 60}, status=429)
    page["Retry-After"] = wait
    return page
