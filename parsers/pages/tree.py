"""Small searches among a page's nodes, at a fraction of the cost of Beautiful Soup's own.

Tags that look alike compare equal, so a set of nodes is kept as a set of their `id()`.
"""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import dropwhile, takewhile
from operator import is_not

from bs4.element import NavigableString, PageElement, Tag

_CELLS = {"td", "th", "div", "li", "section", "aside", "header", "article"}
_VISIBLE_ENTITY = re.compile(r"&#(?:\d{1,7}|[xX][0-9a-fA-F]{1,6});")


def attr(tag: Tag, name: str) -> str:
    return str(tag.attrs.get(name, ""))


def href(link: Tag) -> str:
    return str(link.attrs.get("href", ""))


def classes(tag: Tag) -> list[str]:
    return str(tag.attrs["class"]).split() if "class" in tag.attrs else []


def tags(nodes: Iterable[PageElement], *names: str) -> Iterator[Tag]:
    """Yields the elements among these nodes: all of them, or those with one of these names."""
    return (node for node in nodes if isinstance(node, Tag) and (node.name in names or not names))


def classed(nodes: Iterable[PageElement], *names: str) -> Iterator[Tag]:
    """Yields the elements among these nodes that have one of these classes."""
    wanted = set(names)
    return (n for n in nodes if isinstance(n, Tag) and not wanted.isdisjoint(classes(n)))


def inside(box: Tag, *names: str) -> Iterator[Tag]:
    """Yields the elements within a box: all of them, or those with one of these names."""
    return tags(box.descendants, *names)


def around(tag: Tag, *names: str) -> Tag | None:
    """Finds the innermost element of one of these names that holds a tag."""
    return next(tags(tag.parents, *names), None)


def enclosing(parts: list[Tag]) -> Tag:
    """Finds the innermost element that holds all of these."""
    shared = set.intersection(*(set(map(id, part.parents)) for part in parts))
    return next(parent for parent in parts[0].parents if id(parent) in shared)


def subtree(box: Tag) -> list[PageElement]:
    """Returns an element and all that it holds, in the page's order."""
    return [box, *box.descendants]


def within(boxes: Iterable[Tag]) -> set[int]:
    """Returns the `id()` of these elements and of all that they hold."""
    return {id(node) for box in boxes for node in subtree(box)}


def until(end: PageElement | None, nodes: Iterable[PageElement]) -> Iterator[PageElement]:
    """Yields the nodes that come before `end`."""
    return takewhile(partial(is_not, end), nodes)


def since(start: PageElement | None, nodes: Iterable[PageElement]) -> Iterator[PageElement]:
    """Yields the nodes from `start` on."""
    return dropwhile(partial(is_not, start), nodes)


def cells(row: Tag | None) -> list[Tag]:
    """Returns the cells of a table's row, or of a block that a skin has in its place."""
    return [c for c in row.contents if isinstance(c, Tag) and c.name in _CELLS] if row else []


def rows_in(box: Tag, width: int) -> list[list[Tag]]:
    """Returns the cells of each row in a box that has this many."""
    return [row for tag in inside(box, "tr", "div", "ul") if len(row := cells(tag)) == width]


def next_row(row: Tag | None) -> Tag | None:
    return next(tags(row.next_siblings, row.name), None) if row else None


def is_own_link(link: Tag) -> bool:
    """Tells whether a link may be the forum's own.

    A member's link opens elsewhere, wherever the stock markup shows it.
    """
    return "target" not in link.attrs and not href(link).startswith("mailto:")


def strings(box: Tag) -> Iterator[NavigableString]:
    """Yields the visible strings in an element. Comments and scripts are of subclasses."""
    return (node for node in box.descendants if type(node) is NavigableString)


def is_text(node: PageElement) -> bool:
    """Tells whether a node is a visible string with more than spaces in it."""
    return type(node) is NavigableString and bool(node.strip())


def text_of(box: Tag) -> str:
    """Returns an element's visible text, on one line."""
    return " ".join(as_typed("".join(strings(box))).split())


def as_typed(text: str) -> str:
    """Returns a text with the letters that its author typed.

    Letters outside the forum's charset arrive as entities, which some versions show as such.
    """
    if "&#" in text:
        text = _VISIBLE_ENTITY.sub(lambda match: html.unescape(match[0]), text)
    return unicodedata.normalize("NFC", text)
