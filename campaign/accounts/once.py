"""A form that arrives twice is acted on once, and both copies lead to the same page.

Django masks the CSRF token afresh whenever it draws a page, so two posts that agree even in that are one
form sent twice. No form or view need do anything. Taps sent by htmx are told apart by `play.pages.token_of`.
"""

import time
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.accounts.access import Request, sign_in_as, signed_in
from campaign.accounts.models import LastForm, one_at_a_time

MASKED_TOKEN_LENGTH = 64
WAIT_SECONDS, LOOK_EVERY = 5.0, 0.05
LONGEST_REQUEST = timedelta(minutes=1)  # after which the server that had the first copy is taken for dead
REMEMBERED_FOR = timedelta(hours=1)

View = TypeVar("View", bound=Callable[..., HttpResponse])


def repeatable(view: View) -> View:
    """For a POST that changes nothing, and must work while the database cannot be written to."""
    vars(view)["repeatable"] = True
    return view


def signs_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view whose form sets a password and signs its sender in. Such forms are taken one at a time.

    A browser drops the first copy's answer, cookies and all, so the second must sign them in too.
    It may, because it carries the same password.
    """

    @login_not_required
    @wraps(view)
    def guarded(request: Request, /, **parts: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, **parts)
        with one_at_a_time():
            if request.user.is_authenticated or not _is_a_drawn_form(request):
                return view(request, **parts)
            if first := _answered(request).filter(user__is_active=True).first():
                sign_in_as(request, first.user)
                return HttpResponseRedirect(first.led_to)
            response = view(request, **parts)
            if isinstance(response, HttpResponseRedirect):
                expires = timezone.now() + LONGEST_REQUEST
                sent = {"fingerprint": _fingerprint(request), "led_to": response.url, "expires": expires}
                LastForm.objects.update_or_create(user=signed_in(request), defaults=sent)
            return response

    return guarded


class OnceMiddleware:
    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        response = self.get_response(request)
        claim = vars(request).get("claimed_form")
        if claim is None:
            # Signing in changes the CSRF secret, so a copy sent after the first one's answer is refused.
            if response.status_code == 403 and request.user.is_authenticated and _is_a_drawn_form(request):
                first = _answered(request).filter(user=signed_in(request)).first()
                return HttpResponseRedirect(first.led_to) if first else response
            return response
        if isinstance(response, HttpResponseRedirect):
            claim.update(led_to=response.url, expires=timezone.now() + REMEMBERED_FOR)
        else:  # it was refused, or only shown again, so it may be sent again
            claim.update(fingerprint="")
        return response

    def process_view(self, request: Request, view: Any, *arguments: Any) -> HttpResponse | None:
        if hasattr(view, "repeatable") or not (request.user.is_authenticated and _is_a_drawn_form(request)):
            return None
        fingerprint = _fingerprint(request)
        user = signed_in(request)
        LastForm.objects.get_or_create(user=user)
        last = LastForm.objects.filter(user=user)
        same = last.filter(fingerprint=fingerprint)
        give_up = time.monotonic() + WAIT_SECONDS
        while True:
            now = timezone.now()
            first = same.filter(expires__gt=now).first()
            if first is None:
                # One statement, so that of two copies that get here together only one goes on.
                free = last.exclude(fingerprint=fingerprint, expires__gt=now)
                if free.update(fingerprint=fingerprint, led_to="", expires=now + LONGEST_REQUEST):
                    vars(request)["claimed_form"] = same
                    return None
            elif first.led_to:
                return HttpResponseRedirect(first.led_to)
            if time.monotonic() >= give_up:
                return render(request, "accounts/already_sent.html", status=409)
            time.sleep(LOOK_EVERY)


def _is_a_drawn_form(request: Request) -> bool:
    return not request.htmx and len(request.POST.get("csrfmiddlewaretoken", "")) == MASKED_TOKEN_LENGTH


def _answered(request: Request) -> QuerySet[LastForm]:
    same = LastForm.objects.filter(fingerprint=_fingerprint(request), expires__gt=timezone.now())
    return same.exclude(led_to="")


def _fingerprint(request: Request) -> str:
    files = [(field, file.name, file.size) for field, sent in request.FILES.lists() for file in sent]
    whole = repr((request.get_full_path(), sorted(request.POST.lists()), files))
    return salted_hmac(__name__, whole, algorithm="sha256").hexdigest()
