"""What is done for every request, besides `accounts/once.py`."""

import logging
import re
import time
from collections.abc import Callable
from functools import cache
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import resolve_url
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.views.decorators.gzip import gzip_page
from django_htmx.http import HttpResponseClientRedirect

from campaign.accounts.access import Request
from campaign.hosting.database.watch import database_is_lost, may_have_changed
from campaign.hosting.faults import Fault, Unavailable
from campaign.hosting.server.logs import describe

COOKIE = "time_zone"


@cache
def known_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"Factory", "localtime"} | {"UTC"})


def zone_in_words() -> str:
    """Such as "New York time"."""
    region, _, city = timezone.get_current_timezone_name().rpartition("/")
    # The offsets in the names under Etc have their signs reversed, so the bare name would mislead.
    return f"{city.replace('_', ' ')} time" if region not in {"", "Etc"} else f"{region}/{city}".lstrip("/")


def visitors_zone(request: HttpRequest) -> str | None:
    """A zone that this server does not know leaves the page in UTC."""
    zone = request.COOKIES.get(COOKIE, "")
    return zone if zone in known_zones() else None


SLOW = 2.0  # seconds
UNSTORABLE = re.compile("[\0\ud800-\udfff]")

log = logging.getLogger(__name__)


class SiteMiddleware:
    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        if request.path.startswith(settings.STATIC_URL):
            return _compressed(request, self.get_response(request))
        if database_is_lost():  # SQLite would go on accepting changes to a deleted file
            raise Unavailable(Fault.LOST)
        _keep_to_text(request)
        began = time.monotonic()
        with timezone.override(visitors_zone(request)):
            response = self.get_response(request)
        if (taken := time.monotonic() - began) > SLOW and response.status_code != 503:
            log.warning("Slow: %.1f s for %s", taken, describe(request))
        if request.method == "POST":
            may_have_changed.set()
        return _kept_whole(request, response)


def _compressed(request: Request, file: HttpResponse) -> HttpResponse:
    """WhiteNoise compresses only in a build step, and there is none."""
    return gzip_page(lambda _: file)(request) if (request.method, file.status_code) == ("GET", 200) else file


def _keep_to_text(request: Request) -> None:
    """PostgreSQL will not even search for a NUL. One that was sent becomes what a browser shows for it."""
    if "\0" in request.path:
        raise Http404
    request.COOKIES = {name: _mended(value) for name, value in request.COOKIES.items()}
    for name in ("GET", "POST"):
        sent = list(getattr(request, name).lists())
        if any(UNSTORABLE.search(text) for key, values in sent for text in (key, *values)):
            setattr(request, name, mended := QueryDict(mutable=True))
            for key, values in sent:
                mended.setlist(_mended(key), [_mended(value) for value in values])


def _mended(text: str) -> str:
    return UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def _kept_whole(request: Request, response: HttpResponse) -> HttpResponse:
    """Never let a fragment stand in for a page, a sign-in form for a fragment, or a cache for either."""
    if request.htmx and response.get("Location", "").startswith(resolve_url(settings.LOGIN_URL)):
        response = _sign_in_and_return(request.htmx.current_url or "/")
    patch_vary_headers(response, ["HX-Request"])
    response.setdefault("Cache-Control", "private, no-store")
    return response


def _sign_in_and_return(current_url: str) -> HttpResponse:
    try:
        page = urlsplit(current_url)._replace(scheme="", netloc="").geturl()
    except ValueError:
        page = "/"
    return HttpResponseClientRedirect(redirect_to_login(page).url)
