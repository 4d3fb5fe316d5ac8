"""Every time on every page is in the visitor's own zone, which `time_zone.js` puts in a cookie."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest
from django.utils import timezone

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
