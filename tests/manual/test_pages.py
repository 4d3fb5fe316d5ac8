"""The manual is short, and whatever it points at is there."""

import html
import re

import pytest

from tests.manual.pages import MANUAL, RULES, in_code, inside, read, tokens
from tests.server import CHECKOUT

FOR_THE_TABLE = ["README.md", "docs/gm.md", "docs/between-games.md", "docs/players.md", "docs/rules.md"]
FOR_THE_TABLE += ["docs/importing.md", "docs/exporting.md"]


def links(doc):
    """Each relative link, as a file and an anchor."""
    for token in tokens(doc):
        address = token.attrs.get("href") or token.attrs.get("src")
        if address and not address.startswith("https://"):
            path, _, anchor = address.partition("#")
            yield ((CHECKOUT / doc).parent / path).resolve() if path else CHECKOUT / doc, anchor


def anchors(file):
    headings = {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in inside(file, "heading")}
    return headings | set(re.findall(r'<a id="([\w-]+)">', read(file)))


def sources():
    patterns = ("templates/**/*.html", "campaign/**/*.py", "rules/**/*.py")
    return "\n".join(read(file) for pattern in patterns for file in CHECKOUT.glob(pattern))


def test_the_readme_is_under_150_lines():
    assert len(read("README.md").splitlines()) < 150


@pytest.mark.parametrize("doc", MANUAL + RULES)
def test_links_lead_to_a_file_and_a_heading(doc):
    broken = [(file, to) for file, to in links(doc) if not file.exists() or (to and to not in anchors(file))]
    assert broken == []


@pytest.mark.parametrize(("index", "pages"), [("README.md", MANUAL[1:]), ("docs/rules.md", RULES)])
def test_every_page_is_in_an_index(index, pages):
    assert {CHECKOUT / doc for doc in pages} - {file for file, _ in links(index)} == set()


def test_paths_in_the_manual_and_pages_named_in_the_code_exist():
    path = re.compile(r"(rules|campaign|tests|docs|templates|static)/[\w/.-]*")
    named = {code for doc in MANUAL for code in in_code(doc) if path.fullmatch(code)}
    named |= set(re.findall(r"docs/[\w/-]+\.md", sources()))
    assert {"rules/d100/editions.py", "docs/hosting.md"} <= named
    assert [each for each in named if not (CHECKOUT / each).exists()] == []


def test_bold_words_are_the_sites_own():
    site = html.unescape(sources())
    bold = {words for doc in FOR_THE_TABLE for words in inside(doc, "strong")}
    assert "Open the demo campaign" in bold
    assert {words for words in bold if words not in site} == set()
