"""Who is asking. Every view needs a signed-in user unless it is marked `login_not_required`."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails

from campaign.accounts.models import User

Rest = ParamSpec("Rest")


class Request(HttpRequest):
    """For type hints: a request that has been through the middleware."""

    htmx: HtmxDetails


def signed_in(request: HttpRequest) -> User:
    """`request.user`, typed as the real account that the middleware has already insisted on."""
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def sign_in_as(request: HttpRequest, user: User) -> None:
    """Sign in someone who has just chosen their password."""
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def owner_view(view: Callable[Concatenate[HttpRequest, Rest], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def checked(request: HttpRequest, /, *args: Rest.args, **kwargs: Rest.kwargs) -> HttpResponse:
        if not signed_in(request).is_superuser:
            raise PermissionDenied("Only the site's owner can do that.")
        return view(request, *args, **kwargs)

    return checked
