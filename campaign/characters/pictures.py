"""An uploaded picture is never kept. Its pixels are copied into a WebP, and nothing else is."""

from io import BytesIO
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from PIL import Image, ImageOps

from rules.record import Refused

MOST_MEGABYTES, MOST_MEGAPIXELS = 10, 40
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
LIMITS = f"JPEG, PNG, WebP or GIF, up to {MOST_MEGABYTES} MB."
_TOO_MANY_PIXELS = f"That picture has more than {MOST_MEGAPIXELS} megapixels. Send a smaller copy."
_NOT_A_PICTURE = "That is not a whole JPEG, PNG, WebP or GIF picture."
_SVG = "SVG is refused, because it can carry a script."

Frame = tuple[int, int]


def redrawn(sent: bytes, frame: Frame) -> bytes:
    """A WebP that fits the frame."""
    if len(sent) > MOST_BYTES:
        raise Refused(f"That file is over {MOST_MEGABYTES} MB. Send a smaller copy.")
    try:
        with Image.open(BytesIO(sent), formats=FORMATS) as picture:  # reads only the header
            if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
                raise Refused(_TOO_MANY_PIXELS)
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
    small = ImageOps.exif_transpose(picture).convert("RGBA")
    small.thumbnail(frame)
    small.info.clear()
    written = BytesIO()
    small.save(written, "WEBP", quality=82)
    return written.getvalue()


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
