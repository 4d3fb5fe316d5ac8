"""An uploaded picture is never kept. Its pixels are copied into a WebP, and nothing else is."""

from io import BytesIO
from math import ceil
from threading import Lock
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageOps

from rules.record import Refused

MOST_MEGABYTES, MOST_MEGAPIXELS = 10, 40
MOST_WEBP_MEGAPIXELS = 13  # Pillow holds four whole copies of a WebP as it decodes one
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
LONGEST_SIDE = 30_000
BAND = 256  # rows that are shrunk at a time
ON_ITS_SIDE = {5, 6, 7, 8}  # of EXIF's orientations
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
LIMITS = f"JPEG, PNG, WebP or GIF, up to {MOST_MEGABYTES} MB."
_TOO_MANY_PIXELS = f"That picture has more than {MOST_MEGAPIXELS} megapixels. Send a smaller copy."
_NOT_A_PICTURE = "That is not a whole JPEG, PNG, WebP or GIF picture."
_SVG = "SVG is refused, because it can carry a script."
_ONE_AT_A_TIME = Lock()  # so that several uploads need no more memory than one

Frame = tuple[int, int]


def redrawn(sent: bytes, frame: Frame) -> bytes:
    """A WebP that fits the frame."""
    if len(sent) > MOST_BYTES:
        raise Refused(f"That file is over {MOST_MEGABYTES} MB. Send a smaller copy.")
    try:
        with Image.open(BytesIO(sent), formats=FORMATS) as picture:  # reads only the header
            if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
                raise Refused(_TOO_MANY_PIXELS)
            if picture.format == "WEBP" and picture.width * picture.height > MOST_WEBP_MEGAPIXELS * 1_000_000:
                raise Refused(
                    f"That WebP has more than {MOST_WEBP_MEGAPIXELS} megapixels. "
                    "Send a smaller copy, or save it as a JPEG or PNG."
                )
            if max(picture.size) > LONGEST_SIDE:
                raise Refused(f"That picture is more than {LONGEST_SIDE:,} pixels long. Send a smaller copy.")
            with _ONE_AT_A_TIME:
                return _as_webp(picture, frame)
    except Refused:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refused(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        svg = f" {_SVG}" if b"<svg" in sent[:4096].lower() else ""
        raise Refused(f"{_NOT_A_PICTURE}{svg} Save it as one of those, and try again.") from None


def _as_webp(picture: Image.Image, frame: Frame) -> bytes:
    picture.draft(None, (max(frame), max(frame)))  # a JPEG can be decoded small, which is far quicker
    orientation = picture.getexif().get(ExifTags.Base.Orientation, 1)
    small = _shrunk(picture, (frame[1], frame[0]) if orientation in ON_ITS_SIDE else frame)
    picture.close()
    small.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(small, in_place=True)
    small.info.clear()
    written = BytesIO()
    small.save(written, "WEBP", quality=82)
    return written.getvalue()


def _shrunk(picture: Image.Image, frame: Frame) -> Image.Image:
    """A band at a time: converting or resizing the whole would each make another copy at full size."""
    scale = min(frame[0] / picture.width, frame[1] / picture.height, 1)
    small = Image.new("RGBA", (max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)))
    tall = picture.height / small.height  # rows of the picture to one of the copy
    rows, overlap = ceil(BAND / tall), ceil(2 * tall)  # the filter reaches two rows beyond each edge
    for row in range(0, small.height, rows):
        end = min(row + rows, small.height)
        top, bottom = max(int(row * tall) - overlap, 0), min(ceil(end * tall) + overlap, picture.height)
        band = _in_colour(picture.crop((0, top, picture.width, bottom)))
        box = (0, row * tall - top, band.width, min(end * tall - top, band.height))
        small.paste(band.resize((small.width, end - row), box=box), (0, row))
    return small


def _in_colour(band: Image.Image) -> Image.Image:
    if band.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white rather than scale
        band = band.point(lambda grey: grey / 257)
        band.info.clear()
    return band.convert("RGBA")


class PictureField(forms.FileField):
    """Cleans to the bytes of a WebP."""

    def __init__(self, frame: Frame, **options: Any) -> None:
        accept = ",".join(f"image/{each.lower()}" for each in FORMATS)
        super().__init__(widget=forms.FileInput({"accept": accept}), **options)
        self.frame = frame

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data, initial)
        try:
            return redrawn(upload.read(MOST_BYTES + 1), self.frame) if upload else None
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None


FRAME = (480, 600)


class PortraitForm(forms.Form):
    picture = PictureField(
        FRAME,
        help_text=f"{LIMITS} A PC’s is no secret from the group.",
        error_messages={"required": "Choose a picture first."},
    )
