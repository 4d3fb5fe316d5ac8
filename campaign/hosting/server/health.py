"""The address for a monitor. A fault answers 503, by way of `errors.server_error`."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.hosting.database.preflight import check_room, is_empty
from campaign.hosting.database.upgrade import is_from_newer_version
from campaign.hosting.faults import Fault, Unavailable


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    check_room()
    if is_empty():
        raise Unavailable(Fault.LOST)
    if is_from_newer_version():
        raise Unavailable(Fault.NEWER)
    return HttpResponse("ok\n", content_type="text/plain")
