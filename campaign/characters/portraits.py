"""An uploaded picture is never kept. Its pixels are copied into a small WebP, and nothing else is."""

from io import BytesIO

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from PIL import Image, ImageOps

MOST_MEGABYTES, MOST_MEGAPIXELS = 10, 40
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
FRAME = (480, 600)
_TOO_MANY_PIXELS = f"That picture has more than {MOST_MEGAPIXELS} megapixels. Send a smaller copy."


class PortraitForm(forms.Form):
    picture = forms.FileField(
        help_text=f"JPEG, PNG, WebP or GIF, up to {MOST_MEGABYTES} MB. A PC’s is no secret from the group.",
        error_messages={"required": "Choose a picture first."},
        widget=forms.FileInput({"accept": ",".join(f"image/{each.lower()}" for each in FORMATS)}),
    )

    def clean_picture(self) -> bytes:
        upload: UploadedFile = self.cleaned_data["picture"]
        if (upload.size or 0) > MOST_MEGABYTES * 1024 * 1024:
            raise ValidationError(f"That file is over {MOST_MEGABYTES} MB. Send a smaller copy.")
        try:
            with Image.open(upload, formats=FORMATS) as picture:  # reads only the header
                if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
                    raise ValidationError(_TOO_MANY_PIXELS)
                return _redrawn(picture)
        except (Image.DecompressionBombError, Image.DecompressionBombWarning):
            raise ValidationError(_TOO_MANY_PIXELS) from None
        except (OSError, ValueError, SyntaxError, EOFError):
            raise ValidationError(
                "That is not a whole JPEG, PNG, WebP or GIF picture. Save it as one of those, and try again."
            ) from None


def _redrawn(picture: Image.Image) -> bytes:
    picture.draft(None, (max(FRAME), max(FRAME)))  # a JPEG can be decoded small, which is far quicker
    small = ImageOps.exif_transpose(picture).convert("RGBA")
    small.thumbnail(FRAME)
    small.info.clear()
    written = BytesIO()
    small.save(written, "WEBP", quality=82)
    return written.getvalue()
