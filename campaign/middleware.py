from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.cache import patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect

View = Callable[[HttpRequest], HttpResponse]


def keep_pages_whole(get_response: View) -> View:
    """Never let a fragment stand in for a page, a sign-in form for a fragment, or a cache for either."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if leads_to_sign_in(response) and "HX-Request" in request.headers:
            response = sign_in_and_return(request.headers.get("HX-Current-URL", "/"))
        patch_vary_headers(response, ["HX-Request"])
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


def leads_to_sign_in(response: HttpResponse) -> bool:
    return response.status_code == 302 and response["Location"].startswith(resolve_url(settings.LOGIN_URL))


def sign_in_and_return(current_url: str) -> HttpResponse:
    try:
        page = urlsplit(current_url)._replace(scheme="", netloc="").geturl()
    except ValueError:
        page = "/"
    return HttpResponseClientRedirect(redirect_to_login(page).url)
