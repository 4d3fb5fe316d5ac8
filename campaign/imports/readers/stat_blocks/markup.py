"""A paste without its HTML, BBCode or Markdown. The cells of any table end up divided by tabs."""

import html
import re

from campaign.imports.readers.spellings import regular

_HTML = (
    "a|b|i|u|p|br|hr|em|strong|span|div|font|center|pre|code|sup|sub|small|h[1-6]|ul|ol|li|dl|dt|dd|table"
    "|thead|tbody|tfoot|caption|colgroup|col|tr|td|th|blockquote|html|head|body|meta|title|section|img"
)
_BBCODE = r"b|i|u|size|colou?r|font|center|left|right|quote|code|spoiler|url|list|table|tr|td|th|h[1-6]|hr|\*"
_TAG = re.compile(
    rf"<(/?)({_HTML}|!doctype)(?:[\s/][^<>]{{0,2000}})?>|\[(/?)({_BBCODE})(?:=[^\[\]]{{0,300}})?\]", re.I
)
_BREAKS = re.compile(r"p|br|hr|div|pre|h\d|dt|li|table|caption|blockquote|quote|title|section|center|\*")
_RULE = re.compile(r"[-=_*~+|: \t]+")
_LEAD = re.compile(r" {0,8}(?:> ?){0,5}(?:#{1,6} |(?P<bullet>[•·▪◦*] ?|- (?=[^\W\d])))?")
_EMPHASIS = re.compile(r"\*\*|__|`|(?<![\w*)])[*_](?=\w)")
BULLET = "• "


def plain_lines(text: str) -> list[str]:
    text = regular(html.unescape(re.sub(r"&#\d{8,}", "", _without_tags(text))))
    return [_without_markdown(line) for line in text.splitlines() if not _is_rule(line)]


def _without_tags(text: str) -> str:
    pieces: list[str] = []
    start, in_row = 0, False
    for tag in _TAG.finditer(text):
        between, start = text[start : tag.start()], tag.end()
        closes, name = tag[1] or tag[3], (tag[2] or tag[4]).lower()
        pieces.append(re.sub(r"\s+", " ", between) if in_row else between)
        if name == "tr":
            in_row = not closes
            pieces.append("\n" if in_row else "")
        elif name in {"td", "th"}:
            pieces.append("\t" if closes else "")
        elif _BREAKS.fullmatch(name):
            if name in {"li", "*"}:
                pieces.append("" if closes else f"\n{BULLET}")
            elif not text.startswith("\n", start):
                pieces.append("\n" if name == "table" or not in_row else " ")
            in_row = in_row and name != "table"
    return "".join(pieces) + text[start:]


def _is_rule(line: str) -> bool:
    """A line under a heading or a table's header, or a code fence. A lone dash is a value."""
    if line.lstrip().startswith("```"):
        return True
    return bool(_RULE.fullmatch(line)) and len(line.strip()) > 2


def _without_markdown(line: str) -> str:
    bare, marks = _EMPHASIS.subn("", line)
    if marks:
        bare = re.sub(r"(?<=[^\s*_])[*_](?!\w)", "", bare)
    lead = _LEAD.match(bare)
    if lead and lead[0].strip():
        bare = BULLET * bool(lead["bullet"]) + bare[lead.end() :]
    if "|" in bare:
        return bare.strip().removeprefix("|").removesuffix("|").replace("|", "\t").rstrip()
    return bare.rstrip()
