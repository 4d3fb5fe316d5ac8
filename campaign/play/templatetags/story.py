"""Lines and sums as HTML."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

import msgspec
from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from campaign.play.hints import room
from campaign.play.projection import Ask
from rules.dice import Thrown
from rules.story import Line, Sum, Tone, counted

register = template.Library()
MINUS = "\N{MINUS SIGN}"
MOST_DICE_DRAWN = 20
LONGEST_UNFOLDED, ENDING = 12, 5  # lines
WHICHEVER_CAMPAIGN = 0  # in a link to a rule: the campaign whose page it is followed from


@register.simple_tag(takes_context=True)
def live(context: template.RequestContext) -> SafeString:
    """The attributes of the element that polls. Its buttons say when they were drawn, and swap nothing."""
    request = context["request"]
    query = request.GET.copy()
    query.pop("seen", None)
    return format_html(
        'id="live" data-poll="{0}" data-seen="{1}" hx-vals=\'{{"at": "{1}"}}\' hx-swap="none"',
        f"{request.path}?{query.urlencode()}",
        context["seen"],
    )


@register.filter
def hint(ask: Ask, option: str) -> SafeString:
    """Room for that option's odds, if the question has any."""
    return room(option, ask.hint_lines)


@register.filter
def story(lines: Iterable[Line]) -> SafeString:
    return mark_safe("".join(_line(msgspec.json.encode(line)) for line in lines))


@register.filter
def folded(lines: Sequence[Line]) -> SafeString:
    """As `story`, but a long one shows only how it ends and what is grave, in order, with folds between."""
    if len(lines) <= LONGEST_UNFOLDED:
        return story(lines)
    shown = [line.tone is Tone.GRAVE for line in lines[:-ENDING]] + [True] * ENDING
    parts: list[SafeString] = []
    for stays, run in groupby(zip(shown, lines, strict=True), key=itemgetter(0)):
        part = [line for _, line in run]
        parts.append(story(part) if stays or len(part) == 1 else _fold(part, first=not parts))
    return mark_safe("".join(parts))


def _fold(lines: Sequence[Line], *, first: bool) -> SafeString:
    return format_html(
        '<li class="earlier"><details class="aside"><summary>{}…</summary>'
        '<ol class="story">{}</ol></details></li>',
        counted(len(lines), "earlier line" if first else "more line"),
        story(lines),
    )


@lru_cache(maxsize=512)
def _line(encoded: bytes) -> str:
    """Every page at the table draws the same lines again at each change, so each is rendered once."""
    line = msgspec.json.decode(encoded, type=Line)
    picture = line.picture and render_to_string(
        f"parts/{line.picture.kind}.html", {line.picture.kind: line.picture.parts}
    )
    dice = _dice(line.dice) if line.dice and not line.dice.counted else ""
    typed = line.dice and line.dice.typed and line.dice.faces
    return format_html(
        '<li class="{}{}">{}{} {}{}{}</li>',
        line.tone,
        " drawn" if picture else "",
        picture or "",
        mark_safe(dice),
        line.text,
        mark_safe(' <span class="tag">typed</span>') if typed else "",
        worked(line.sum, chance=False),
    )


def _dice(thrown: Thrown) -> str:
    """A big handful is sorted into piles."""
    if len(thrown.faces) <= MOST_DICE_DRAWN:
        return "".join(_die(face, thrown.sides) for face in thrown.faces)
    piles = sorted(Counter(thrown.faces).items(), reverse=True)
    return " ".join(f'<span class="term">{count}×{_die(face, thrown.sides)}</span>' for face, count in piles)


@lru_cache(maxsize=512)
def _die(face: int, sides: int) -> str:
    return render_to_string("parts/die.html", {"face": face, "sides": sides})


@register.filter
def worked(total: Sum | None, chance: bool = True) -> SafeString:
    """BS 35 +15 helpers +10 aim = 60, and before a roll its chance."""
    if total is None:
        return SafeString("")
    first, *rest = total.terms
    terms = ((f"{term.value:+}".replace("-", MINUS), _named(term.label, term.rule)) for term in rest)
    return format_html(
        '<p class="sum"><span class="term">{}{} <b>{}</b></span> {} '
        '<span class="total">=&nbsp;<strong>{}</strong>{}</span></p>',
        _named(first.label, first.rule),
        ":" if first.label[-1:].isdigit() else "",  # or "TB 3" and 9 would run together
        first.value,
        format_html_join(" ", '<span class="term"><b>{}</b> {}</span>', terms),
        str(total.total).replace("-", MINUS),
        format_html(' <span class="chance">{}%</span>', total.chance) if chance and total.chance else "",
    )


@lru_cache(maxsize=1024)
def _named(label: str, rule: str) -> SafeString:
    """A term's rule opens in a new tab, so that a stray thumb loses nothing typed."""
    if not rule:
        return format_html("{}", label)
    address = reverse("reference:term", args=[WHICHEVER_CAMPAIGN, rule])
    return format_html('<a href="{}" target="_blank">{}</a>', address, label)
