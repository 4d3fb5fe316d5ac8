"""A page's Markdown. Raw HTML stays text, only the page's own pictures load, and the work is bounded."""

import html
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from urllib.parse import urlsplit

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from rules.record import Refused

MOST_LETTERS = 50_000
LONGEST_DRAWN = 2 * MOST_LETTERS  # the site adds to what was typed, such as a GM's secret links
MOST_CELLS = 15_000
TOKENS_A_CELL = 4  # three of its own, and a share of its row's
MOST_STEPS = 60_000
MOST_ADDRESS_LETTERS = 500_000

# [[Title]] or [[Title|words]]. Inside a table, the bar is written \|.
_NOT_IN_A_LINK = re.compile(r"[\[\]|\\]")
LINK = re.compile(r"\[\[(?P<name>[^\[\]|]+?)(?:\\?\|(?P<words>[^\[\]]*))?\]\]")
SAFE_SCHEMES = {"", "http", "https", "mailto"}
_ADDRESS = r'\([^()\s]*(?: "[^"\n]*")?\)'
_PICTURE = re.compile(r'`[^`\n]*`|!\[[^\[\]\n]*\]\((?P<name>[^()\s]+)(?: "[^"\n]*")?\)')
_LINE_MARKS = re.compile(r"^(?:[ >#|:=+*-]*$|[ >]*(?:#+ |[-+*] |\d+[.)] |```.*|\[[^\[\]\n]+\]: .*)?)", re.M)
_MARKS = re.compile(
    rf"\\(?P<escaped>[^\w\s]|_)|!\[[^\[\]\n]*\]{_ADDRESS}|\[(?P<words>[^\[\]]*)\]{_ADDRESS}"
    r"|[*`]|~~|_(?<!\w_)_?|__?(?!\w)|(?P<bar>\|)"
)


class TooIntricate(Refused):
    """A few letters of Markdown can ask for minutes of work, or gigabytes."""


def _step(env: EnvType) -> None:
    env["steps"] = env.get("steps", 0) + 1
    if env["steps"] > MOST_STEPS:
        raise TooIntricate(
            f"Its brackets and other formatting take more than the limit of {MOST_STEPS:,} steps to read. "
            "Take some out, or make it two pages."
        )


def _count_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A rule that never matches. The parser tries it at each block, and at each line or row within one."""
    _step(state.env)
    if len(state.tokens) > MOST_CELLS * TOKENS_A_CELL:
        raise TooIntricate(
            f"That is over the limit of about {MOST_CELLS:,} table cells, list items and paragraphs. "
            "Make it two pages."
        )
    return False


def _count_inline(state: StateInline, silent: bool) -> bool:
    _step(state.env)
    return False


class _Inline(ParserInline):
    def skipToken(self, state: StateInline) -> None:
        """The search for a closing bracket can cross the same text many times, and tries no rule."""
        _step(state.env)
        super().skipToken(state)


class _Markdown(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("js-default", {"breaks": True})
        self.inline = _Inline()
        self.inline.ruler.before("text", "count", _count_inline)
        within = ["paragraph", "reference", "blockquote", "list"]
        self.block.ruler.before("table", "count", _count_block, {"alt": within})

    def validateLink(self, url: str) -> bool:
        try:
            return urlsplit(url.strip()).scheme in SAFE_SCHEMES
        except ValueError:
            return False


_MARKDOWN = _Markdown()


def _parsed(text: str) -> list[Token]:
    blocks = _MARKDOWN.parse(text)
    if (
        sum(len(str(value)) for each in _inline(blocks) for value in each.attrs.values())
        > MOST_ADDRESS_LETTERS
    ):
        raise TooIntricate(
            f"Its links’ addresses come to more than the limit of {MOST_ADDRESS_LETTERS:,} letters. "
            "Shorten them, or use fewer."
        )
    return blocks


def linkable(name: str) -> str:
    """A name as it can be written between double brackets."""
    return " ".join(_NOT_IN_A_LINK.sub(" ", name).split())


def key_of(name: str) -> str:
    return linkable(name).casefold()


def filed_as(title: str) -> str:
    return re.sub(r"^(the|an?) ", "", key_of(title))


def names_in(text: str) -> set[str]:
    return {key_of(link["name"]) for link in LINK.finditer(text)}


def renamed(link: re.Match[str], name: str) -> str:
    return f"[[{name}{link.string[link.end('name') : link.end()]}"


def suffixed(text: str, suffixes: Mapping[str, str]) -> str:
    """Lengthen the name in each link whose key has a suffix."""
    return LINK.sub(lambda link: renamed(link, link["name"] + suffixes.get(key_of(link["name"]), "")), text)


def escaped(words: str) -> str:
    return re.sub(r"([\\`*_<>&~|\[\]])", r"\\\1", words)


def pictures_in(text: str) -> tuple[str, ...]:
    """Those that it shows. A text that cannot be drawn shows none."""
    return _pictures_in(text) if "![" in text and len(text) <= LONGEST_DRAWN else ()


@lru_cache(maxsize=64)  # each of a page's pictures asks, as it loads
def _pictures_in(text: str) -> tuple[str, ...]:
    try:
        return tuple({str(each.attrs["src"]) for each in _inline(_parsed(text)) if each.type == "image"})
    except TooIntricate:
        return ()


def pictures_named(text: str) -> list[str]:
    """For a list's thumbnails: a glance, which decides nobody's access."""
    return [name for name in _PICTURE.findall(text) if name]


def with_pictures_at(text: str, addresses: Mapping[str, str]) -> str:
    """The same Markdown, with each picture's name changed for its address."""
    named = re.compile(r"(\]\( *<?|^ *\[[^\[\]\n]+\]: *<?)([^\s()<>]+)", re.MULTILINE)
    return named.sub(lambda found: found[1] + addresses.get(found[2], found[2]), text)


def without_pictures(text: str, names: list[str]) -> str:
    for name in names:
        text = re.sub(rf'(\n\n)?!\[[^\[\]\n]*\]\({re.escape(name)}( "[^"\n]*")?\)', "", text)
    return text


def opening(text: str, letters: int) -> str:
    """It never ends within a link, where half of a secret name would be ordinary text."""
    return re.sub(r"!?\[\[?[^\[\]]*\]?(\([^()\s]*)?\Z", "", text[:letters]) if len(text) > letters else text


def plain(text: str) -> str:
    """The words on one line, for lists and search. It only strips the marks, and parses nothing."""

    def kept(mark: re.Match[str]) -> str:
        return " " if mark["bar"] else mark["escaped"] or _MARKS.sub(kept, mark["words"] or "")

    return " ".join(html.unescape(_MARKS.sub(kept, _LINE_MARKS.sub("", text))).split())


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def to_html(text: str, pictures: Mapping[str, str]) -> SafeString:
    """`pictures` gives the address of each one that may load. Any other leaves only its caption."""
    blocks = _parsed(text)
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
