"""A parsed page, indexed in one pass: repeated searches would cost more than parsing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from bs4.builder._lxml import LXMLTreeBuilder
from bs4.element import Comment, PageElement

from parsers.pages.model import PageError
from parsers.pages.tree import around, attr, classes, href, inside, is_own_link
from rules.facts.text import Translatable

MOST_ELEMENTS = 200_000
"""Time and memory go by a page's elements, not its bytes. Twenty posts have about 1,100."""

# Version 8 writes these as <div/> and closes them later; browsers ignore the slash, lxml does not.
_FALSELY_CLOSED = re.compile(r"(<(?:div|strong|pre)\b[^<>]*)/>")
_ANY_TAG = re.compile(r"<[a-zA-Z][^<>]*>")
_START = re.compile(r"<(?:!doctype|html|body)\b", re.IGNORECASE)
_OPENINGS = [re.compile(rf"<{name}\b[^<>]*>", re.IGNORECASE) for name in ("html", "body")]
_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_NUMBERED = re.compile(r"(\D+)(\d{1,10})")
# The stock classes of the boxes that hold what members typed.
_TYPED = (
    "forum_thread_user_post",
    "post-message",
    "post_message",
    "forum_sig",
    "shoutbox",
    "quote",
)


class _Soup(BeautifulSoup):
    """A tree that is built in linear time, however deeply its tags nest."""

    def _linkage_fixer(self, el: Tag) -> None:
        """Does nothing. It walks to the root to mend insertions, and lxml only ever appends."""


class _Builder(LXMLTreeBuilder):
    """Passes tags from lxml straight to the tree.

    The stock builder looks for XML namespaces in each, which takes a tenth of a page's time.
    """

    def start(self, tag: Any, attrib: Any, nsmap: Any = None) -> None:
        assert self.soup is not None
        self.soup.handle_starttag(tag, None, None, attrib)

    def end(self, tag: Any) -> None:
        assert self.soup is not None
        self.soup.handle_endtag(tag)


class Document:
    """A parsed page, with indexes for searching it.

    Its searches find only the forum's own markup: what members typed is set aside. The stock
    classes tell some such text at once, and a reader adds what it finds by position.
    """

    def __init__(self, text: str) -> None:
        self.root = _parse(text)
        self.cut_short = bool(_START.search(text)) and not _END.search(text)
        self._by_name: dict[str, list[Tag]] = defaultdict(list)
        self._by_class: dict[str, list[Tag]] = defaultdict(list)
        self._by_prefix: dict[str, list[tuple[int, Tag]]] = defaultdict(list)
        self._comments: dict[str, list[Comment]] = defaultdict(list)
        self._aside: set[int] = set()
        for node in self.root.descendants:
            if isinstance(node, Tag):
                self._index(node)
            elif isinstance(node, Comment):
                self._comments[node.strip()].append(node)
        self._links = [a for a in self.elements("a") if "href" in a.attrs and is_own_link(a)]
        for box in self.classed(*_TYPED):
            if id(box) not in self._aside:
                self._aside.update(map(id, box.descendants))
        # The form for answering a private message shows that message.
        editors = filter(None, (around(box, "form") for box in self.elements("textarea")))
        self.set_aside(link for form in editors for link in inside(form, "a"))

    def _index(self, tag: Tag) -> None:
        self._by_name[tag.name].append(tag)
        if not tag.attrs:
            return
        for name in classes(tag):
            self._by_class[name].append(tag)
        label = tag.attrs.get("id") or tag.attrs.get("name")
        if label and (match := _NUMBERED.fullmatch(str(label))):
            self._by_prefix[match[1]].append((int(match[2]), tag))

    def set_aside(self, nodes: Iterable[PageElement]) -> None:
        """Hides these, and all within them, from every later search."""
        for node in nodes:
            if isinstance(node, Tag) and id(node) not in self._aside:
                self._aside.update(map(id, node.descendants))
            self._aside.add(id(node))

    def is_own(self, node: PageElement) -> bool:
        """Tells whether a node is the forum's own, and not something that a member typed."""
        if id(node) in self._aside:
            return False
        return not isinstance(node, Tag) or node.name != "a" or is_own_link(node)

    def elements(self, name: str, /, **attributes: str) -> list[Tag]:
        """Returns the elements of a name that have these attributes."""
        found = [tag for tag in self._by_name[name] if id(tag) not in self._aside]
        for key, value in attributes.items():
            found = [tag for tag in found if tag.attrs.get(key) == value]
        return found

    def element(self, name: str, /, **attributes: str) -> Tag | None:
        return next(iter(self.elements(name, **attributes)), None)

    def classed(self, *names: str) -> list[Tag]:
        """Returns the elements of the first of these classes, then those of the next."""
        return [tag for name in names for tag in self._by_class[name] if id(tag) not in self._aside]

    def numbered(self, prefix: str) -> list[tuple[int, Tag]]:
        """Returns the elements whose id or name is this prefix and a number, with that number."""
        return [(n, tag) for n, tag in self._by_prefix[prefix] if id(tag) not in self._aside]

    def comment(self, text: str) -> Comment | None:
        return next(filter(self.is_own, self._comments[text]), None)

    @property
    def links(self) -> list[Tag]:
        return [link for link in self._links if id(link) not in self._aside]

    def links_in(self, box: Tag) -> list[Tag]:
        """Returns the forum's own links and anchors within an element."""
        return list(filter(self.is_own, inside(box, "a")))

    @cached_property
    def language(self) -> str:
        """The two letters of the language that the page states, or nothing."""
        roots = (attr(tag, "lang") or attr(tag, "xml:lang") for tag in self.elements("html"))
        return (next(roots, "") or next(self.headers("content-language"), ""))[:2].lower()

    def headers(self, name: str) -> Iterator[str]:
        """Yields the values of the meta tags that stand in for an HTTP header."""
        metas = self.elements("meta")
        return (attr(meta, "content") for meta in metas if attr(meta, "http-equiv").lower() == name)

    @property
    def files(self) -> list[str]:
        """The addresses of the scripts and style sheets that the page loads."""
        loaders = self.elements("script") + self.elements("link")
        return [attr(tag, "src") or href(tag) for tag in loaders]

    def close(self) -> None:
        """Frees the page's tree at once.

        The tree is all cycles. Left to the collector, dead pages pile up by megabytes.
        """
        self.root.clear(decompose=True)


def _parse(text: str) -> BeautifulSoup:
    if not text.strip():
        raise PageError(Translatable("the page is empty"))
    first_tag = _ANY_TAG.search(text)
    if first_tag is None:
        raise PageError(Translatable("this is not a web page"))
    beyond = islice(_ANY_TAG.finditer(text), MOST_ELEMENTS, None)
    if text.count("<") > MOST_ELEMENTS and any(beyond):
        raise PageError(
            Translatable(
                "the page has more than the limit of {most_elements} elements",
                most_elements=f"{MOST_ELEMENTS:,}",
            )
        )
    # Nothing before the first tag is of use, and an XML prolog would draw a warning.
    markup = _FALSELY_CLOSED.sub(r"\1>", _opened(text[first_tag.start() :]))
    try:
        return _Soup(markup, builder=_Builder, multi_valued_attributes=None)
    except ParserRejectedMarkup as error:
        raise PageError(Translatable("the page's markup is damaged")) from error


def _opened(markup: str) -> str:
    """Repeats the page's opening tags before anything that precedes them, such as a PHP warning.

    Browsers keep the attributes of such late tags, and lxml does not.
    """
    found = [match for pattern in _OPENINGS if (match := pattern.search(markup))]
    is_late = found and found[0].start() > 0
    return "".join(match[0] for match in found) + markup if is_late else markup
