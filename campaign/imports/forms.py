from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaign.imports.readers.files import (
    MEGABYTE,
    MOST_BYTES,
    MOST_MEGABYTES,
    MOST_PASTED_MEGABYTES,
    MOST_ROWS,
)

EXAMPLE = "Dock Runner (Troop)\nWS BS S T Ag Int Per WP Fel\n28 31 29 30 46 30 35 27 33\nWounds: 9"
TOO_LONG = f"A paste can be {MOST_PASTED_MEGABYTES} MB at most. Paste it in parts, or choose it as a file."


class BringForm(forms.Form):
    pasted = forms.CharField(
        label="Paste stat blocks, or cells from a spreadsheet",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 9,
                "placeholder": EXAMPLE,
                "spellcheck": "false",
                "data-most-bytes": MOST_PASTED_MEGABYTES * MEGABYTE,
                "data-too-long": TOO_LONG,
            }
        ),
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        help_text=f"Up to {MOST_MEGABYTES} MB and {MOST_ROWS:,} rows.",
    )

    def clean(self) -> dict[str, Any]:
        """`data` is whichever was given. One byte past the limit is enough to be refused."""
        pasted, file = self.cleaned_data.get("pasted", ""), self.cleaned_data.get("file")
        if pasted.strip() and file:
            raise ValidationError(
                "One thing at a time: clear the text to read the file, or send the text alone."
            )
        if len(pasted.encode(errors="replace")) > MOST_PASTED_MEGABYTES * MEGABYTE:
            raise ValidationError(TOO_LONG)
        if not (pasted.strip() or file or self.errors):
            raise ValidationError("Paste something, or choose a file.")
        return self.cleaned_data | {
            "data": file.read(MOST_BYTES + 1) if file else pasted.encode(errors="replace")
        }
