"""The link that makes the owner. Only someone who can read the server's terminal has it."""

from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse

from campaign.accounts.models import User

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
