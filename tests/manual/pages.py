"""The manual's pages, as a Markdown reader parses them."""

from functools import cache

from markdown_it import MarkdownIt

from tests.server import CHECKOUT

MANUAL = ["README.md", *sorted(f"docs/{file.name}" for file in CHECKOUT.glob("docs/*.md"))]
RULES = sorted(f"docs/rules/{file.name}" for file in CHECKOUT.glob("docs/rules/*.md"))


def read(path):
    return (CHECKOUT / path).read_text("utf-8")


@cache
def tokens(doc):
    """Blocks, each followed by what is inside it."""
    blocks = MarkdownIt().enable("table").parse(read(doc))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def fenced(doc, *languages):
    return [token.content for token in tokens(doc) if token.type == "fence" and token.info in languages]


def in_code(doc):
    return [token.content for token in tokens(doc) if token.type == "code_inline"]


def inside(doc, kind):
    """The text of each `heading` or `strong`."""
    words = []
    for token in tokens(doc):
        if token.type == f"{kind}_open":
            words = []
        elif token.type == f"{kind}_close":
            yield "".join(words).strip()
        elif token.type in ("text", "code_inline"):
            words.append(token.content)
        elif token.type == "softbreak":
            words.append(" ")
