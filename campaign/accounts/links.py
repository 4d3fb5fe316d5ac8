"""Links that are handed to someone else, and so must work from another device."""

from dataclasses import dataclass, replace
from datetime import timedelta

import segno
from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from campaign.accounts.models import User


@dataclass(frozen=True)
class SharedLink:
    url: str
    reaches_phones: bool
    network: str = ""
    others: tuple["SharedLink", ...] = ()  # the same link, on this machine's other networks

    @property
    def qr_code(self) -> SafeString:
        # Dark on white in both themes: many cameras cannot read an inverted code.
        code = segno.make_qr(self.url)
        return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def share(request: HttpRequest, path: str) -> SharedLink:
    """The path at SITE_URL, else at our address on the LAN, else at an address for this computer only."""
    if settings.SITE_URL:
        return SharedLink(settings.SITE_URL + path, reaches_phones=True)
    if settings.LAN_ADDRESSES:
        # An address that this request arrived by is known to work; otherwise take the likeliest.
        used = request.get_host().partition(":")[0]
        first, *others = (
            SharedLink(f"http://{host}:{request.get_port()}{path}", True, _network(host))
            for host in sorted(settings.LAN_ADDRESSES, key=lambda host: host != used)
        )
        return replace(first, others=tuple(others))
    return SharedLink(request.build_absolute_uri(path), reaches_phones=False)


def _network(address: str) -> str:
    name = settings.NETWORK_NAMES.get(address)
    return f"{name}, {address}" if name else address


def dead_link(request: HttpRequest, reason: str) -> HttpResponse:
    return render(request, "accounts/dead_link.html", {"reason": reason}, status=404)


# The link that makes the owner. Only someone who can read the server's terminal has it.

LIFETIME = timedelta(days=7)


def site_has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def first_account_path() -> str | None:
    if site_has_owner():
        return None
    return reverse("accounts:first_account", args=[signer().sign("owner")])


def is_genuine(token: str) -> bool:
    try:
        signer().unsign(token, max_age=LIFETIME)
    except BadSignature:
        return False
    return True


def signer() -> TimestampSigner:
    return TimestampSigner(salt="fateburn.first-account", sep=".")
