"""Writing pages. Whatever goes wrong, the editor comes back with what was typed."""

import secrets
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from campaign.campaigns.models import Campaign
from campaign.journal.models import Page
from campaign.journal.pages.forms import GmPageForm, PageForm, PlayerPageForm, keep_private, revision_of
from campaign.journal.pages.links import nameable
from campaign.journal.pages.markup import key_of
from campaign.journal.pages.reading import Reader
from campaign.journal.pages.showing import address, drawn
from campaign.play import pages
from campaign.play.gate import locked
from campaign.play.viewer import Viewer

MOST_PICTURES = 30


@pages.page
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = Page(campaign=viewer.campaign, title=request.GET.get("title", ""))
    if not viewer.is_gm:
        page.author, page.audience = viewer.member, Page.Audience.GROUP
    return _editor(request, Reader(viewer.campaign, viewer), page)


@pages.page
def edit(request: HttpRequest, viewer: Viewer, page_id: int) -> HttpResponse:
    reader = Reader(viewer.campaign, viewer)
    return _editor(request, reader, _editable(reader, page_id))


@pages.tap
def remove(request: HttpRequest, viewer: Viewer, page_id: int) -> HttpResponse:
    reader = Reader(viewer.campaign, viewer)
    with locked(viewer.campaign):
        page = _editable(reader, page_id)
        page.removed = True
        page.save(update_fields=["removed", "updated"])
    messages.success(request, f"{page} is in the bin, where a GM can take it back.")
    return pages.done(request, viewer, address(reader, "index"))


@pages.gm_tap
def publish(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    Campaign.objects.filter(pk=viewer.campaign.pk).update(published="published" in request.POST)
    return pages.done(request, viewer, address(Reader(viewer.campaign, viewer), "index") + "#publishing")


def _editable(reader: Reader, page_id: int) -> Page:
    page = get_object_or_404(reader.pages, pk=page_id)
    if not reader.may_edit(page):
        raise PermissionDenied(f"Only its author or a GM can change {page}.")
    return page


def _form(reader: Reader, page: Page, *sent: Any) -> PageForm:
    return (GmPageForm if reader.is_gm else PlayerPageForm)(reader, page, *sent)


def _editor(request: HttpRequest, reader: Reader, page: Page) -> HttpResponse:
    if request.method != "POST":
        return _draw(request, _form(reader, page))
    sent, step = request.POST.copy(), request.POST.get("step", "save")
    form = _form(reader, page, sent, request.FILES)
    form.full_clean()  # before the lock: a large picture must not hold up a fight
    webp = form.cleaned_data.get("picture")
    if webp and page.pk and page.pictures.count() >= MOST_PICTURES:
        form.add_error(
            "picture", f"A page holds at most {MOST_PICTURES} pictures. Delete one, or start another page."
        )
    elif step in ("text", "gm_text") and not request.FILES:
        form.add_error("picture", "Choose a picture first.")
    if "picture" in form.errors:
        return _draw(request, form, status=422)
    if webp:
        _attach(form, webp, sent, "gm_text" if step == "gm_text" and reader.is_gm else "text")
    if step == "save":
        return _save(request, Reader(reader.campaign, reader.viewer), page, sent)
    return _draw(request, _form(reader, page, sent))


def _attach(form: PageForm, webp: bytes, sent: QueryDict, part: str) -> None:
    """The picture goes at the end of what was typed. A new page is kept as a private draft, to hold it."""
    page = form.page
    with locked(page.campaign):
        if not page.pk:
            page.title = form.cleaned_data.get("title", "Untitled")
            page.save()
            keep_private(page)
            sent["revision"] = revision_of(form.reader, page)
        name = f"picture-{secrets.token_hex(4)}"  # the file's own name might give something away
        page.pictures.create(name=name, webp=webp, from_player=not form.reader.is_gm)
    sent[part] = f"{sent.get(part, '')}\n\n![Picture]({name})".lstrip()


def _save(request: HttpRequest, reader: Reader, page: Page, sent: QueryDict) -> HttpResponse:
    with locked(reader.campaign):
        if page.pk:
            page = _editable(reader, page.pk)
        revision = revision_of(reader, page)
        stale, sent["revision"] = sent.get("revision", "") != revision, revision
        form = _form(reader, page, sent)
        if not stale and form.is_valid():
            form.save()
            return redirect(page)
    return _draw(request, form, status=409 if stale else 422, stale=stale)


def _draw(request: HttpRequest, form: PageForm, status: int = 200, stale: bool = False) -> HttpResponse:
    reader, page = form.reader, form.page
    context = {
        "form": form,
        "mistakes": [field for field in form if field.errors],
        "heading": f"Edit {page}" if page.pk else "New page",
        "action": address(reader, "edit", page.pk) if page.pk else address(reader, "new"),
        "back": address(reader, "page", page.pk) if page.pk else address(reader, "index"),
        "pictures": [(name, address(reader, "picture", page.pk, name)) for name in form.deletable],
        "theirs": form.initial if stale else None,
        "previewing": form.is_bound and status == 200,
    }
    if context["previewing"]:
        names = nameable(reader, page)
        for part in ("text", "gm_text"):
            typed = form.cleaned_data.get(part, "")
            context[part] = drawn(reader, page, typed, lambda name: names.get(key_of(name)))
    return render(request, "journal/edit.html", context, status=status)
