"""Reads a section's list of threads."""

from bs4 import Tag

from parsers.pages.address import numbers, parameter, without_title
from parsers.pages.document import Document
from parsers.pages.model import Page, ThreadRow
from parsers.pages.phpbb.links import bare_href, linked_post
from parsers.pages.tree import around, classed, inside, tags, text_of


def read(document: Document) -> Page | None:
    """Reads the page as a section's, or returns None if it lists no thread."""
    titles = list(tags(document.classed("topictitle"), "a"))
    rows = tuple(filter(None, map(_row, titles)))
    document.set_aside(titles)
    return Page("section", threads=rows) if rows else None


def _row(title: Tag) -> ThreadRow | None:
    row = around(title, "li", "tr")
    address = bare_href(title)
    held = numbers(without_title(address, text_of(title)))
    number = parameter(address, "t") or (held[0] if len(held) == 1 else None)
    if row is None or number is None:
        return None
    counts = (numbers(text_of(cell)) for cell in classed(row.descendants, "posts", "topicdetails"))
    replies = next((count[0] for count in counts if len(count) == 1), None)
    last = max(filter(None, map(linked_post, inside(row, "a"))), default=None)
    return ThreadRow(number, text_of(title), replies, last_post_id=last, address=address)
