"""A parsed page, indexed in one pass: repeated searches would cost more than parsing."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from bs4.element import Comment, NavigableString

from parsers.pages import links
from parsers.pages.model import Member, PageError

# Version 8 writes these as <div/> and closes them later; browsers ignore the slash, lxml does not.
_FALSELY_CLOSED = re.compile(r"(<(?:div|strong|pre)\b[^<>]*)/>")
_ANY_TAG = re.compile(r"<[a-zA-Z][^<>]*>")
_START = re.compile(r"<(?:!doctype|html|body)\b", re.IGNORECASE)
_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_VISIBLE_ENTITY = re.compile(r"&#(?:\d{1,7}|[xX][0-9a-fA-F]{1,6});")
_POST_ANCHOR = re.compile(r"post_(\d{1,10})")


class Document:
    def __init__(self, text: str) -> None:
        first_tag = _ANY_TAG.search(text)
        if first_tag is None:
            raise PageError("this is not a web page" if text.strip() else "the page is empty")
        self.cut_short = bool(_START.search(text)) and not _END.search(text)
        self._named: dict[str, list[Tag]] = defaultdict(list)
        self._classed: dict[str, list[Tag]] = defaultdict(list)
        self.post_anchors: list[tuple[int, Tag]] = []
        self.comments: dict[str, Comment] = {}
        try:
            # Nothing before the first tag is of use, and an XML prolog would draw a warning.
            markup = _FALSELY_CLOSED.sub(r"\1>", text[first_tag.start() :])
            self.root = BeautifulSoup(markup, "lxml", multi_valued_attributes=None)
        except ParserRejectedMarkup as error:
            raise PageError("the page's markup is damaged") from error
        for tag in self.root.descendants:
            if isinstance(tag, Tag):
                self._index(tag)
            elif isinstance(tag, Comment):
                self.comments[tag.strip()] = tag
        self.links = [tag for tag in self.named("a") if is_own_link(tag)]

    def close(self) -> None:
        """The tree is all cycles. Left to the collector, dead pages pile up by megabytes."""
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
            self.post_anchors.append((int(match[1]), tag))

    def named(self, name: str) -> list[Tag]:
        return self._named.get(name, [])

    def classed(self, *names: str) -> list[Tag]:
        return [tag for name in names for tag in self._classed.get(name, ())]

    def controls(self, element: str, name: str) -> list[Tag]:
        return [tag for tag in self.named(element) if attr(tag, "name") == name]


def attr(tag: Tag, name: str) -> str:
    value = tag.attrs.get(name)
    return value if isinstance(value, str) else ""


def classes(tag: Tag) -> list[str]:
    return attr(tag, "class").split() if tag.attrs else []


def inside(tag: Tag, *names: str) -> Iterator[Tag]:
    """Like `find_all`, at a fraction of its cost."""
    return (node for node in tag.descendants if isinstance(node, Tag) and node.name in names)


def around(tag: Tag, name: str) -> Tag | None:
    return next((parent for parent in tag.parents if parent.name == name), None)


def cells(row: Tag | None) -> list[Tag]:
    return [c for c in row.contents if isinstance(c, Tag) and c.name == "td"] if row else []


def next_row(row: Tag | None) -> Tag | None:
    siblings = row.next_siblings if row else ()
    return next((tag for tag in siblings if isinstance(tag, Tag) and tag.name == "tr"), None)


def is_own_link(tag: Tag) -> bool:
    """Whether the forum wrote it. A member's link could pose as a logout or profile link."""
    return "target" not in tag.attrs and not attr(tag, "href").startswith("mailto:")


def first_number(pattern: re.Pattern[str], tags: Iterable[Tag]) -> int | None:
    numbers = (links.number(pattern, attr(tag, "href") or attr(tag, "action")) for tag in tags)
    return next((number for number in numbers if number is not None), None)


def as_typed(text: str) -> str:
    """Letters outside the forum's charset arrive as entities, which some versions show as such."""
    if "&#" in text:
        text = _VISIBLE_ENTITY.sub(lambda match: html.unescape(match[0]), text)
    return unicodedata.normalize("NFC", text)


def strings(tag: Tag) -> Iterator[NavigableString]:
    """The visible ones: comments and scripts are of subclasses."""
    return (node for node in tag.descendants if type(node) is NavigableString)


def words(tag: Tag) -> str:
    return " ".join(as_typed("".join(strings(tag))).split())


def profile_link(tag: Tag) -> Tag | None:
    candidates = (link for link in inside(tag, "a") if is_own_link(link))
    return next((link for link in candidates if links.MEMBER.search(attr(link, "href"))), None)


def member(tag: Tag) -> Member:
    """The member whom this element names, with or without a link."""
    link = profile_link(tag)
    return Member(words(link), first_number(links.MEMBER, [link])) if link else Member(words(tag))
