"""Small searches in phpBB's markup, which all of its readers use."""

import re
from collections.abc import Iterable, Iterator

from bs4.element import PageElement, Tag

from parsers.pages.document import attr, classes

_SESSION = re.compile(r"(?<=[?&])sid=\w*&|[?&]sid=\w*")
_POST_FRAGMENT = re.compile(r"#p([0-9]{1,10})$")


def tags(nodes: Iterable[PageElement]) -> Iterator[Tag]:
    """Yields the elements among these nodes, and no text."""
    return (node for node in nodes if isinstance(node, Tag))


def classed(nodes: Iterable[PageElement], *names: str) -> Iterator[Tag]:
    """Yields the elements among these nodes that have one of these classes."""
    wanted = set(names)
    return (tag for tag in tags(nodes) if not wanted.isdisjoint(classes(tag)))


def within(boxes: Iterable[Tag]) -> set[int]:
    """Returns the identities of these elements and of all that they hold."""
    return {id(node) for box in boxes for node in (box, *box.descendants)}


def href(link: Tag) -> str:
    """Returns a link's address without the session's id, which a first visit adds to each."""
    return _SESSION.sub("", attr(link, "href"))


def linked_post(link: Tag) -> int | None:
    """Returns the id of the post that a link leads to. Rewriting leaves its fragment alone."""
    match = _POST_FRAGMENT.search(attr(link, "href"))
    return int(match[1]) if match else None
