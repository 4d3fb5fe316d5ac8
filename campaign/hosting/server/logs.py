"""What the server writes in its terminal: what a host can act on, and no link that lets someone in."""

import logging
import re
import time

from django.core.exceptions import DisallowedHost
from django.db import Error
from django.http import HttpRequest

from campaign.hosting.faults import Fault, diagnose

REPEAT_AFTER = 60  # seconds, for a fault that every poll runs into
SECRET_LINK = re.compile(r"((?:/|%2F)(?:join|reset|welcome)(?:/|%2F))\S+", re.IGNORECASE)


class WithoutLinks(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRET_LINK.sub(r"\1[hidden]", super().format(record))


class Explained(logging.Filter):
    """A bug gets its request and a traceback. A fault of the machine gets one line, now and then."""

    def __init__(self) -> None:
        super().__init__()
        self.said: dict[Fault, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if not isinstance(request, HttpRequest):
            return True
        error = record.exc_info[1] if record.exc_info else None
        message = record.getMessage()
        if fault := getattr(request, "fault", None) or diagnose(error):
            if time.monotonic() < self.said.get(fault, 0):
                return False
            self.said[fault] = time.monotonic() + REPEAT_AFTER
            message, record.exc_info = " ".join(f"{fault} {error or ''}".split()), None
        elif isinstance(error, DisallowedHost):
            message = f"Refused the address {request.headers.get('Host')!r}. If it is yours, set SITE_URL."
            record.exc_info = None
        record.msg, record.args = "%s (%s)", (message, describe(request, with_user=not fault))
        return True


def describe(request: HttpRequest, *, with_user: bool = True) -> str:
    """Neither the query nor the form: they hold what people typed."""
    try:
        name = request.user.get_username() if with_user and hasattr(request, "user") else ""
    except Error:
        name = ""
    return f"{request.method} {request.path!r}" + (f" by {name!r}" if name else "")
