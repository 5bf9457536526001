"""A parsed page, indexed in one pass: repeated searches would cost more than parsing."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from bs4.element import Comment, NavigableString, PageElement

from parsers.pages.model import PageError
from rules.facts.text import Translatable

MOST_ELEMENTS = 200_000
"""Time and memory go by a page's elements, not its bytes. Twenty posts have about 1,100."""

# Version 8 writes these as <div/> and closes them later; browsers ignore the slash, lxml does not.
_FALSELY_CLOSED = re.compile(r"(<(?:div|strong|pre)\b[^<>]*)/>")
_ANY_TAG = re.compile(r"<[a-zA-Z][^<>]*>")
_START = re.compile(r"<(?:!doctype|html|body)\b", re.IGNORECASE)
_OPENINGS = [re.compile(rf"<{name}\b[^<>]*>", re.IGNORECASE) for name in ("html", "body")]
_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_VISIBLE_ENTITY = re.compile(r"&#(?:\d{1,7}|[xX][0-9a-fA-F]{1,6});")
_POST_ANCHOR = re.compile(r"post_(\d{1,10})")
_TYPED = (
    "forum_thread_user_post",
    "post-message",
    "post_message",
    "forum_sig",
    "shoutbox",
    "quote",
)
_CELLS = {"td", "th", "div", "li", "section", "aside", "header", "article"}


class _Soup(BeautifulSoup):
    """A tree that is built in linear time, however deeply its tags nest."""

    def _linkage_fixer(self, el: Tag) -> None:
        """Does nothing. It walks to the root to mend insertions, and lxml only ever appends."""


class Document:
    """A parsed page, with indexes for searching it.

    Its searches find only the forum's own markup: what members typed is set aside.

    The stock classes tell some such text at once, and a reader adds what it finds by position.
    """

    def __init__(self, text: str) -> None:
        first_tag = _ANY_TAG.search(text)
        if first_tag is None:
            raise PageError(
                Translatable("this is not a web page")
                if text.strip()
                else Translatable("the page is empty")
            )
        beyond = islice(_ANY_TAG.finditer(text), MOST_ELEMENTS, None)
        if text.count("<") > MOST_ELEMENTS and any(beyond):
            raise PageError(
                Translatable(
                    "the page has more than the limit of {most_elements} elements",
                    most_elements=f"{MOST_ELEMENTS:,}",
                )
            )
        self.cut_short = bool(_START.search(text)) and not _END.search(text)
        self._named: dict[str, list[Tag]] = defaultdict(list)
        self._classed: dict[str, list[Tag]] = defaultdict(list)
        self._anchors: list[tuple[int, Tag]] = []
        self._comments: dict[str, list[Comment]] = defaultdict(list)
        self._aside: set[int] = set()
        try:
            # Nothing before the first tag is of use, and an XML prolog would draw a warning.
            markup = _FALSELY_CLOSED.sub(r"\1>", _opened(text[first_tag.start() :]))
            self.root = _Soup(markup, "lxml", multi_valued_attributes=None)
        except ParserRejectedMarkup as error:
            raise PageError(Translatable("the page's markup is damaged")) from error
        for tag in self.root.descendants:
            if isinstance(tag, Tag):
                self._index(tag)
            elif isinstance(tag, Comment):
                self._comments[tag.strip()].append(tag)
        for box in self.classed(*_TYPED):
            if id(box) not in self._aside:
                self._aside.update(map(id, box.descendants))
        # The form for answering a private message shows that message.
        editors = filter(None, (around(box, "form") for box in self.named("textarea")))
        self.set_aside(link for form in editors for link in inside(form, "a"))

    def set_aside(self, nodes: Iterable[PageElement]) -> None:
        """Hides these, and all within them, from every later search."""
        for node in nodes:
            if isinstance(node, Tag) and id(node) not in self._aside:
                self._aside.update(map(id, node.descendants))
            self._aside.add(id(node))

    def is_own(self, node: PageElement) -> bool:
        if id(node) in self._aside:
            return False
        return not isinstance(node, Tag) or node.name != "a" or is_own_link(node)

    @property
    def links(self) -> list[Tag]:
        return [tag for tag in self.named("a") if "href" in tag.attrs and is_own_link(tag)]

    @property
    def post_anchors(self) -> list[tuple[int, Tag]]:
        return [(number, tag) for number, tag in self._anchors if id(tag) not in self._aside]

    def comment(self, text: str) -> Comment | None:
        return next(filter(self.is_own, self._comments.get(text, ())), None)

    def close(self) -> None:
        """Frees the page's tree at once.

        The tree is all cycles. Left to the collector, dead pages pile up by megabytes.
        """
        self.root.clear(decompose=True)

    def _index(self, tag: Tag) -> None:
        self._named[tag.name].append(tag)
        if not (attrs := tag.attrs):
            return
        if "class" in attrs:
            for name in str(attrs["class"]).split():
                self._classed[name].append(tag)
        label = attrs.get("id") or attrs.get("name")
        if label and (match := _POST_ANCHOR.fullmatch(str(label))):
            self._anchors.append((int(match[1]), tag))

    def named(self, name: str) -> list[Tag]:
        return [tag for tag in self._named.get(name, ()) if id(tag) not in self._aside]

    def classed(self, *names: str) -> list[Tag]:
        found = (tag for name in names for tag in self._classed.get(name, ()))
        return [tag for tag in found if id(tag) not in self._aside]

    def controls(self, element: str, name: str) -> list[Tag]:
        return [tag for tag in self.named(element) if attr(tag, "name") == name]


def _opened(markup: str) -> str:
    """Repeats the page's opening tags before anything that precedes them, such as a PHP warning.

    Browsers keep the attributes of such late tags, and lxml does not.
    """
    found = [match for pattern in _OPENINGS if (match := pattern.search(markup))]
    is_late = found and found[0].start() > 0
    return "".join(match[0] for match in found) + markup if is_late else markup


def attr(tag: Tag, name: str) -> str:
    value = tag.attrs.get(name)
    return value if isinstance(value, str) else ""


def classes(tag: Tag) -> list[str]:
    return attr(tag, "class").split() if tag.attrs else []


def inside(tag: Tag, *names: str) -> Iterator[Tag]:
    """Yields the tags of these names within a tag, at a fraction of the cost of `find_all`."""
    return (node for node in tag.descendants if isinstance(node, Tag) and node.name in names)


def around(tag: Tag, name: str) -> Tag | None:
    return next((parent for parent in tag.parents if parent.name == name), None)


def enclosing(tags: list[Tag]) -> Tag:
    """The innermost element around all of these."""
    shared = set.intersection(*(set(map(id, tag.parents)) for tag in tags))
    return next(parent for parent in tags[0].parents if id(parent) in shared)


def cells(row: Tag | None) -> list[Tag]:
    """Returns the cells of a table's row, or of a block that a skin has in its place."""
    return [c for c in row.contents if isinstance(c, Tag) and c.name in _CELLS] if row else []


def next_row(row: Tag | None) -> Tag | None:
    if row is None:
        return None
    return next((t for t in row.next_siblings if isinstance(t, Tag) and t.name == row.name), None)


def is_own_link(tag: Tag) -> bool:
    """Tells whether a link may be the forum's own.

    A member's link opens elsewhere, wherever the stock markup shows it.
    """
    return "target" not in tag.attrs and not attr(tag, "href").startswith("mailto:")


def as_typed(text: str) -> str:
    """Returns a text with the letters that its author typed.

    Letters outside the forum's charset arrive as entities, which some versions show as such.
    """
    if "&#" in text:
        text = _VISIBLE_ENTITY.sub(lambda match: html.unescape(match[0]), text)
    return unicodedata.normalize("NFC", text)


def strings(tag: Tag) -> Iterator[NavigableString]:
    """Yields the visible strings in a tag. Comments and scripts are of subclasses."""
    return (node for node in tag.descendants if type(node) is NavigableString)


def is_text(node: PageElement) -> bool:
    return type(node) is NavigableString and bool(node.strip())


def words(tag: Tag) -> str:
    return " ".join(as_typed("".join(strings(tag))).split())
