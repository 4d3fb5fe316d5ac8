"""Most requests are polls that find nothing new. A ticket lets them be answered before anyone is looked up.

A member's poll is answered with a ticket for the sequence number that their page is then at. It is good for
half a minute, with the same cookies, and can only ever be told that nothing has changed. Anything else
takes the whole way in, so that is where a sign-in is found to have expired, or a member to have left.
"""

from contextlib import suppress

from django.core.signing import BadSignature, TimestampSigner
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

from campaign.campaigns.models import Campaign
from campaign.database.watch import database_is_lost
from campaign.middleware import View

TICKET = "Poll-Ticket"  # the header, in both directions
GOOD_FOR = 30  # seconds
_STILL_AT = f"SELECT 1 FROM {Campaign._meta.db_table} WHERE id = %s AND sequence = %s AND NOT removed"


def with_ticket(request: HttpRequest, campaign: Campaign, response: HttpResponse) -> HttpResponse:
    response[TICKET] = _signer(request, str(campaign.sequence)).sign(str(campaign.pk))
    return response


def answer_unchanged_polls(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if _is_unchanged(request):
            return HttpResponse(status=204, headers={"Cache-Control": "private, no-store"})
        return get_response(request)

    return middleware


def _is_unchanged(request: HttpRequest) -> bool:
    ticket = request.META.get("HTTP_POLL_TICKET")
    if ticket and request.method == "GET" and not database_is_lost():
        seen = request.GET.get("seen", "")
        with suppress(BadSignature, Error):
            campaign_id = _signer(request, seen).unsign(ticket, max_age=GOOD_FOR)
            with connection.cursor() as cursor:
                cursor.execute(_STILL_AT, [int(campaign_id), int(seen)])
                return cursor.fetchone() is not None
    return False


def _signer(request: HttpRequest, seen: str) -> TimestampSigner:
    return TimestampSigner(salt=repr((TICKET, request.path, seen, request.META.get("HTTP_COOKIE"))))
