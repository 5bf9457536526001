"""The markup of version 9: Bootstrap blocks, with each exact time in a tooltip."""

import re
from collections.abc import Iterable

from bs4 import Tag

from parsers.pages import refusals
from parsers.pages.address import numbers, parameter
from parsers.pages.body import read_body
from parsers.pages.document import Document
from parsers.pages.model import Member, Page, PageError, ShownMessage, ThreadRow
from parsers.pages.paging import read_paging
from parsers.pages.phpfusion import folders, links, navigation
from parsers.pages.phpfusion.members import linked, member, profile_link
from parsers.pages.phpfusion.navigation import find_bar
from parsers.pages.tree import (
    around,
    attr,
    cells,
    classed,
    classes,
    href,
    inside,
    strings,
    tags,
    text_of,
    until,
)
from rules.facts.text import Translatable

_BODY = ("post-message", "post_message")
_AUTHOR = ("text-bold", "forum_poster")
_ID = re.compile(r"[0-9]{1,10}")
_POST = re.compile(r"#post_([0-9]{1,10})")


def read(document: Document) -> Page | None:
    return _thread(document) or _mail(document) or _section(document)


def _part(box: Tag, *names: str) -> Tag | None:
    """Finds the first element in a box that has one of these classes."""
    return next(classed(box.descendants, *names), None)


def _clocks(box: Tag) -> list[Tag]:
    """Returns the elements in a box that show a time."""
    return list(inside(box, "abbr", "time"))


def _time(clocks: Iterable[Tag]) -> str:
    """Returns the exact time from the tooltip of one of these tags.

    Bootstrap's script moves a tooltip out of `title`, which shows in a saved page.
    """
    names = ("datetime", "title", "data-original-title", "data-bs-original-title")
    return next(filter(None, (attr(tag, name) for tag in clocks for name in names)), "")


def _thread(document: Document) -> Page | None:
    posts = [(number, tag) for number, tag in document.numbered("post_") if tag.name != "a"]
    pages = document.classed("forum-viewthread")
    if not pages and not (posts and document.classed(*_BODY, "post-item")):
        return None
    shown = max(len(document.classed(*_BODY)), len(document.classed("post-item")))
    if len(posts) < shown:
        raise PageError(refusals.posts_missed(shown, len(posts)))
    messages = tuple(_post(number, tag) for number, tag in posts)
    anchors = inside(posts[0][1], "a") if posts else ()
    label = next((text_of(a) for a in anchors if "#post_" in href(a)), "")
    document.set_aside(tag for _, tag in posts)
    area = pages[0] if pages else document.root
    # One time, that of the thread's last change, is not a post's.
    if not posts and (navigation.labels(document) or len(_clocks(area)) > 1):
        raise PageError(refusals.UNKNOWN_THREAD)
    title = next(filter(document.is_own, inside(area, "h2")), None)
    # A moderator has a reply button in a locked thread too, but is then turned away.
    locked = bool(title and _part(title, "fa-lock"))
    document.set_aside(title.contents if title else ())
    text = text_of(title) if title else ""
    return navigation.read_thread(document, text, messages, label, area, locked=locked)


def _post(number: int, post: Tag) -> ShownMessage:
    body, author = _part(post, *_BODY), _part(post, *_AUTHOR)
    if body is None or author is None:
        raise PageError(refusals.unknown_post(number))
    notice = _part(post, "edit_reason")
    return ShownMessage(
        number,
        member(author),
        body=read_body(body.contents),
        editor=_editor(notice) if notice else None,
        edit_address=links.edit_address(number, [post]),
        time_text=_time(tag for tag in _clocks(post) if tag.parent is not notice),
        edited_text=_time(_clocks(notice)) if notice else "",
    )


def _editor(notice: Tag) -> Member | None:
    """Reads whom an edit notice names, which it does before the time and the reason's button."""
    first = next(inside(notice, "a", "span", "abbr", "time"), None)
    if first is None or first.name in ("abbr", "time") or not text_of(first):
        return None
    return linked(first) if first.name == "a" else member(first)


def _mail(document: Document) -> Page | None:
    form = document.element("form", name="actionform")
    if not form and not document.classed("active"):
        return None
    boxes = document.elements("input", name="pmID")
    tabs = folders.tabs(document)
    active = (n for n, (tab, _) in tabs.items() if tab.parent and "active" in classes(tab.parent))
    folder = next(active, None) or (links.folder(attr(form, "action")) if form else None)
    if folder is None:
        return None
    known = numbers(tabs[folder].address) if folder in tabs else []
    if form and not boxes and (opened := _opened_id(document, form, known)):
        message = _message(document, opened, form)
        return Page("message", messages=(message,), mailbox=folders.mailbox(document, folder, tabs))
    if not boxes and document.elements("form", name="inputform"):
        return None
    if not boxes and (_lists_messages(document) or not document.classed("well")):
        raise PageError(Translatable("the {folder}'s list cannot be read", folder=folder))
    messages = tuple(_row(document, box) for box in boxes)
    paging = read_paging(find_bar(document.links), len(messages))
    mailbox = folders.mailbox(document, folder, tabs)
    return Page("mailbox", messages=messages, paging=paging, mailbox=mailbox)


def _lists_messages(document: Document) -> bool:
    """Tells whether a row has a link and a time, as that of a message does."""
    rows = document.elements("tr")
    return any(any(inside(row, "a")) and _clocks(row) for row in rows)


def _opened_id(document: Document, form: Tag, known: list[int]) -> int | None:
    """Returns the id of the opened private message.

    A browser's "single file" keeps no hidden fields, but the form's address has the id too.
    """
    fields = document.elements("input", name="selectedPM")
    if number := next(filter(_ID.fullmatch, (attr(tag, "value") for tag in fields)), None):
        return int(number)
    address = attr(form, "action")
    if number_stated := parameter(address, "msg_read"):
        return number_stated
    if fields or not document.elements("form", name="inputform"):
        return None
    return links.other_number(numbers(address), known)


def _row(document: Document, checkbox: Tag) -> ShownMessage:
    row, number = cells(around(checkbox, "tr")), attr(checkbox, "value")
    table = around(checkbox, "table")
    if len(row) != 4 or table is None or not _ID.fullmatch(number):
        raise PageError(refusals.UNKNOWN_ROW)
    document.set_aside([row[2]])
    return ShownMessage(
        int(number),
        member(row[1]),
        subject=text_of(row[2]),
        unread=attr(table, "id") == "unread_tbl",
        address=next(map(href, inside(row[2], "a")), None),
        time_text=_time(_clocks(row[3])),
    )


def _message(document: Document, number: int, form: Tag) -> ShownMessage:
    """Reads an opened message: a heading, the sender's block, and the bare text up to a rule."""
    heading = form.find_next("h4")
    sender = heading.find_next_sibling("div") if heading else None
    rules = list(inside(sender.parent, "hr")) if sender and sender.parent else []
    if heading is None or sender is None or not rules:
        raise PageError(refusals.UNKNOWN_MESSAGE)
    label = text_of(heading.strong) if heading.strong else ""
    subject = text_of(heading).removeprefix(label).strip()
    # Without a link, the name is the block's only bare text.
    name = " ".join(text.strip() for text in strings(sender) if text.parent is sender).strip()
    author = member(sender) if profile_link(sender) else Member(name)
    typed = until(rules[-1], sender.next_elements)
    # A tag left open may hold the rule and the form below it, so each node goes by itself.
    around_rule = set(map(id, rules[-1].parents))
    document.set_aside([heading, *(node for node in typed if id(node) not in around_rule)])
    body, time = read_body(sender.next_siblings, rules[-1]), _time(_clocks(sender))
    return ShownMessage(number, author, body=body, subject=subject, time_text=time)


def _section(document: Document) -> Page | None:
    listed = [(number, tag) for number, tag in document.numbered("thread_") if tag.name == "div"]
    if not listed and not (document.classed("forum-title") and document.classed("nav-pills")):
        return None
    rows = tuple(_thread_row(number, tag) for number, tag in listed)
    document.set_aside(tag for _, tag in listed)
    return Page("section", paging=read_paging(find_bar(document.links)), threads=rows)


def _thread_row(number: int, row: Tag) -> ThreadRow:
    """Reads a listed thread from its columns: title with last post, counts, and buttons."""
    link = _part(row, "forum-link")
    columns = list(tags(row.contents))
    if link is None or len(columns) < 2:
        raise PageError(
            Translatable("thread {number} is not listed as PHP-Fusion does it", number=number)
        )
    times = _clocks(row)[-1:]
    last = times[0].parent if times else None
    posts = _ID.search(re.sub(r"[,.]", "", text_of(columns[1])))
    anchor = _POST.search(href(link))
    return ThreadRow(
        number,
        text_of(link),
        replies=int(posts[0]) - 1 if posts else None,
        last_author=member(last) if last and profile_link(last) else None,
        last_post_id=int(anchor[1]) if anchor else parameter(href(link), "pid"),
        address=href(link),
        last_time_text=_time(times),
    )
