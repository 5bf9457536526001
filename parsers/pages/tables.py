"""The markup of versions 6, 7 and 8: nested tables, which themes frame but do not change."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import dropwhile
from operator import is_not

from bs4.element import Comment, NavigableString, PageElement, Tag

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
    is_own_link,
    member,
    next_row,
    profile_link,
    strings,
    words,
)
from parsers.pages.model import Folder, Mailbox, Member, Message, PageError, ThreadRow

_AFTER_BODY = {"emulated-fieldset", "post-edited", "forum_sig"}
_BOLD = re.compile(r"font-weight:\s*(?:bold|700)")


def read(document: Document) -> Content | None:
    return _thread(document) or _private(document) or _section(document)


def _thread(document: Document) -> Content | None:
    anchors = [(number, tag) for number, tag in document.post_anchors if tag.name == "a"]
    breadcrumbs = document.classed("forum_breadcrumbs", "smallalt")
    if not anchors and not _is_thread_page(document, breadcrumbs):
        return None
    bodies = document.classed("forum_thread_user_post") or [
        td
        for td in document.named("td")
        if (attr(td, "rowspan"), attr(td, "width")) == ("3", "145")
    ]
    if len(anchors) < len(bodies):
        raise PageError(f"the thread shows {len(bodies)} posts, but {len(anchors)} have an id")
    entries = [(_post if words(tag) else _post_of_6)(number, tag) for number, tag in anchors]
    paging = navigation.thread_paging(document, words(anchors[0][1]) if anchors else "")
    # Version 6 has no title, but a subject beside each anchor.
    titles = document.classed("forum_thread_title") or [t.parent for _, t in anchors if t.parent]
    thread = navigation.thread(document, words(titles[0]) if titles else "", breadcrumbs)
    return Content("thread", entries, paging, thread)


def _is_thread_page(document: Document, breadcrumbs: list[Tag]) -> bool:
    """The reply form repeats posts without ids, but has no list of forums to jump to."""
    if document.named("textarea") and not document.controls("select", "jump_id"):
        return False
    if document.classed("forum_thread_table", "forum_thread_user_post"):
        return True
    crumbs = (link for trail in breadcrumbs for link in inside(trail, "a"))
    in_a_forum = any("viewforum.php" in attr(link, "href") for link in crumbs)
    return in_a_forum and bool(document.controls("select", "jump_id"))


def _post(number: int, anchor: Tag) -> Entry:
    """Three rows: the name beside the date, the member's details beside the text, and buttons."""
    row = around(anchor, "tr")
    head, main = cells(row), cells(next_row(row))
    if len(head) != 2 or len(main) != 2:
        raise _unknown_layout(number)
    end = _end_of_body(main[1])
    links_box = anchor.parent
    date = (text for text in strings(head[1]) if all(p is not links_box for p in text.parents))
    author = member(head[0])
    if author.id is None and (buttons := next_row(next_row(row))):
        # A banned member's name has no link, but the button for writing to him stays.
        own = filter(is_own_link, inside(buttons, "a"))
        author = Member(author.name, first_number(links.RECIPIENT, own))
    message = Message(number, author, None, read_body(main[1].contents, end))
    notices = (part for part in _appendices(main[1], end) if not _is_attachment(part))
    return Entry(message, " ".join(date).strip(), next(filter(None, map(_tail, notices)), ""))


def _post_of_6(number: int, anchor: Tag) -> Entry:
    """Three rows: the subject, the member beside the date, and the text."""
    row = next_row(around(anchor, "tr"))
    head, main = cells(row), cells(next_row(row))
    if len(head) != 2 or len(main) != 1:
        raise _unknown_layout(number)
    author = member(head[0]) if profile_link(head[0]) else Member("")
    end = next(inside(main[0], "hr"), None)
    message = Message(number, author, None, read_body(main[0].contents, end))
    # The signature has no markup of its own; only the edit notice links to a member.
    notices = (part for part in _appendices(main[0], end) if any(map(_is_member_link, part)))
    date = next(inside(head[1], "td"), head[1])
    return Entry(message, words(date), next(map(_tail, notices), ""))


def _unknown_layout(number: int) -> PageError:
    return PageError(f"post {number} is not laid out as PHP-Fusion does it")


def _end_of_body(cell: Tag) -> PageElement | None:
    """The forum's comment, or where a browser dropped it, the first thing that may follow it."""
    first = None
    for node in cell.descendants:
        if type(node) is Comment and node.strip() == "sub_forum_post_message":
            return node
        if first is None and type(node) is Tag:
            follows = node.name == "hr" or not _AFTER_BODY.isdisjoint(classes(node))
            first = node if follows else None
    return first


def _appendices(cell: Tag, end: PageElement | None) -> Iterator[list[PageElement]]:
    """What stands under each rule below the text, but for a marked signature or edit reason."""
    part: list[PageElement] | None = None
    for node in dropwhile(partial(is_not, end), cell.descendants):
        if isinstance(node, Tag):
            names = classes(node)
            opens = node.name == "hr" or "post-edited" in names
            if opens or "forum_sig" in names or "edit_reason" in names:
                if part:
                    yield part
                part = [] if opens else None
        if part is not None:
            part.append(node)
    if part:
        yield part


def _is_attachment(part: list[PageElement]) -> bool:
    tags = (node for node in part if isinstance(node, Tag))
    return any(tag.name == "img" or "getfile=" in attr(tag, "href") for tag in tags)


def _is_member_link(node: PageElement) -> bool:
    return isinstance(node, Tag) and is_own_link(node) and bool(first_number(links.MEMBER, [node]))


def _tail(part: list[PageElement]) -> str:
    """The last text of an edit notice: the date, after the editor's name."""
    texts = [node.strip() for node in part if type(node) is NavigableString and node.strip()]
    return texts[-1] if texts else ""


def _private(document: Document) -> Content | None:
    tabs = navigation.folder_tabs(document)
    form = next(iter(document.controls("form", "pm_form")), None)
    folder = links.folder(attr(form, "action")) if form else None
    if form and not tabs and not document.controls("input", "check_mark[]"):
        return _message(form, folder)
    for name, (tab, _) in tabs.items():
        if tab.parent and _BOLD.search(attr(tab.parent, "style")):
            folder = folder or name
    if folder is None:
        return None
    mailbox = Mailbox(folder, {name: usage for name, (_, usage) in tabs.items()})
    entries = [_row(box) for box in document.controls("input", "check_mark[]")]
    listed = (
        [a for a in inside(form, "a") if first_number(links.PRIVATE_MESSAGE, [a])] if form else []
    )
    # Past its end a list keeps the form and the headings; an empty folder has neither.
    if len(listed) > len(entries) or (not form and not entries and mailbox.usage[folder].used):
        raise PageError(f"the {folder} has messages, but its list cannot be read")
    return Content("mailbox", entries, navigation.paging(document), mailbox=mailbox)


def _row(checkbox: Tag) -> Entry:
    row, number = cells(around(checkbox, "tr")), attr(checkbox, "value")
    link = next(inside(row[0], "a"), None) if len(row) == 3 else None
    if link is None or not re.fullmatch(r"[0-9]{1,10}", number):
        raise PageError("a row of the mailbox is not laid out as PHP-Fusion does it")
    unread = any(inside(link, "b", "strong"))
    message = Message(int(number), member(row[1]), None, subject=words(link), unread=unread)
    return Entry(message, words(row[2]))


def _message(form: Tag, folder: Folder | None) -> Content:
    """Four rows: who, when, the subject and the text."""
    rows = [next(inside(form, "tr"), None)]
    while len(rows) < 4:
        rows.append(next_row(rows[-1]))
    number = first_number(links.PRIVATE_MESSAGE, [form])
    if number is None or [len(cells(row)) for row in rows] != [2, 2, 2, 1]:
        raise PageError("the private message is not laid out as PHP-Fusion does it")
    who, when, subject, text = (cells(row)[-1] for row in rows)
    message = Message(number, member(who), None, read_body(text.contents), words(subject))
    mailbox = Mailbox(folder) if folder else None
    return Content("message", [Entry(message, words(when))], mailbox=mailbox)


def _section(document: Document) -> Content | None:
    tables = document.classed("forum_table")
    if not tables and document.classed("smallalt") and document.controls("select", "jump_id"):
        tables = [t for t in document.classed("tbl-border") if t.name == "table" and t.table]
    if not tables:
        return None
    rows = [cells(row) for table in tables for row in inside(table, "tr")]
    found = [thread for row in rows if len(row) == 6 and (thread := _thread_row(row))]
    if not found and first_number(links.THREAD, inside(tables[0], "a")):
        raise PageError("the list of threads is not laid out as PHP-Fusion does it")
    return Content("section", paging=navigation.paging(document), rows=found)


def _thread_row(row: list[Tag]) -> tuple[ThreadRow, str] | None:
    """Icon, title, author, views, replies, and the last post's time and author."""
    link = next((a for a in inside(row[1], "a") if links.THREAD.search(attr(a, "href"))), None)
    number = first_number(links.THREAD, [link]) if link else None
    if link is None or number is None:
        return None
    replies = words(row[4])
    author: Member | None = member(row[5]) if profile_link(row[5]) else None
    time = " ".join(text for text in row[5].contents if type(text) is NavigableString)
    count = int(replies) if re.fullmatch(r"[0-9]{1,9}", replies) else None
    return ThreadRow(number, words(link), count, None, author), time.strip()
