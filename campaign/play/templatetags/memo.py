"""`{% memo row url=tracker.url %}…{% endmemo %}` draws a part of a page once for each set of values.

A change in play alters little, yet every page at the table is drawn again. The block sees only the values
that it names, and is remembered by a digest of their whole content, so it is never stale, and nobody
gets what their own values would not have drawn. They must be plain data, records or dataclasses: a model is
refused. A block must not read the clock, the database or the visitor's time zone.
"""

from collections import OrderedDict
from hashlib import sha256
from threading import Lock

import msgspec
from django import template
from django.template.base import FilterExpression, Parser, Token
from django.utils.safestring import SafeString

register = template.Library()
ROOM = 12_500_000  # characters, keys included: enough for about a hundred tables
Key = tuple[template.Node, bytes]


class Drawings:
    """When it is full, the one that was wanted longest ago goes."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.kept: OrderedDict[Key, str] = OrderedDict()
        self.lock = Lock()

    def find(self, key: Key) -> str | None:
        with self.lock:
            if (html := self.kept.get(key)) is not None:
                self.kept.move_to_end(key)
            return html

    def keep(self, key: Key, html: str) -> None:
        with self.lock:
            if key not in self.kept:
                self.kept[key] = html
                self.room -= len(key[1]) + len(html)
            while self.room < 0:
                (_, content), oldest = self.kept.popitem(last=False)
                self.room += len(content) + len(oldest)


def _marked_safe(value: object) -> dict[str, str]:
    """Markup must not be taken for text of the same spelling."""
    if isinstance(value, SafeString):
        return {"safe": str.__str__(value)}
    raise TypeError(f"A memo takes plain data, not a {type(value).__name__}.")


drawings = Drawings(ROOM)
_content = msgspec.json.Encoder(enc_hook=_marked_safe).encode


class Memo(template.Node):
    def __init__(self, names: list[str], named: dict[str, FilterExpression], body: template.NodeList) -> None:
        self.names, self.named, self.nodelist = names, named, body

    def render(self, context: template.Context) -> str:
        values = {name: context.get(name, "") for name in self.names}
        for name, expression in self.named.items():
            values[name] = expression.resolve(context)
        key = (self, sha256(_content(list(values.values()))).digest())
        html = drawings.find(key)
        if html is None:
            html = self.nodelist.render(context.new(values))
            drawings.keep(key, html)
        return html


@register.tag
def memo(parser: Parser, token: Token) -> Memo:
    words = [word.partition("=") for word in token.split_contents()[1:]]
    names = [name for name, _, value in words if not value]
    named = {name: parser.compile_filter(value) for name, _, value in words if value}
    body = parser.parse(["endmemo"])
    parser.delete_first_token()
    return Memo(names, named, body)
