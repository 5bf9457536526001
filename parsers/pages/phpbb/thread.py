"""Reads a page of a thread: its posts, its title and where its links lead."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from bs4.element import PageElement, Tag

from parsers.pages import links
from parsers.pages.address import numbers
from parsers.pages.content import Content, UndatedMessage
from parsers.pages.document import Document, attr, classes, inside, words
from parsers.pages.model import PageError, Thread
from parsers.pages.phpbb.author import is_name
from parsers.pages.phpbb.markup import classed, href, linked_post, tags, within
from parsers.pages.phpbb.message import read_message, text_box
from parsers.pages.phpbb.paging import read_pages
from rules.facts.text import Translatable

# The stock anchor, then what is left in a style without it, then the anchor of version 2.
_ANCHORS = [
    re.compile(rf"{prefix}([1-9][0-9]{{0,9}})")
    for prefix in ("p", "(?:post[-_]?|post_content)", "")
]
_PARTS = ("post", "postbody", "postprofile", "postauthor", "ignore", "gensmall")
_QUEUED = ("unapproved", "postapprove", "mcp_approve")
_REPLY = re.compile(r"[?&]mode=reply\b")


class _Mark(NamedTuple):
    """The element that tells a post's id."""

    id: int
    tag: Tag


def read(document: Document, language: str) -> Content | None:
    """Reads the page as a thread's, or returns None if it marks no post."""
    marks = _marks(document)
    stretches = ((mark.id, _stretch(mark, marks)) for mark in marks)
    posts = [(number, nodes) for number, nodes in stretches if _is_a_post(nodes)]
    if not posts:
        return None
    document.set_aside(node for _, nodes in posts for node in _outermost(nodes))
    _check_all_read(document, {mark.id for mark in marks})
    entries, queued = list[UndatedMessage](), list[UndatedMessage]()
    for number, nodes in posts:
        if not _is_deleted(nodes):
            (queued if any(classed(nodes, *_QUEUED)) else entries).append(
                read_message(number, nodes, language)
            )
    title = _title(document)
    addresses = _own_addresses(document, title)
    about = _about(document, title, addresses, withheld=len(posts) - len(entries))
    start = links.first_parameter(addresses, "start")
    paging = read_pages(
        document, len(posts), start, lambda address: not about.id or about.id in numbers(address)
    )
    document.set_aside(title.contents if title else ())
    return Content("thread", entries, paging, about, queued=queued)


def _own_addresses(document: Document, title: Tag | None) -> list[str]:
    """The addresses that the page gives for itself."""
    canonical = (href(tag) for tag in document.named("link") if attr(tag, "rel") == "canonical")
    return [href(next(inside(title, "a"), title)) if title else "", *canonical]


def _about(document: Document, title: Tag | None, addresses: list[str], withheld: int) -> Thread:
    reply = next(filter(_REPLY.search, map(href, document.links)), None)
    searched = (attr(field, "value") for field in document.controls("input", "t"))
    section = _section_address(document)
    return Thread(
        id=links.first_parameter([*addresses, reply or "", *(f"?t={t}" for t in searched)], "t"),
        forum_id=links.first_parameter([section or "", *addresses, reply or ""], "f"),
        title=words(title) if title else "",
        can_reply=reply is not None,
        reply_address=reply,
        section_address=section,
        withheld=withheld,
    )


def is_promised(document: Document) -> bool:
    """Tells whether the page's frame is that of a thread, which always has a post."""
    if any(attr(form, "id") in ("login", "login_forum") for form in document.named("form")):
        return False
    is_editor = any("postform" in form.attrs.values() for form in document.named("form"))
    has_posts = document.classed("postprofile", "postauthor") and not document.classed("search")
    asks_to_log_in = document.controls("input", "password")
    framed = document.classed("section-viewtopic") and not asks_to_log_in
    return bool(framed or (has_posts and not is_editor))


def _marks(document: Document) -> list[_Mark]:
    """Finds one mark for each post. The reply form repeats posts, but under other anchors."""
    if document.classed("section-posting", "section-search", "section-ucp", "section-mcp"):
        return []
    typed = within(
        box
        for box in document.classed("content")
        if any(_ANCHORS[0].fullmatch(attr(post, "id")) for post in box.parents)
        and box is text_box([box])
    )
    labelled = [
        (label, tag)
        for tag in tags(document.root.descendants)
        if tag.attrs and id(tag) not in typed
        for label in (attr(tag, "id"), attr(tag, "name") if tag.name == "a" else "")
        if label[-1:].isdigit()
    ]
    for anchor in _ANCHORS:
        marks: dict[int, _Mark] = {}
        for label, tag in labelled:
            if match := anchor.fullmatch(label):
                marks.setdefault(int(match[1]), _Mark(int(match[1]), tag))
        if marks and (anchor is _ANCHORS[0] or document.classed("postbody", "postprofile")):
            return list(marks.values())
    return []


def _stretch(mark: _Mark, marks: list[_Mark]) -> list[PageElement]:
    """Returns all the nodes that show a post, in the page's order.

    Its mark may be the box around it, stand somewhere within that, or be an anchor before it.
    """
    others = {id(other.tag) for other in marks if other is not mark}
    for box in (mark.tag, *mark.tag.parents):
        nodes: list[PageElement] = [box, *box.descendants]
        is_shared = box is not mark.tag and not others.isdisjoint(map(id, nodes))
        if is_shared or (box is mark.tag.parent and not mark.tag.contents and box.name != "td"):
            nodes = nodes[next(i for i, node in enumerate(nodes) if node is mark.tag) :]
        # A tag that a post has left open puts the later posts inside it.
        nodes = list(takewhile(lambda node: id(node) not in others, nodes))
        is_whole = "post" in classes(box) or (text_box(nodes) and not _is_a_part(box))
        if is_whole or is_shared:
            break
    return nodes


def _is_a_post(nodes: list[PageElement]) -> bool:
    """Tells a post, even a hidden one, from a banner to which a style has given such an id."""
    return bool(text_box(nodes) or any(classed(nodes, *_PARTS)) or any(map(is_name, tags(nodes))))


def _is_a_part(box: Tag) -> bool:
    """Tells whether an element may hold a post's text, but not its author's card or its buttons."""
    is_cell = box.name in ("td", "tr")
    return is_cell or "postbody" in classes(box) or attr(box, "id").startswith("post_content")


def _outermost(nodes: list[PageElement]) -> Iterator[PageElement]:
    held = set(map(id, nodes))
    return (node for node in nodes if id(node.parent) not in held)


def _is_deleted(nodes: list[PageElement]) -> bool:
    """Tells whether a post is one that was deleted, which a moderator is still shown."""
    boxes = classed(nodes, "post", "post-notice")
    return any("deleted" in classes(box) for box in boxes) or any(
        classed(nodes, "post_deleted_msg")
    )


def _check_all_read(document: Document, read: set[int]) -> None:
    """Refuses a page with a post that has no mark. An advertisement in a post's guise has no id."""
    for box in document.classed("post", "postbody"):
        bylines = within(classed(box.descendants, "author"))
        ids = {linked_post(link) for link in inside(box, "a") if id(link) in bylines}
        if ids - read - {None} and document.is_own(box) and text_box(box.descendants):
            raise PageError(Translatable("the thread shows a post that has no id"))


def _title(document: Document) -> Tag | None:
    """Finds the thread's title: a heading that links to the thread itself."""
    headings = [tag for name in ("h2", "h1", "h3", "h4") for tag in document.named(name)]
    to_thread = (
        tag for tag in headings if any(links.parameter(href(a), "t") for a in inside(tag, "a"))
    )
    linked = (tag for tag in headings if tag.name in ("h1", "h2") and any(inside(tag, "a")))
    found = [*document.classed("topic-title"), *to_thread, *linked, *document.classed("maintitle")]
    return found[0] if found else None


def _section_address(document: Document) -> str | None:
    """Returns the breadcrumbs' last link to a section, or else the link for returning to it."""
    for trail in document.classed("breadcrumbs", "navlinks", "breadcrumb"):
        found = [href(link) for link in inside(trail, "a") if links.parameter(href(link), "f")]
        found += [
            href(link)
            for crumb in tags(trail.descendants)
            if "data-forum-id" in crumb.attrs
            for link in inside(crumb, "a")
        ]
        if found:
            return found[-1]
    returns = (href(link) for link in document.links if attr(link, "accesskey") == "r")
    return next((address for address in returns if links.parameter(address, "f")), None)
