"""Reads a section's list of threads."""

from bs4 import Tag

from parsers.pages import links
from parsers.pages.address import numbers
from parsers.pages.content import Content
from parsers.pages.document import Document, inside, words
from parsers.pages.model import ThreadRow
from parsers.pages.phpbb.markup import classed, href, linked_post


def read(document: Document) -> Content | None:
    """Reads the page as a section's, or returns None if it lists no thread."""
    titles = [tag for tag in document.classed("topictitle") if tag.name == "a"]
    rows = [(row, "") for row in map(_row, titles) if row]
    document.set_aside(titles)
    return Content("section", rows=rows) if rows else None


def _row(title: Tag) -> ThreadRow | None:
    row = next((tag for tag in title.parents if tag.name in ("li", "tr")), None)
    address = href(title)
    held = numbers(links.without(address, words(title)))
    number = links.parameter(address, "t") or (held[0] if len(held) == 1 else None)
    if row is None or number is None:
        return None
    counts = (numbers(words(cell)) for cell in classed(row.descendants, "posts", "topicdetails"))
    replies = next((count[0] for count in counts if len(count) == 1), None)
    last = max(filter(None, map(linked_post, inside(row, "a"))), default=None)
    return ThreadRow(number, words(title), replies, None, None, last, address)
