"""Reading the journal. Each view serves members, and the public of a published campaign."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaign.accounts.access import Request
from campaign.accounts.links import share
from campaign.campaigns.models import Campaign
from campaign.journal.pages import showing
from campaign.journal.pages.reading import Reader
from campaign.play import pages
from campaign.play.viewer import Viewer

LONGEST_QUERY = 100
View = Callable[..., HttpResponse]


def for_members(view: View) -> View:
    def served(request: Request, viewer: Viewer, /, **rest: Any) -> HttpResponse:
        return view(request, Reader(viewer.campaign, viewer), **rest)

    return require_safe(pages.page(served))


def for_anyone(view: View) -> View:
    def served(request: Request, published_id: int, **rest: Any) -> HttpResponse:
        campaign = get_object_or_404(Campaign, pk=published_id, published=True, removed=False)
        return view(request, Reader(campaign), **rest)

    return login_not_required(require_safe(served))


def index(request: Request, reader: Reader) -> HttpResponse:
    query = request.GET.get("q", "")[:LONGEST_QUERY].strip()
    kind, asked = request.GET.get("kind", ""), request.GET.get("page", "")[:6]
    number = max(int(asked), 1) if asked.isdecimal() else 1
    context = _frame(reader) | {"query": query, "number": number}
    if query:
        context["listed"] = showing.search(reader, query, number)
    elif kind in showing.HEADINGS:
        context["listed"] = showing.shelf(reader, kind, number)
    else:
        context["shelves"] = showing.shelves(reader)
    if request.htmx:
        return render(request, "journal/index.html#found", context)
    if reader.is_gm:
        public = Reader(reader.campaign)
        link = share(request, showing.address(public, "index")).url
        context |= {"published": reader.campaign.published, "link": link, "shared": public.pages.count()}
    return render(request, "journal/index.html", context)


def page(request: Request, reader: Reader, page_id: int) -> HttpResponse:
    found = get_object_or_404(reader.pages, pk=page_id)
    backlinks, more_backlinks = showing.backlinks(reader, found)
    context = _frame(reader) | {
        "page_id": found.pk,
        "title": found.title,
        "kind": found.get_kind_display(),
        "for_whom": showing.for_whom(reader, found),
        "author": found.author.user.get_username() if found.author and reader.viewer else "",
        "text": showing.drawn(reader, found, found.text),
        "backlinks": backlinks,
        "more_backlinks": more_backlinks,
        "may_edit": reader.may_edit(found),
    }
    if reader.is_gm:
        context["gm_text"] = showing.drawn(reader, found, found.gm_text)
        context["readers"] = found.readers.values_list("user__username", flat=True)
    return render(request, "journal/page.html", context)


def picture(request: Request, reader: Reader, page_id: int, name: str) -> HttpResponse:
    found = get_object_or_404(reader.usable_pictures(get_object_or_404(reader.pages, pk=page_id)), name=name)
    return HttpResponse(bytes(found.webp), content_type="image/webp")


def _frame(reader: Reader) -> dict[str, Any]:
    return {
        "campaign_id": reader.campaign.pk,
        "journal": "Journal" if reader.viewer else reader.campaign.name,
        "index": showing.address(reader, "index"),
        "member": reader.viewer is not None,
        "gm": reader.is_gm,
    }
