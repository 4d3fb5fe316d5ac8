"""Pages as templates get them: drawn for one reader, at that reader's addresses."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.safestring import SafeString

from campaign.journal.models import Page
from campaign.journal.pages import markup
from campaign.journal.pages.reading import Reader, Target

Finder = Callable[[str], Target | None]
BEFORE, AFTER = 50, 130  # letters of a snippet, around what was found
HEADINGS = {
    Page.Kind.RECAP: "Recaps",
    Page.Kind.PERSON: "People",
    Page.Kind.PLACE: "Places",
    Page.Kind.HANDOUT: "Handouts",
}
_FOR_WHOM: dict[str, str] = {
    Page.Audience.GM: "GM only",
    Page.Audience.CHOSEN: "Chosen players",
    Page.Audience.ANYONE: "Anyone",
}


@dataclass(frozen=True)
class Teaser:
    title: str
    url: str
    kind: str
    for_whom: str
    snippet: tuple[str, str, str]  # the middle one is what was searched for
    picture: str

    @property
    def initial(self) -> str:
        return _filed_as(self.title)[:1].upper()


def address(reader: Reader, route: str, *more: object) -> str:
    """The public has an index, pages and pictures of its own."""
    return reverse(f"journal:{'' if reader.viewer else 'public_'}{route}", args=[reader.campaign.pk, *more])


def for_whom(reader: Reader, page: Page) -> str:
    if reader.is_gm:
        return _FOR_WHOM.get(page.audience, "")
    return "Not for the whole group" if page.audience == Page.Audience.CHOSEN else ""


def drawn(reader: Reader, page: Page, text: str, find: Finder | None = None) -> SafeString:
    names = reader.usable_pictures(page).values_list("name", flat=True) if page.pk else []
    pictures = {name: address(reader, "picture", page.pk, name) for name in names}
    return markup.to_html(_linked(reader, page, text, find), pictures)


def shelves(reader: Reader) -> dict[str, list[Teaser]]:
    """The newest recap comes first; all else is by title."""
    pages = sorted(
        reader.pages,
        key=lambda page: (-page.pk if page.kind == Page.Kind.RECAP else 0, _filed_as(page.title)),
    )
    return {
        heading: [_teaser(reader, page, _words(reader, page)) for page in shelf]
        for kind, heading in HEADINGS.items()
        if (shelf := [page for page in pages if page.kind == kind])
    }


def search(reader: Reader, query: str) -> list[Teaser]:
    """Pages with every word. It reads what the reader would, so it cannot find a secret."""
    wanted = [re.compile(re.escape(word), re.IGNORECASE) for word in query.split()]
    found = []
    for page in reader.pages.order_by("title"):
        words = _words(reader, page)
        if all(word.search(page.title) or word.search(words) for word in wanted):
            first = next(filter(None, (word.search(words) for word in wanted)), None)
            found.append(_teaser(reader, page, words, first.span() if first else (0, 0)))
    return sorted(found, key=lambda each: not any(word.search(each.title) for word in wanted))


def backlinks(reader: Reader, page: Page) -> list[tuple[str, str]]:
    """The title and address of each page that leads here."""

    def leads_here(other: Page) -> bool:
        names = markup.names_in("\n".join(reader.parts(other)))
        return any((to := reader.target(other, name)) and to.page_id == page.pk for name in names)

    others = reader.pages.exclude(pk=page.pk).order_by("title")
    return [(other.title, address(reader, "page", other.pk)) for other in others if leads_here(other)]


def _filed_as(title: str) -> str:
    return re.sub(r"^(the|an?) ", "", title.casefold())


def _linked(reader: Reader, page: Page, text: str, find: Finder | None = None) -> str:
    """Double brackets become Markdown's own links."""
    meaning = find or partial(reader.target, page)

    def written(link: re.Match[str]) -> str:
        target = meaning(link["name"])
        if target and target.known:
            words, url = link["words"] or markup.escaped(target.name), _address_of(reader, target)
            return f"[{words}]({url})" if url else words
        if not reader.is_gm:
            return reader.wording(page, link)
        new = f"{address(reader, 'new')}?{urlencode({'title': link['name']})}"
        return f'[{link["words"] or markup.escaped(link["name"])}]({new} "Not written yet")'

    return markup.LINK.sub(written, text)


def _address_of(reader: Reader, target: Target) -> str:
    if target.page_id:
        return address(reader, "page", target.page_id)
    if not reader.viewer:
        return ""
    return reverse("website:character", args=[reader.campaign.pk, target.character_id])


def _words(reader: Reader, page: Page) -> str:
    return " ".join(markup.plain(_linked(reader, page, part)) for part in reader.parts(page)).strip()


def _teaser(reader: Reader, page: Page, words: str, found: tuple[int, int] = (0, 0)) -> Teaser:
    start, end = found
    before, after = words[:start], words[end:]
    if len(before) > BEFORE:
        before = "…" + before[-BEFORE:].partition(" ")[2]
    if len(after) > AFTER:
        after = after[:AFTER].rpartition(" ")[0] + "…"
    picture = ""
    if "![" in page.text:
        shown = reader.pictures(page).filter(name__in=markup.pictures_in(page.text))
        if name := shown.order_by("pk").values_list("name", flat=True).first():
            picture = address(reader, "picture", page.pk, name)
    url, snippet = address(reader, "page", page.pk), (before, words[start:end], after)
    return Teaser(page.title, url, page.get_kind_display(), for_whom(reader, page), snippet, picture)
