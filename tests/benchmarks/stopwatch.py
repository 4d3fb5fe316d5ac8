"""Timed requests to a real server, each beside a bare signed-in view so that noise falls on both."""

import re
import time
from collections import defaultdict
from html import unescape
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client

CSRF = "a" * 32


class Stopwatch:
    def __init__(self):
        self.times = defaultdict(list)
        self.bare = defaultdict(list)

    def ratio(self, name):
        return median(self.times[name]) / median(self.bare[name])

    def milliseconds(self, name):
        return 1000 * median(self.times[name])


class Device:
    """Someone's browser: one connection, kept open, sending what htmx would."""

    def __init__(self, server, user, stopwatch):
        client = Client()
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        session = client.cookies[settings.SESSION_COOKIE_NAME]
        self.headers = {
            "Cookie": f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={CSRF}",
            "X-CSRFToken": CSRF,
        }
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
        self.stopwatch = stopwatch
        self.page = self.sent_to = self.ticket = ""

    def get(self, path, timed="", htmx=True):
        return self._send("GET", path, None, timed, htmx)

    def post(self, path, timed="", **fields):
        return self._send("POST", path, urlencode(fields, doseq=True), timed, htmx=True)

    def find(self, pattern):
        return unescape(re.search(pattern, self.page)[1])

    def answer(self, timed="", **fields):
        """Answer the first question on the page last fetched."""
        asked = {name: self.find(rf'name="{name}" value="([^"]+)"') for name in ("key", "mark")}
        return self.post(self.find(r'hx-post="([^"]+answer/)"'), timed, **asked, **fields)

    def confirm(self, timed=""):
        revision = self.find(r'confirm/" name="revision" value="(\d+)"')
        return self.post(self.find(r'hx-post="([^"]+confirm/)"'), timed, revision=revision)

    def _send(self, method, path, body, timed, htmx):
        if timed:
            # The server closes a connection after a 204, and opening another must not pad the yardstick.
            if self.connection.sock is None:
                self._time("GET", "/bare/", None, {})
            self.stopwatch.bare[timed].append(self._time("GET", "/bare/", None, {})[0])
        seconds, status, self.page = self._time(method, path, body, self._headers_for(path, htmx))
        if timed:
            self.stopwatch.times[timed].append(seconds)
        return status

    def _headers_for(self, path, htmx):
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        headers |= {"HX-Request": "true"} if htmx else {}
        return headers | ({"Poll-Ticket": self.ticket} if "seen=" in path else {})

    def _time(self, method, path, body, headers):
        began = time.perf_counter()
        self.connection.request(method, path, body, self.headers | headers)
        response = self.connection.getresponse()
        page = response.read()
        seconds = time.perf_counter() - began
        self.ticket = response.getheader("Poll-Ticket", self.ticket)
        self.sent_to = response.getheader("Location") or response.getheader("HX-Redirect", "")
        assert response.status < 400, f"{method} {path}: {response.status} {page[:2000]}"
        return seconds, response.status, page.decode()
