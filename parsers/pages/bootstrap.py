"""The markup of version 9: Bootstrap blocks, with each exact time in a tooltip."""

import re
from collections.abc import Iterable

from bs4 import Tag

from parsers.pages import links, navigation
from parsers.pages.body import read_body
from parsers.pages.content import Content, Entry
from parsers.pages.document import (
    Document,
    around,
    attr,
    cells,
    classes,
    first_number,
    inside,
    member,
    profile_link,
    strings,
    words,
)
from parsers.pages.model import Mailbox, Member, Message, PageError, ThreadRow

_BODY = ("post-message", "post_message")
_AUTHOR = ("text-bold", "forum_poster")
_ID = re.compile(r"[0-9]{1,10}")
_THREAD_ROW = re.compile(r"thread_([0-9]{1,10})")


def read(document: Document) -> Content | None:
    return _thread(document) or _private(document) or _section(document)


def _classed(tag: Tag, *names: str) -> Tag | None:
    tags = (node for node in tag.descendants if isinstance(node, Tag))
    return next((node for node in tags if any(name in names for name in classes(node))), None)


def _time(tags: Iterable[Tag]) -> str:
    """Bootstrap's script moves a tooltip out of `title`, which shows in a saved page."""
    names = ("datetime", "title", "data-original-title", "data-bs-original-title")
    return next(filter(None, (attr(tag, name) for tag in tags for name in names)), "")


def _thread(document: Document) -> Content | None:
    posts = [(number, tag) for number, tag in document.post_anchors if tag.name != "a"]
    pages = document.classed("forum-viewthread")
    if not pages and not (posts and document.classed(*_BODY, "post-item")):
        return None
    shown = max(len(document.classed(*_BODY)), len(document.classed("post-item")))
    if len(posts) < shown:
        raise PageError(f"the thread shows {shown} posts, but {len(posts)} have an id")
    titles = inside(pages[0] if pages else document.root, "h2")
    thread = navigation.thread(
        document, next(map(words, titles), ""), document.classed("breadcrumb")
    )
    entries = [_post(number, tag) for number, tag in posts]
    anchors = inside(posts[0][1], "a") if posts else ()
    label = next((words(a) for a in anchors if "#post_" in attr(a, "href")), "")
    return Content("thread", entries, navigation.thread_paging(document, label), thread)


def _post(number: int, post: Tag) -> Entry:
    body, author = _classed(post, *_BODY), _classed(post, *_AUTHOR)
    if body is None or author is None:
        raise PageError(f"post {number} is not laid out as PHP-Fusion does it")
    notice = _classed(post, "edit_reason")
    return Entry(
        Message(number, member(author), None, read_body(body.contents)),
        _time(tag for tag in inside(post, "abbr", "time") if tag.parent is not notice),
        _time(inside(notice, "abbr", "time")) if notice else "",
    )


def _private(document: Document) -> Content | None:
    tabs = navigation.folder_tabs(document)
    active = (n for n, (tab, _) in tabs.items() if tab.parent and "active" in classes(tab.parent))
    form = next(iter(document.controls("form", "actionform")), None)
    folder = next(active, None) or (links.folder(attr(form, "action")) if form else None)
    if folder is None:
        return None
    mailbox = Mailbox(folder, {name: usage for name, (_, usage) in tabs.items()})
    boxes = document.controls("input", "pmID")
    if form and not boxes and (opened := _opened_id(document, form)):
        return Content("message", [_message(opened, form)], mailbox=mailbox)
    if not boxes and document.controls("form", "inputform"):
        return None
    rows = [link for link in document.links if links.PRIVATE_MESSAGE.search(attr(link, "href"))]
    is_empty = document.classed("well") and not any(around(link, "td") for link in rows)
    if not boxes and not is_empty:
        raise PageError(f"the {folder}'s list cannot be read")
    entries = [_row(box) for box in boxes]
    return Content("mailbox", entries, navigation.paging(document), mailbox=mailbox)


def _opened_id(document: Document, form: Tag) -> int | None:
    """A browser's "single file" keeps no hidden fields, but the form's address has the id too."""
    selected = (attr(tag, "value") for tag in document.controls("input", "selectedPM"))
    number = next(filter(_ID.fullmatch, selected), None)
    return int(number) if number else first_number(links.PRIVATE_MESSAGE, [form])


def _row(checkbox: Tag) -> Entry:
    row, number = cells(around(checkbox, "tr")), attr(checkbox, "value")
    table = around(checkbox, "table")
    if len(row) != 4 or table is None or not _ID.fullmatch(number):
        raise PageError("a row of the mailbox is not laid out as PHP-Fusion does it")
    unread = attr(table, "id") == "unread_tbl"
    message = Message(int(number), member(row[1]), None, subject=words(row[2]), unread=unread)
    return Entry(message, _time(inside(row[3], "abbr", "time")))


def _message(number: int, form: Tag) -> Entry:
    """A heading, the sender's block, and then the bare text up to a rule."""
    heading = form.find_next("h4")
    sender = heading.find_next_sibling("div") if heading else None
    rules = list(inside(sender.parent, "hr")) if sender and sender.parent else []
    if heading is None or sender is None or not rules:
        raise PageError("the private message is not laid out as PHP-Fusion does it")
    subject = words(heading).removeprefix(words(heading.strong) if heading.strong else "").strip()
    # Without a link, the name is the block's only bare text.
    name = " ".join(text.strip() for text in strings(sender) if text.parent is sender).strip()
    author = member(sender) if profile_link(sender) else Member(name)
    message = Message(number, author, None, read_body(sender.next_siblings, rules[-1]), subject)
    return Entry(message, _time(inside(sender, "abbr", "time")))


def _section(document: Document) -> Content | None:
    rows = [
        _thread_row(int(match[1]), tag)
        for tag in document.named("div")
        if (match := _THREAD_ROW.fullmatch(attr(tag, "id")))
    ]
    if not rows and not (document.classed("forum-title") and document.classed("nav-pills")):
        return None
    return Content("section", paging=navigation.paging(document), rows=rows)


def _thread_row(number: int, row: Tag) -> tuple[ThreadRow, str]:
    """Three columns: the title with the last post, the counts, and the buttons."""
    link = _classed(row, "forum-link")
    columns = [tag for tag in row.contents if isinstance(tag, Tag)]
    if link is None or len(columns) < 2:
        raise PageError(f"thread {number} is not listed as PHP-Fusion does it")
    times = list(inside(row, "abbr", "time"))[-1:]
    last = times[0].parent if times else None
    author = member(last) if last and profile_link(last) else None
    posts = _ID.search(re.sub(r"[,.]", "", words(columns[1])))
    replies = int(posts[0]) - 1 if posts else None
    last_post = first_number(links.POST, [link])
    return ThreadRow(number, words(link), replies, None, author, last_post), _time(times)
