"""How much a file may hold. Past any of these it is refused at once."""

from rules.record import Refused

MEGABYTE = 1024 * 1024
MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * MEGABYTE
MOST_PASTED_MEGABYTES = 2  # Django takes 2.5 MB of a form, apart from its files
MOST_UNPACKED_MEGABYTES = 100
MOST_ROWS = 5000
MOST_COLUMNS = 200
DEEPEST_NESTING = 64


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise Refused(f"That is over the limit of {MOST_ROWS:,} rows. Split it into smaller files.")


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refused(f"That is over the limit of {MOST_MEGABYTES} MB. Split it into smaller files.")
