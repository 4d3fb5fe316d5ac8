"""Reset links, handed over in person since there is no email.

Django's tokens are bound to the current password, so they work once, and they expire. Ours are also
bound to whoever gave them out, so that the giver's right to do so can be checked again on use.
"""

from axes.utils import reset as forget_wrong_passwords
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.accounts.access import sign_in_as
from campaign.accounts.forms import ResetPasswordForm
from campaign.accounts.links import dead_link, share
from campaign.accounts.models import User


def reset_tokens(gm_id: int | None = None) -> PasswordResetTokenGenerator:
    """The tokens that one GM gives out or, with no GM, those of the site's owner."""
    tokens = PasswordResetTokenGenerator()
    tokens.key_salt = f"fateburn.reset.{gm_id}"
    return tokens


def site_reset_path(user: User) -> str:
    return reverse("accounts:reset", args=[user.pk, reset_tokens().make_token(user)])


def show_reset_link(request: HttpRequest, user: User, path: str, back: str) -> HttpResponse:
    hours = settings.PASSWORD_RESET_TIMEOUT // 3600
    context = {"person": user, "link": share(request, path), "hours": hours, "back": back}
    return render(request, "accounts/reset_link.html", context)


def dead_reset_link(request: HttpRequest) -> HttpResponse:
    return dead_link(
        request, "This reset link has been used, has expired or is incomplete. Ask for a new one."
    )


def choose_new_password(request: HttpRequest, user: User) -> HttpResponse:
    """The page behind a reset link that has been checked."""
    form = ResetPasswordForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/reset.html", {"form": form, "person": user})
    form.save()
    forget_wrong_passwords(username=user.folded_name)
    sign_in_as(request, user)
    messages.success(request, "Your new password is set, and you are signed in.")
    return redirect(settings.LOGIN_REDIRECT_URL)
