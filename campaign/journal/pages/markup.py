"""A page's Markdown. Raw HTML stays text, and only the page's own pictures load."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import urlsplit

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

# [[Title]] or [[Title|words]]. Inside a table, the bar is written \|.
LINK = re.compile(r"\[\[(?P<name>[^\[\]|]+?)(?:\\?\|(?P<words>[^\[\]]*))?\]\]")
_WORDLESS = {"softbreak", "hardbreak", "image"}
SAFE_SCHEMES = {"", "http", "https", "mailto"}


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        try:
            return urlsplit(url.strip()).scheme in SAFE_SCHEMES
        except ValueError:
            return False


_MARKDOWN = _Markdown("js-default", {"breaks": True})


def linkable(name: str) -> str:
    """A name as it can be written between double brackets."""
    return " ".join(re.sub(r"[\[\]|\\]", " ", name).split())


def key_of(name: str) -> str:
    return linkable(name).casefold()


def names_in(text: str) -> set[str]:
    return {key_of(link["name"]) for link in LINK.finditer(text)}


def renamed(link: re.Match[str], name: str) -> str:
    return f"[[{name}{link.string[link.end('name') : link.end()]}"


def suffixed(text: str, key: str, suffix: str) -> str:
    """Lengthen the name in each link to `key`."""
    return LINK.sub(
        lambda link: renamed(link, link["name"] + suffix) if key_of(link["name"]) == key else link[0], text
    )


def escaped(words: str) -> str:
    return re.sub(r"([\\`*_<>&~|\[\]])", r"\\\1", words)


def pictures_in(text: str) -> list[str]:
    return [str(each.attrs["src"]) for each in _inline(_MARKDOWN.parse(text)) if each.type == "image"]


def without_pictures(text: str, names: list[str]) -> str:
    for name in names:
        text = re.sub(rf'(\n\n)?!\[[^\[\]\n]*\]\({re.escape(name)}( "[^"\n]*")?\)', "", text)
    return text


def plain(text: str) -> str:
    """The words that a reader sees, on one line."""
    lines = (
        "".join(" " if each.type in _WORDLESS else each.content for each in block.children)
        if block.children
        else block.content
        for block in _MARKDOWN.parse(text)
    )
    return " ".join(" ".join(lines).split())


def to_html(text: str, pictures: Mapping[str, str]) -> SafeString:
    """`pictures` gives the address of each one that may load. Any other leaves only its caption."""
    blocks = _MARKDOWN.parse(text)
    for block in blocks:
        if block.tag == "h1":  # the title is the page's only one
            block.tag = "h2"
        if block.type in ("th_open", "td_open") and (style := block.attrs.pop("style", "")):
            block.attrs["class"] = str(style).removeprefix("text-align:")
    for each in _inline(blocks):
        if each.type == "link_open":
            each.attrs["rel"] = "noreferrer"
        elif each.type == "image" and each.attrs["src"] in pictures:
            each.attrs["src"] = pictures[str(each.attrs["src"])]
        elif each.type == "image":
            each.type = "text"
    return SafeString(_MARKDOWN.renderer.render(blocks, _MARKDOWN.options, {}))


def _inline(blocks: list[Token]) -> Iterator[Token]:
    return (each for block in blocks for each in block.children or ())
