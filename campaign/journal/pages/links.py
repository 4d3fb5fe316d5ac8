"""Saving a page's links: what each one means, and keeping those that its editor could not see."""

import re
from difflib import SequenceMatcher
from itertools import accumulate

from campaign.journal.models import Link, Page
from campaign.journal.pages.markup import LINK, key_of, names_in, suffixed
from campaign.journal.pages.reading import Reader, Target


def nameable(reader: Reader, page: Page) -> dict[str, Target]:
    """What a name means when this editor types it. A link that the page already has keeps its meaning."""
    kept = {name: target for name, target in reader.meanings(page).items() if target and target.known}
    return reader.known_by_name | {key_of(target.name): target for target in kept.values()} | kept


def save_as_written(gm: Reader, page: Page) -> None:
    """For a page that no editor saved: its links mean whatever bears their names now."""
    save_meanings(gm, page, f"{page.text}\n{page.gm_text}")


def save_meanings(reader: Reader, page: Page, typed: str) -> None:
    """Call it once the page is saved. A name that was not typed, or fits nothing, is left as it was."""
    names = names_in(f"{page.text}\n{page.gm_text}")
    choices, had = nameable(reader, page), reader.meanings(page)
    meant = {name: choices[name] for name in names & names_in(typed) if name in choices}
    new = {name: reader.target(page, name) for name in names - set(had)} | meant
    page.links.exclude(name__in=names - set(new)).delete()
    Link.objects.bulk_create(_link(page, name, target) for name, target in new.items())


def claim_title(reader: Reader, page: Page) -> None:
    """Links that were waiting for this title now lead here. A player could guess one, so only for a GM."""
    if reader.is_gm:
        waiting = Link.objects.filter(page__campaign=reader.campaign, to_page=None, to_character=None)
        waiting.filter(name=key_of(page.title)).update(to_page=page)


def settle(reader: Reader, page: Page) -> None:
    """Before a renaming, record the links to this page that the editor has never saved."""
    name = key_of(page.title)
    Link.objects.bulk_create(
        Link(page=other, name=name, to_page=page)
        for other in reader.campaign.pages.filter(removed=False)
        if name not in reader.meanings(other)
        and name in names_in(f"{other.text}\n{other.gm_text}")
        and (target := reader.target(other, name))
        and target.page_id == page.pk
    )


def set_secrets_apart(reader: Reader, page: Page, typed: str) -> None:
    """A player may link to a namesake of a secret. The secret's link takes another name, and stays secret."""
    taken = names_in(f"{page.text}\n{page.gm_text}")
    for name in taken & names_in(typed):
        target = reader.target(page, name)
        if target and target.known:
            continue
        suffix = " (secret)"
        while name + suffix in taken:
            suffix += " (secret)"
        page.text, page.gm_text = (suffixed(part, name, suffix) for part in (page.text, page.gm_text))
        if not page.links.filter(name=name).update(name=name + suffix):
            _link(page, name + suffix, target).save()


def with_secret_links(reader: Reader, page: Page, typed: str) -> tuple[str, list[str]]:
    """Put back each link that a player saw as mere words. Also gives those whose words are gone."""
    secrets, shift = [], 0
    for link in LINK.finditer(page.text):
        words, target = reader.wording(page, link), reader.target(page, link["name"])
        if not (target and target.known):
            secrets.append((link.start() + shift, len(words), link[0]))
        shift += len(words) - len(link[0])
    runs = _unchanged(reader.known(page, page.text), typed) if secrets else []
    lost: list[str] = []
    for at, length, written in reversed(secrets):
        now = next((at + moved for start, end, moved in runs if start <= at and at + length <= end), None)
        if now is None:
            lost.insert(0, written)
        else:
            typed = typed[:now] + written + typed[now + length :]
    return typed, lost


def _link(page: Page, name: str, target: Target | None) -> Link:
    if target is None:
        return Link(page=page, name=name)
    return Link(page=page, name=name, to_page_id=target.page_id, to_character_id=target.character_id)


def _unchanged(before: str, after: str) -> list[tuple[int, int, int]]:
    """Where each run of unchanged words began and ended, and how far it has moved."""
    old, new = (re.findall(r"\w+|\W", text) for text in (before, after))
    old_at, new_at = (list(accumulate(map(len, words), initial=0)) for words in (old, new))
    runs = SequenceMatcher(None, old, new).get_matching_blocks()
    return [(old_at[a], old_at[a + size], new_at[b] - old_at[a]) for a, b, size in runs]
