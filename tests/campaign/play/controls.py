"""What can be tapped on a page, and a form filled in at random."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from django.urls import Resolver404, resolve

# Most of a page is passed over, which makes reading it several times quicker.
CONTROL = re.compile(r"</?(?:form|select)\b[^>]*>|<(?:button|input|textarea|option)\b[^>]*>")
LINK = re.compile(r' (?:href|hx-get)="(/c/[^"]*)"')
BARE_OPTION = re.compile(r"<option( selected)?>([^<]*)")


@cache
def route_of(url):
    try:
        return resolve(urlsplit(url).path).view_name
    except Resolver404:
        return ""


@dataclass
class Field:
    """`values` are its chips or options, and `chosen` is what it would send untouched."""

    attributes: dict
    values: list = field(default_factory=list)
    chosen: list = field(default_factory=list)

    def at_random(self, random, whim):
        kind = self.attributes.get("type")
        blank = not any(self.chosen) and ("required" in self.attributes or kind == "radio")
        if kind == "hidden" or not (blank or random.random() < whim):
            return self.chosen
        if kind == "checkbox":
            return random.sample(self.values, random.randint(0, min(2, len(self.values))))
        if self.values:
            return [random.choice(self.values)]
        least = max(int(self.attributes.get("min", 1)), -10)
        return [str(random.randint(least, min(int(self.attributes.get("max", 6)), least + 20)))]


@dataclass
class Button:
    url: str
    sends: dict
    fields: dict

    def filled(self, random, whim):
        """`whim` is the chance that each field is changed."""
        return {name: each.at_random(random, whim) for name, each in self.fields.items()} | self.sends


def links_to(route, markup):
    return [link for link in map(unescape, LINK.findall(markup)) if route_of(link) == route]


def buttons_to(routes, url, markup):
    return [each for each in Controls(url, markup).buttons if route_of(each.url) in routes]


class Controls(HTMLParser):
    def __init__(self, url, markup):
        super().__init__()
        self.url, self.buttons = url, []
        self._posts_to, self._fields, self._select = "", {}, None
        self.feed("".join(CONTROL.findall(BARE_OPTION.sub(r'<option\1 value="\2">', markup))))

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if "disabled" in given:
            return
        if tag == "form":
            posts = "hx-post" in given or given.get("method") == "post"
            self._posts_to = posts and urljoin(self.url, given.get("hx-post") or given.get("action", ""))
            self._fields = {}
            if "change" in given.get("hx-trigger", "") and "hx-post" in given:
                self.buttons.append(Button(self._posts_to, {}, self._fields))
        elif tag == "button" and "hidden" not in given and given.get("type") != "button":
            self._button(given)
        elif tag == "option" and self._select:
            self._offer(self._select, given, "selected" in given)
        elif tag in {"input", "select", "textarea"} and "name" in given:
            self._field(tag, given)

    def handle_endtag(self, tag):
        if tag == "form":
            self._posts_to, self._fields = "", {}
        elif tag == "select" and self._select:
            self._select.chosen = self._select.chosen or self._select.values[:1]
            self._select = None

    def _button(self, given):
        if url := given.get("hx-post") or given.get("formaction") or self._posts_to:
            sends = json.loads(given.get("hx-vals", "{}"))
            sends |= {given["name"]: given.get("value", "")} if "name" in given else {}
            self.buttons.append(Button(urljoin(self.url, url), sends, self._fields if self._posts_to else {}))

    def _field(self, tag, given):
        found = self._fields.setdefault(given["name"], Field(given))
        if tag == "select":
            self._select = found
        elif given.get("type") in {"radio", "checkbox"}:
            self._offer(found, given, "checked" in given)
        else:
            found.chosen.append(given.get("value") or "")

    def _offer(self, found, given, chosen):
        found.values.append(given.get("value", "on") or "")
        found.chosen += found.values[-1:] if chosen else []
