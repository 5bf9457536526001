"""The markup of version 9: Bootstrap blocks, with each exact time in a tooltip."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import takewhile
from operator import is_not

from bs4 import Tag

from parsers.pages import links
from parsers.pages.address import numbers
from parsers.pages.body import read_body
from parsers.pages.content import Content, UndatedMessage
from parsers.pages.document import (
    Document,
    around,
    attr,
    cells,
    classes,
    inside,
    strings,
    words,
)
from parsers.pages.model import Member, PageError, ShownMessage, ThreadRow
from parsers.pages.paging import find_bar, read_paging
from parsers.pages.phpfusion import folders, navigation, skin
from parsers.pages.phpfusion.members import linked, member, profile_link
from parsers.pages.phpfusion.posts import edit_address
from rules.facts.text import Translatable

_BODY = ("post-message", "post_message")
_AUTHOR = ("text-bold", "forum_poster")
_ID = re.compile(r"[0-9]{1,10}")
_POST = re.compile(r"#post_([0-9]{1,10})")
_THREAD_ROW = re.compile(r"thread_([0-9]{1,10})")


def read(document: Document) -> Content | None:
    return _thread(document) or _private(document) or _section(document)


def _classed(tag: Tag, *names: str) -> Tag | None:
    tags = (node for node in tag.descendants if isinstance(node, Tag))
    return next((node for node in tags if any(name in names for name in classes(node))), None)


def _time(tags: Iterable[Tag]) -> str:
    """Returns the exact time from the tooltip of one of these tags.

    Bootstrap's script moves a tooltip out of `title`, which shows in a saved page.
    """
    names = ("datetime", "title", "data-original-title", "data-bs-original-title")
    return next(filter(None, (attr(tag, name) for tag in tags for name in names)), "")


def _thread(document: Document) -> Content | None:
    posts = [(number, tag) for number, tag in document.post_anchors if tag.name != "a"]
    pages = document.classed("forum-viewthread")
    if not pages and not (posts and document.classed(*_BODY, "post-item")):
        return None
    shown = max(len(document.classed(*_BODY)), len(document.classed("post-item")))
    if len(posts) < shown:
        raise PageError(
            Translatable(
                "the thread shows {shown} posts, but {count} have an id",
                shown=shown,
                count=len(posts),
            )
        )
    entries = [_post(number, tag) for number, tag in posts]
    anchors = inside(posts[0][1], "a") if posts else ()
    label = next((words(a) for a in anchors if "#post_" in attr(a, "href")), "")
    document.set_aside(tag for _, tag in posts)
    area = pages[0] if pages else document.root
    # One time, that of the thread's last change, is not a post's.
    if not posts and (skin.labels(document) or len(list(inside(area, "abbr", "time"))) > 1):
        raise PageError(Translatable("this looks like a thread, but its markup is unknown"))
    title = next(filter(document.is_own, inside(area, "h2")), None)
    # A moderator has a reply button in a locked thread too, but is then turned away.
    locked = bool(title and _classed(title, "fa-lock"))
    document.set_aside(title.contents if title else ())
    text = words(title) if title else ""
    return navigation.thread(document, text, entries, label, area, locked=locked)


def _post(number: int, post: Tag) -> UndatedMessage:
    body, author = _classed(post, *_BODY), _classed(post, *_AUTHOR)
    if body is None or author is None:
        raise PageError(
            Translatable("post {number} is not laid out as PHP-Fusion does it", number=number)
        )
    notice = _classed(post, "edit_reason")
    editor = _editor(notice) if notice else None
    button, text = edit_address(number, [post]), read_body(body.contents)
    return UndatedMessage(
        ShownMessage(number, member(author), None, text, editor=editor, edit_address=button),
        _time(tag for tag in inside(post, "abbr", "time") if tag.parent is not notice),
        _time(inside(notice, "abbr", "time")) if notice else "",
    )


def _editor(notice: Tag) -> Member | None:
    """Whom an edit notice names. The name comes before the time, and the reason's button after."""
    first = next(inside(notice, "a", "span", "abbr", "time"), None)
    if first is None or first.name in ("abbr", "time") or not words(first):
        return None
    return linked(first) if first.name == "a" else member(first)


def _private(document: Document) -> Content | None:
    form = next(iter(document.controls("form", "actionform")), None)
    if not form and not document.classed("active"):
        return None
    boxes = document.controls("input", "pmID")
    tabs = folders.tabs(document)
    active = (n for n, (tab, _) in tabs.items() if tab.parent and "active" in classes(tab.parent))
    folder = next(active, None) or (links.folder(attr(form, "action")) if form else None)
    if folder is None:
        return None
    known = numbers(tabs[folder].address) if folder in tabs else []
    if form and not boxes and (opened := _opened_id(document, form, known)):
        entry = _message(document, opened, form)
        return Content("message", [entry], mailbox=folders.mailbox(document, folder, tabs))
    if not boxes and document.controls("form", "inputform"):
        return None
    if not boxes and (_listed(document) or not document.classed("well")):
        raise PageError(Translatable("the {folder}'s list cannot be read", folder=folder))
    entries = [_row(document, box) for box in boxes]
    paging = read_paging(find_bar(document.links), len(entries))
    return Content("mailbox", entries, paging, mailbox=folders.mailbox(document, folder, tabs))


def _listed(document: Document) -> bool:
    """Whether a row has a link and a time, as that of a message does."""
    rows = document.named("tr")
    return any(any(inside(row, "a")) and any(inside(row, "abbr", "time")) for row in rows)


def _opened_id(document: Document, form: Tag, known: list[int]) -> int | None:
    """Returns the id of the opened private message.

    A browser's "single file" keeps no hidden fields, but the form's address has the id too.
    """
    fields = document.controls("input", "selectedPM")
    if number := next(filter(_ID.fullmatch, (attr(tag, "value") for tag in fields)), None):
        return int(number)
    address = attr(form, "action")
    if number_stated := links.parameter(address, "msg_read"):
        return number_stated
    if fields or not document.controls("form", "inputform"):
        return None
    return links.other_number(numbers(address), known, None)


def _row(document: Document, checkbox: Tag) -> UndatedMessage:
    row, number = cells(around(checkbox, "tr")), attr(checkbox, "value")
    table = around(checkbox, "table")
    if len(row) != 4 or table is None or not _ID.fullmatch(number):
        raise PageError(Translatable("a row of the mailbox is not laid out as PHP-Fusion does it"))
    unread = attr(table, "id") == "unread_tbl"
    address = next((attr(link, "href") for link in inside(row[2], "a")), None)
    document.set_aside([row[2]])
    subject = words(row[2])
    message = ShownMessage(
        int(number), member(row[1]), None, None, subject, unread, address=address
    )
    return UndatedMessage(message, _time(inside(row[3], "abbr", "time")))


def _message(document: Document, number: int, form: Tag) -> UndatedMessage:
    """Reads an opened message: a heading, the sender's block, and the bare text up to a rule."""
    heading = form.find_next("h4")
    sender = heading.find_next_sibling("div") if heading else None
    rules = list(inside(sender.parent, "hr")) if sender and sender.parent else []
    if heading is None or sender is None or not rules:
        raise PageError(Translatable("the private message is not laid out as PHP-Fusion does it"))
    subject = words(heading).removeprefix(words(heading.strong) if heading.strong else "").strip()
    # Without a link, the name is the block's only bare text.
    name = " ".join(text.strip() for text in strings(sender) if text.parent is sender).strip()
    author = member(sender) if profile_link(sender) else Member(name)
    message = ShownMessage(
        number, author, None, read_body(sender.next_siblings, rules[-1]), subject
    )
    typed = takewhile(partial(is_not, rules[-1]), sender.next_elements)
    # A tag left open may hold the rule and the form below it, so each node goes by itself.
    around_rule = set(map(id, rules[-1].parents))
    document.set_aside([heading, *(node for node in typed if id(node) not in around_rule)])
    return UndatedMessage(message, _time(inside(sender, "abbr", "time")))


def _section(document: Document) -> Content | None:
    listed = [
        (int(match[1]), tag)
        for tag in document.named("div")
        if (match := _THREAD_ROW.fullmatch(attr(tag, "id")))
    ]
    if not listed and not (document.classed("forum-title") and document.classed("nav-pills")):
        return None
    rows = [_thread_row(number, tag) for number, tag in listed]
    document.set_aside(tag for _, tag in listed)
    return Content("section", paging=read_paging(find_bar(document.links)), rows=rows)


def _thread_row(number: int, row: Tag) -> tuple[ThreadRow, str]:
    """Reads a listed thread from its columns: title with last post, counts, and buttons."""
    link = _classed(row, "forum-link")
    columns = [tag for tag in row.contents if isinstance(tag, Tag)]
    if link is None or len(columns) < 2:
        raise PageError(
            Translatable("thread {number} is not listed as PHP-Fusion does it", number=number)
        )
    times = list(inside(row, "abbr", "time"))[-1:]
    last = times[0].parent if times else None
    author = member(last) if last and profile_link(last) else None
    posts = _ID.search(re.sub(r"[,.]", "", words(columns[1])))
    replies = int(posts[0]) - 1 if posts else None
    address = attr(link, "href")
    anchor = _POST.search(address)
    last_post = int(anchor[1]) if anchor else links.parameter(address, "pid")
    return ThreadRow(number, words(link), replies, None, author, last_post, address), _time(times)
