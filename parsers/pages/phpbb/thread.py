"""Reads a page of a thread: its posts, its title and where its links lead."""

import re
from collections.abc import Iterable
from itertools import takewhile

from bs4.element import PageElement, Tag

from parsers.pages import refusals
from parsers.pages.address import first_parameter, numbers, parameter
from parsers.pages.document import Document
from parsers.pages.model import Page, PageError, ShownMessage, Thread
from parsers.pages.paging import read_paging
from parsers.pages.phpbb.author import is_name
from parsers.pages.phpbb.links import bare_href, linked_post
from parsers.pages.phpbb.message import read_message
from parsers.pages.phpbb.surround import find_bar
from parsers.pages.phpbb.text import text_box
from parsers.pages.tree import attr, classed, classes, inside, since, subtree, tags, text_of, within

# The stock anchor, then what is left in a style without it, then the anchor of version 2.
_ANCHORS = [
    re.compile(rf"{prefix}([1-9][0-9]{{0,9}})")
    for prefix in ("p", "(?:post[-_]?|post_content)", "")
]
_PARTS = ("post", "postbody", "postprofile", "postauthor", "ignore", "gensmall")
_QUEUED = ("unapproved", "postapprove", "mcp_approve")
_REPLY = re.compile(r"[?&]mode=reply\b")


def read(document: Document) -> Page | None:
    """Reads the page as a thread's, or returns None if it marks no post."""
    marks = _marks(document)
    stretches = ((number, _stretch(mark, marks.values())) for number, mark in marks.items())
    posts = {number: nodes for number, nodes in stretches if _is_a_post(nodes)}
    if not posts:
        return None
    document.set_aside(node for nodes in posts.values() for node in nodes)
    _check_all_read(document, set(marks))
    messages, queued = list[ShownMessage](), list[ShownMessage]()
    for number, nodes in posts.items():
        if not _is_deleted(nodes):
            message = read_message(number, nodes, document.language)
            (queued if any(classed(nodes, *_QUEUED)) else messages).append(message)
    title = _title(document)
    addresses = _own_addresses(document, title)
    about = _about(document, title, addresses, withheld=len(posts) - len(messages))
    start = first_parameter(addresses, "start")
    paging = read_paging(
        find_bar(document), len(posts), start, lambda a: not about.id or about.id in numbers(a)
    )
    document.set_aside(title.contents if title else ())
    return Page(
        "thread", messages=tuple(messages), queued=tuple(queued), paging=paging, thread=about
    )


def _own_addresses(document: Document, title: Tag | None) -> list[str]:
    """Returns the addresses that the page gives for itself."""
    canonical = map(bare_href, document.elements("link", rel="canonical"))
    return [bare_href(next(inside(title, "a"), title)) if title else "", *canonical]


def _about(document: Document, title: Tag | None, addresses: list[str], withheld: int) -> Thread:
    reply = next(filter(_REPLY.search, map(bare_href, document.links)), None)
    searched = (attr(field, "value") for field in document.elements("input", name="t"))
    section = _section_address(document)
    return Thread(
        id=first_parameter([*addresses, reply or "", *(f"?t={t}" for t in searched)], "t"),
        forum_id=first_parameter([section or "", *addresses, reply or ""], "f"),
        title=text_of(title) if title else "",
        can_reply=reply is not None,
        reply_address=reply,
        section_address=section,
        withheld=withheld,
    )


def is_promised(document: Document) -> bool:
    """Tells whether the page's frame is that of a thread, which always has a post."""
    if document.element("form", id="login") or document.element("form", id="login_forum"):
        return False
    is_editor = any("postform" in form.attrs.values() for form in document.elements("form"))
    has_posts = document.classed("postprofile", "postauthor") and not document.classed("search")
    asks_to_log_in = document.elements("input", name="password")
    framed = document.classed("section-viewtopic") and not asks_to_log_in
    return bool(framed or (has_posts and not is_editor))


def _marks(document: Document) -> dict[int, Tag]:
    """Finds each post's mark, the element that tells its id, by that id.

    The reply form repeats posts, but under other anchors.
    """
    if document.classed("section-posting", "section-search", "section-ucp", "section-mcp"):
        return {}
    typed = within(
        box
        for box in document.classed("content")
        if any(_ANCHORS[0].fullmatch(attr(post, "id")) for post in box.parents)
        and box is text_box([box])
    )
    labelled = [
        (label, tag)
        for tag in inside(document.root)
        if tag.attrs and id(tag) not in typed
        for label in (attr(tag, "id"), attr(tag, "name") if tag.name == "a" else "")
        if label[-1:].isdigit()
    ]
    for anchor in _ANCHORS:
        marks: dict[int, Tag] = {}
        for label, tag in labelled:
            if match := anchor.fullmatch(label):
                marks.setdefault(int(match[1]), tag)
        if marks and (anchor is _ANCHORS[0] or document.classed("postbody", "postprofile")):
            return marks
    return {}


def _stretch(mark: Tag, marks: Iterable[Tag]) -> list[PageElement]:
    """Returns all the nodes that show a post, in the page's order.

    Its mark may be the box around it, stand somewhere within that, or be an anchor before it.
    """
    others = {id(other) for other in marks if other is not mark}
    for box in (mark, *mark.parents):
        nodes = subtree(box)
        is_shared = box is not mark and not others.isdisjoint(map(id, nodes))
        if is_shared or (box is mark.parent and not mark.contents and box.name != "td"):
            nodes = list(since(mark, nodes))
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


def _is_deleted(nodes: list[PageElement]) -> bool:
    """Tells whether a post is one that was deleted, which a moderator is still shown."""
    boxes = classed(nodes, "post", "post-notice")
    return any(classed(boxes, "deleted")) or any(classed(nodes, "post_deleted_msg"))


def _check_all_read(document: Document, read: set[int]) -> None:
    """Refuses a page with a post that has no mark. An advertisement in a post's guise has no id."""
    for box in document.classed("post", "postbody"):
        bylines = within(classed(box.descendants, "author"))
        ids = {linked_post(link) for link in inside(box, "a") if id(link) in bylines}
        if ids - read - {None} and document.is_own(box) and text_box(box.descendants):
            raise PageError(refusals.POST_WITHOUT_ID)


def _title(document: Document) -> Tag | None:
    """Finds the thread's title: a heading that links to the thread itself."""
    headings = [tag for name in ("h2", "h1", "h3", "h4") for tag in document.elements(name)]
    to_thread = (
        tag for tag in headings if any(parameter(bare_href(a), "t") for a in inside(tag, "a"))
    )
    linked = (tag for tag in tags(headings, "h1", "h2") if any(inside(tag, "a")))
    found = [*document.classed("topic-title"), *to_thread, *linked, *document.classed("maintitle")]
    return found[0] if found else None


def _section_address(document: Document) -> str | None:
    """Returns the breadcrumbs' last link to a section, or else the link for returning to it."""
    for trail in document.classed("breadcrumbs", "navlinks", "breadcrumb"):
        found = [bare_href(link) for link in inside(trail, "a") if parameter(bare_href(link), "f")]
        found += [
            bare_href(link)
            for crumb in inside(trail)
            if "data-forum-id" in crumb.attrs
            for link in inside(crumb, "a")
        ]
        if found:
            return found[-1]
    returns = (bare_href(link) for link in document.links if attr(link, "accesskey") == "r")
    return next((address for address in returns if parameter(address, "f")), None)
