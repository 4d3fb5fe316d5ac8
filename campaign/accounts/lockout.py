"""How django-axes counts wrong passwords, and what it shows after too many."""

import logging
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import salted_hmac

from campaign.accounts.models import User, fold

MARK_LENGTH = 4  # hex digits: enough to count unknown names apart, and too few to check a guess against


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """All that is kept of the name box. Guesses at "Mara" and at "MARA" count against the same account.

    A name that nobody has may be a password, typed in the wrong box, so a mark stands in for it.
    It still locks, or a lockout would tell a stranger which names exist.
    """
    name = fold((credentials or request.POST).get("username") or "")
    if User.objects.filter(folded_name=name).exists():
        return name
    return f"(unknown {salted_hmac(__name__, name).hexdigest()[:MARK_LENGTH]})"


def locked_out(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    known = User.objects.filter(folded_name=attempted_name(request, None)).first()
    who = repr(known.username) if known else "an unknown name"
    logging.getLogger(__name__).warning("Locked out %s at %s.", who, request.META.get("REMOTE_ADDR"))
    wait = settings.AXES_COOLOFF_TIME.seconds
    page = render(request, "accounts/locked_out.html", {"minutes": wait // 60}, status=429)
    page["Retry-After"] = wait
    return page
