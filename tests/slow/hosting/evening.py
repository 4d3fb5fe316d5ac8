"""The owner of a real server, at the demo's fight. Ysolde Varn has 18 Wounds."""

import re
import sqlite3
import ssl
import time
from contextlib import closing
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

from tests.campaign.table import Response
from tests.conftest import PASSWORD

HTMX = {"HX-Request": "true"}
PATIENCE = 120  # seconds; only a hang should run it out


class Browser:
    """Sends the headers that a browser does, and gives a refusal back like any other response."""

    def __init__(self, site, certificate=None):
        self.site, self.cookies = site, CookieJar()
        secure = HTTPSHandler(context=ssl.create_default_context(cafile=certificate) if certificate else None)
        self.opener = build_opener(ProxyHandler({}), secure, HTTPCookieProcessor(self.cookies))

    def get(self, path, headers=None):
        return self.send(path, None, headers or {})

    def post(self, path, **fields):
        return self.send(path, urlencode(fields).encode(), self.credentials())

    def taps(self, path, **fields):
        return self.send(path, urlencode(fields).encode(), self.credentials() | HTMX)

    def credentials(self):
        token = next(cookie.value for cookie in self.cookies if cookie.name.startswith("csrftoken"))
        return {"X-CSRFToken": token, "Origin": self.site}

    def send(self, path, body, headers):
        try:
            response = self.opener.open(Request(urljoin(self.site, path), body, headers), timeout=PATIENCE)
        except HTTPError as refusal:
            response = refusal
        with response:
            self.path = urlsplit(response.url).path
            return Response(response.status, response.read().decode(), response.headers)

    def signs_in(self, password=PASSWORD, name="Olive"):
        self.get("/sign-in/")
        return self.post("/sign-in/", username=name, password=password)


class Owner(Browser):
    def __init__(self, server, site=None, certificate=None):
        super().__init__(site or server.url, certificate)
        eventually(lambda: server.first_account_link)
        welcome = urlsplit(server.first_account_link).path
        self.get(welcome)
        self.post(welcome, username="Olive", password=PASSWORD)
        self.opens_a_demo()

    def opens_a_demo(self):
        page = self.post("/demo/").markup
        self.screen, self.home = self.path, re.match(r"/c/\d+/", self.path)[0]
        found = re.findall(r'/attack/(\d+)/" aria-label="Attack with ([^"]+)"', page)
        self.ids = {name: int(key) for key, name in found}
        self.sheet = f"{self.home}characters/{self.ids['Ysolde Varn']}/"

    def wounds_ysolde(self):
        return self.taps(self.sheet + "adjust/", what="wound", amount=1)

    def ysoldes_log(self):
        """Her Wounds after each wound, newest first."""
        return [int(left) for left in re.findall(r"takes 1 wound: (\d+) of 18", self.get(self.sheet).text)]


def query(database, sql, *values):
    with closing(sqlite3.connect(database, timeout=20)) as db, db:
        return db.execute(sql, values).fetchall()


def wait_for_the_days_backup(server):
    """It is made in the background, and would otherwise run into whatever a test does next."""
    eventually(lambda: "Backed up to" in server.output)


def eventually(look):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found
