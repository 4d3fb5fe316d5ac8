from collections.abc import Iterator
from contextlib import ExitStack
from typing import cast

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header

from campaign.accounts.access import Request, signed_in
from campaign.archive.checking import scratch_file
from campaign.archive.packing import write_archive
from campaign.archive.unpacking import import_archive
from campaign.archive.versions import MOST_UPLOADED_MEGABYTES
from campaign.characters.roster import played
from campaign.imports.readers.files import MEGABYTE
from campaign.play import driver
from campaign.play.pages import gm_page, page
from campaign.play.viewer import Viewer
from campaign.website.exports.documents import case_json, character_json
from campaign.website.exports.player_export import file_name, played_by, player_export
from campaign.website.exports.spreadsheets import log_csv, npcs_csv
from rules.record import Refused

TYPES = {"json": "application/json", "zip": "application/zip", "csv": "text/csv; charset=utf-8"}
TOO_LARGE = (
    f"That is over the limit of {MOST_UPLOADED_MEGABYTES:,} MB for a browser. "
    "The site's owner can bring it in with `fateburn import_campaign`."
)


@page
def index(request: Request, viewer: Viewer) -> HttpResponse:
    context = {
        "campaign_id": viewer.campaign.pk,
        "gm": viewer.is_gm,
        "characters": [(pc.pk, pc.name) for pc in played_by(viewer)],
    }
    return render(request, "exports/index.html", context)


@page
def character(request: Request, viewer: Viewer, character_id: int) -> HttpResponse:
    found = played(viewer, character_id)
    return _download(character_json(viewer, found), found.name, "json")


@gm_page
def npcs(request: Request, viewer: Viewer) -> HttpResponse:
    return _download(npcs_csv(viewer.campaign), f"{viewer.campaign} NPCs", "csv")


@page
def log(request: Request, viewer: Viewer) -> HttpResponse:
    return _download(log_csv(viewer), f"{viewer.campaign} log", "csv")


@gm_page
def case(request: Request, viewer: Viewer, action_id: int) -> HttpResponse:
    action = driver.find(viewer, action_id)
    if driver.is_outdated(action):
        raise Refused("Only an action that went through today's version of a wizard can be saved as a case.")
    return _download(case_json(action), action.title, "json")


@page
def mine(request: Request, viewer: Viewer) -> HttpResponse:
    return _download(player_export(viewer), f"{viewer.campaign} for {viewer.name}", "zip")


@gm_page
def archive(request: Request, viewer: Viewer) -> HttpResponse:
    with ExitStack() as stack:
        file = stack.enter_context(scratch_file())
        write_archive(viewer.campaign, file)
        stack.pop_all()  # the response closes it
    name = f"{file_name(f'{viewer.campaign} archive')}.zip"
    return cast(
        HttpResponse, FileResponse(file, as_attachment=True, filename=name, content_type=TYPES["zip"])
    )


class ArchiveForm(forms.Form):
    archive = forms.FileField(
        help_text=f"The zip file from a campaign’s Export page, up to {MOST_UPLOADED_MEGABYTES:,} MB.",
        error_messages={"required": "Choose the archive first."},
        widget=forms.FileInput({"accept": ".zip,application/zip"}),
    )


def arrive(request: Request) -> HttpResponse:
    user = signed_in(request)
    if not user.can_start_campaigns:
        raise PermissionDenied(
            "Importing a campaign needs the site owner's leave. Ask them to allow it, under People."
        )
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    if form.is_valid():
        upload = form.cleaned_data["archive"]
        try:
            if upload.size > MOST_UPLOADED_MEGABYTES * MEGABYTE:
                raise Refused(TOO_LARGE)
            campaign = import_archive(upload.file, user)
        except Refused as refusal:
            form.add_error("archive", f"{refusal} Nothing was imported.")
        else:
            messages.success(request, f"{campaign} is here. Invite the players, then assign their PCs.")
            return redirect(campaign)
    return render(request, "exports/arrive.html", {"form": form})


def _download(content: bytes | Iterator[bytes], words: str, ending: str) -> HttpResponse:
    respond = HttpResponse if isinstance(content, bytes) else StreamingHttpResponse
    response = respond(content, content_type=TYPES[ending])
    response["Content-Disposition"] = content_disposition_header(True, f"{file_name(words)}.{ending}") or ""
    return cast(HttpResponse, response)
