from pathlib import Path
from tempfile import TemporaryDirectory

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from campaign.accounts.access import owner_view
from campaign.accounts.once import repeatable
from campaign.hosting.database.backup import BackupError, Occasion, file_name, write_backup


@repeatable
@owner_view
@require_POST
def download(request: HttpRequest) -> HttpResponse:
    with TemporaryDirectory() as folder:
        file = Path(folder, file_name(Occasion.BY_HAND))
        try:
            write_backup(file)
        except BackupError as error:
            messages.error(request, str(error))
            return redirect("accounts:people")
        saved_as = content_disposition_header(as_attachment=True, filename=file.name)
        headers = {"Content-Type": "application/vnd.sqlite3", "Content-Disposition": saved_as}
        return HttpResponse(file.read_bytes(), headers=headers)
