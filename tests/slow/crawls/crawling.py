"""A visitor who opens every route with every id, and follows every link."""

import re
from collections import Counter, deque
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache, cached_property
from html.parser import HTMLParser
from io import BytesIO
from itertools import product
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit
from zipfile import ZipFile

from django.db import transaction
from django.urls import Resolver404, resolve, reverse

from tests.campaign.routes.test_routes import named_routes
from tests.campaign.table import HTMX

ROUTES = named_routes()
MOST_ALIKE = 3  # of links with the same route and the same names in their query


@dataclass
class Form:
    method: str
    action: str
    values: dict = field(default_factory=dict)  # as a browser would send them
    controls: dict = field(default_factory=dict)  # each one's attributes
    buttons: list = field(default_factory=list)


class Document(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.words, self.forms = [], [], []
        self._form = self._open = None
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        has = {name: value or "" for name, value in attrs}
        self.tags.append((tag, has))
        if tag == "form":
            method = "post" if "hx-post" in has else has.get("method", "get")
            self._form = Form(method, has.get("hx-post") or has.get("hx-get") or has.get("action", ""))
            self.forms.append(self._form)
        elif self._form and "disabled" not in has:
            self._control(tag, has)

    def _control(self, tag, has):
        name = has.get("name")
        if tag == "button" and has.get("type", "submit") == "submit":
            self._form.buttons.append({name: has.get("value", "")} if name else {})
        elif tag == "option" and self._open and ("selected" in has or not self._open[1]):
            self._open[1][:] = [has.get("value", "")]
        elif tag in ("input", "select", "textarea") and name:
            kind = has.get("type", "text") if tag == "input" else tag
            self._form.controls.setdefault(name, has | {"type": kind})
            sent = self._form.values.setdefault(name, [])
            if tag != "input":
                self._open = (tag, sent)
            elif kind in ("checkbox", "radio"):
                sent += [has.get("value", "on")] * ("checked" in has)
            elif kind != "file":
                sent.append(has.get("value", ""))

    def handle_data(self, data):
        self.words.append(data)
        if self._open and self._open[0] == "textarea":
            self._open[1].append(data.removeprefix("\n"))

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag in ("select", "textarea"):
            self._open = None


@dataclass
class Seen:
    """A response, and the request that got it."""

    way: str  # "page", "fragment" or "tap"
    url: str
    status: int
    headers: dict
    content: bytes

    def __str__(self):
        return f"{self.way} {self.url} ({self.status})"

    @property
    def route(self):
        return route_of(self.url)

    @property
    def type(self):
        return self.headers.get("Content-Type", "").split(";")[0]

    @cached_property
    def files(self):
        """Its text by name: a zip's files, or else only itself."""
        if self.type != "application/zip":
            return {"": self.content.decode(errors="replace")}
        with ZipFile(BytesIO(self.content)) as zipped:
            return {name: zipped.read(name).decode(errors="replace") for name in zipped.namelist()}

    @cached_property
    def text(self):
        """Without the token that is random in each response."""
        whole = "".join(f"{name} {text}" for name, text in self.files.items())
        return re.sub(r'(csrfmiddlewaretoken" value=|X-CSRFToken": )"\w+"', r'\1""', whole)

    @cached_property
    def document(self):
        return Document(self.text if self.type in ("text/html", "image/svg+xml") else "")

    @property
    def at_the_door(self):
        """Turned away before any id was looked at, so other ids need not be tried."""
        signed_out = "/sign-in/" in self.headers.get("Location", self.headers.get("HX-Redirect", ""))
        return signed_out or self.status == 405 or (self.status == 403 and "Only a GM of" in self.text)

    def links(self):
        for name in {"Location", "HX-Redirect"} & set(self.headers):
            yield "page", self.headers[name]
        for _, has in self.document.tags:
            for name, value in has.items():
                if name in ("href", "src"):
                    yield "page", value
                elif name == "hx-get" or (name.startswith("data-") and value.startswith(("/", "?"))):
                    yield "fragment", value
        for form in self.document.forms:
            if form.method == "get":
                yield "page", f"{form.action.split('?')[0]}?{urlencode(form.values, doseq=True)}"


@cache
def route_of(url):
    try:
        return resolve(urlsplit(url).path).view_name
    except Resolver404:
        return None


def fetch(client, way, url, sent=None):
    if way == "tap":
        response = client.post(url, sent, headers=HTMX)
    else:
        response = client.get(url, headers=HTMX if way == "fragment" else None)
    cookies = {"Set-Cookie": " ".join(response.cookies)}
    seen = Seen(way, url, response.status_code, dict(response.headers) | cookies, response.getvalue())
    assert seen.status < 500, str(seen)
    return seen


def visit(client, way, url, sent=None):
    """As `fetch`, but the site and the visitor are left as they were."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        seen = fetch(client, way, url, sent)
        transaction.set_rollback(True)
    client.cookies = cookies
    return seen


def addresses(ids):
    """Each route and its arguments. `ids` gives values by argument, or by (app, argument)."""
    for route, arguments in ROUTES.items():
        app = route.split(":")[0]
        choices = (ids.get((app, argument)) or ids[argument] for argument in arguments)
        for values in product(*choices):
            yield route, dict(zip(arguments, values, strict=True))


def crawl(client, ids, *, queries):
    """Every response. `queries` has more to ask of some routes."""
    waiting = deque(("page", reverse(route, kwargs=arguments)) for route, arguments in addresses(ids))
    queued, alike, opened = set(waiting), Counter(), set()
    shut = set()
    while waiting:
        way, url = waiting.popleft()
        if route_of(url) in shut:
            continue
        yield (seen := visit(client, way, url))
        if seen.at_the_door:
            shut.add(seen.route)
        path = urlsplit(url).path
        if way == "page" and seen.status == 200 and seen.type == "text/html" and path not in opened:
            opened.add(path)
            waiting.append(("fragment", path))
            waiting.extend((how, f"{path}?{more}") for how, more in queries.get(seen.route, ()))
        for how, link in seen.links():
            target = (link if link.startswith("/") else urljoin(url, link)).split("#")[0]
            if (how, target) not in queued:
                queued.add((how, target))
                parts = urlsplit(target)
                sort = (how, route_of(target), frozenset(dict(parse_qsl(parts.query))))
                alike[sort] += 1
                if not parts.netloc and sort[1] in ROUTES and alike[sort] <= MOST_ALIKE:
                    waiting.append((how, target))


def tap_everything(client, ids, sent):
    shut = set()
    for route, arguments in addresses(ids):
        if route not in shut:
            yield (seen := visit(client, "tap", reverse(route, kwargs=arguments), sent))
            if seen.at_the_door:
                shut.add(route)
