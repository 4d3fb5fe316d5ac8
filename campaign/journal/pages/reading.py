"""What one reader may know of the journal. Pages, search, counts and exports all read through here."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from campaign.campaigns.models import Campaign
from campaign.characters.roster import everyone
from campaign.journal.models import Link, Page, Picture
from campaign.journal.pages.markup import LINK, key_of, linkable, pictures_in, renamed
from campaign.play.viewer import Viewer
from rules.d100.profile import Kind

# What stands in for a name that the reader may not know.
SOMEONE, SOMETHING = "someone", "something"
_VAGUELY: dict[str, str] = {Page.Kind.PERSON: SOMEONE, Page.Kind.PLACE: "somewhere"}


def readable_pages(viewer: Viewer) -> QuerySet[Page]:
    pages = Page.objects.filter(campaign_id=viewer.campaign.pk, removed=False)
    if viewer.is_gm:
        return pages
    allowed = Q(audience__in=[Page.Audience.GROUP, Page.Audience.ANYONE])
    if not viewer.onlooker:
        allowed |= Q(audience=Page.Audience.CHOSEN, pk__in=pages.filter(readers=viewer.member))
    return pages.filter(allowed)


def public_pages(campaign: Campaign) -> QuerySet[Page]:
    pages = campaign.pages.filter(removed=False, audience=Page.Audience.ANYONE)
    return pages if campaign.published else pages.none()


@dataclass(frozen=True)
class Target:
    """A page or a character, which a link can lead to."""

    name: str
    known: bool
    vaguely: str
    page_id: int | None = None
    character_id: int | None = None


@dataclass(frozen=True)
class Reader:
    campaign: Campaign
    viewer: Viewer | None = None  # without one, the public

    @property
    def is_gm(self) -> bool:
        return self.viewer is not None and self.viewer.is_gm

    @property
    def pages(self) -> QuerySet[Page]:
        return readable_pages(self.viewer) if self.viewer else public_pages(self.campaign)

    def may_edit(self, page: Page) -> bool:
        return self.viewer is not None and (self.is_gm or page.author_id == self.viewer.member.pk)

    def parts(self, page: Page) -> list[str]:
        return [page.text, page.gm_text] if self.is_gm else [page.text]

    def pictures(self, page: Page) -> QuerySet[Picture]:
        if self.is_gm:
            return page.pictures.all()
        return page.pictures.filter(name__in=pictures_in(self.known(page, page.text)))

    def usable_pictures(self, page: Page) -> QuerySet[Picture]:
        """An author also has their own uploads, which no text may show yet."""
        shown = self.pictures(page)
        return shown | page.pictures.filter(from_player=True) if self.may_edit(page) else shown

    def deletable_pictures(self, page: Page) -> QuerySet[Picture]:
        pictures = page.pictures.order_by("pk")
        return pictures if self.is_gm else pictures.filter(from_player=True)

    def known(self, page: Page, text: str) -> str:
        """Each link under today's name, or as mere words where the reader may not follow it."""
        return LINK.sub(lambda link: self.wording(page, link), text)

    def wording(self, page: Page, link: re.Match[str]) -> str:
        target = self.target(page, link["name"])
        if target and target.known:
            today = key_of(target.name)
            # Were two of a page's links written alike, the GM's next save would make them one.
            ambiguous = self.is_gm and self.meanings(page).get(today, target) != target
            return link[0] if ambiguous or today == key_of(link["name"]) else renamed(link, target.name)
        if self.is_gm:
            return link[0]
        return link["words"] or (target.vaguely if target else SOMETHING)

    def target(self, page: Page, name: str) -> Target | None:
        """A name that has never been saved means whatever bears it now."""
        saved, key = self.meanings(page), key_of(name)
        return saved[key] if key in saved else self._by_name.get(key)

    def meanings(self, page: Page) -> dict[str, Target | None]:
        return self._saved.get(page.pk, {})

    @cached_property
    def known_by_name(self) -> dict[str, Target]:
        return _by_name(each for each in self._targets.values() if each.known)

    @cached_property
    def _by_name(self) -> dict[str, Target]:
        return _by_name(self._targets.values())

    @cached_property
    def _saved(self) -> dict[int, dict[str, Target | None]]:
        saved: dict[int, dict[str, Target | None]] = {}
        links = Link.objects.filter(page__campaign=self.campaign)
        for page, name, to_page, to_character in links.values_list("page", "name", "to_page", "to_character"):
            saved.setdefault(page, {})[name] = self._targets.get((to_page, to_character))
        return saved

    @cached_property
    def _targets(self) -> dict[tuple[int | None, int | None], Target]:
        """Of two with one name, the first here is meant: a page before a character, then the older."""
        readable = set(self.pages.values_list("pk", flat=True))
        pages = self.campaign.pages.filter(removed=False).order_by("pk")
        people = everyone(self.campaign).filter(Q(kind=Kind.PC) | Q(encounter=None)).order_by("pk")
        found = [
            Target(linkable(title), pk in readable, _VAGUELY.get(kind, SOMETHING), page_id=pk)
            for pk, title, kind in pages.values_list("pk", "title", "kind")
        ] + [
            Target(linkable(name), self.is_gm or kind == Kind.PC, SOMEONE, character_id=pk)
            for pk, name, kind in people.values_list("pk", "name", "kind")
        ]
        return {(each.page_id, each.character_id): each for each in found}


def _by_name(targets: Iterable[Target]) -> dict[str, Target]:
    return {key_of(each.name): each for each in reversed(list(targets))}
