"""What one member may see of a campaign, in files that need no site to be read."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.utils.text import slugify

from campaign.characters.models import Character
from campaign.characters.roster import party
from campaign.journal.pages.reading import Reader
from campaign.play.viewer import Viewer
from campaign.website.exports.documents import character_json
from campaign.website.exports.log import log_csv


def file_name(words: str) -> str:
    return slugify(words, allow_unicode=True)[:60] or "unnamed"


def played_by(viewer: Viewer) -> list[Character]:
    return [pc for pc in party(viewer.campaign) if viewer.acts_for(str(pc.pk))]


def keepsake(viewer: Viewer) -> bytes:
    """Files are counted from 1, since an id would show how many are missing."""
    file, reader = BytesIO(), Reader(viewer.campaign, viewer)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("log.csv", b"".join(log_csv(viewer)))
        for number, pc in enumerate(played_by(viewer), 1):
            archive.writestr(f"characters/{number}-{file_name(pc.name)}.json", character_json(viewer, pc))
        for number, page in enumerate(reader.pages.order_by("title", "pk"), 1):
            stem = f"pages/{number}-{file_name(page.title)}"
            parts = [reader.known(page, part) for part in reader.parts(page) if part]
            archive.writestr(f"{stem}.md", f"# {page.title}\n\n" + "\n\n## For GMs\n\n".join(parts) + "\n")
            for place, picture in enumerate(reader.pictures(page).order_by("pk"), 1):
                name = f"{stem}/{place}-{file_name(picture.name)}.webp"
                archive.writestr(name, bytes(picture.webp), ZIP_STORED)
    return file.getvalue()
