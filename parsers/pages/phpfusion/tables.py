"""The markup of versions 6, 7 and 8: nested tables, which a skin may rename or turn into blocks."""

import re
from collections import Counter
from functools import reduce
from operator import and_

from bs4.element import NavigableString, Tag

from parsers.pages import links
from parsers.pages.address import numbers
from parsers.pages.body import read_body
from parsers.pages.content import Content, UndatedMessage
from parsers.pages.document import Document, attr, cells, classes, inside, next_row, words
from parsers.pages.model import Folder, Mailbox, PageError, ShownMessage, ThreadRow
from parsers.pages.paging import find_bar, read_paging
from parsers.pages.phpfusion import folders, navigation, skin_text, table_thread
from parsers.pages.phpfusion.members import member, profile_link
from rules.facts.text import Translatable

_BOLD = re.compile(r"font-weight:\s*(?:bold|700)")
_COUNT = re.compile(r"[0-9]{1,10}")


def read(document: Document) -> Content | None:
    return (
        table_thread.read(document)
        or _private(document)
        or _section(document)
        or table_thread.read_unmarked(document)
    )


def _private(document: Document) -> Content | None:
    form = next(iter(document.controls("form", "pm_form")), None)
    folder = links.folder(attr(form, "action")) if form else None
    if form and (rows := _message_rows(form)):
        return _message(document, form, rows, folder)
    boxes = document.controls("input", "check_mark[]")
    entries = [_row(document, box) for box in boxes] if form else []
    tabs = folders.tabs(document)
    if form and not tabs and not boxes:
        raise PageError(Translatable("the private message is not laid out as PHP-Fusion does it"))
    for name, (tab, _) in tabs.items():
        if tab.parent and _BOLD.search(attr(tab.parent, "style")):
            folder = folder or name
    if folder is None:
        if tabs and boxes:
            raise PageError(Translatable("this looks like a mailbox, but its markup is unknown"))
        return None
    mailbox = folders.mailbox(document, folder, tabs)
    # Past its end a list keeps the form and the headings; an empty folder has neither.
    if _has_rows_left(document, form) if form else mailbox.usage[folder].used:
        raise PageError(
            Translatable("the {folder} has messages, but its list cannot be read", folder=folder)
        )
    paging = read_paging(find_bar(document.links), len(entries))
    return Content("mailbox", entries, paging, mailbox=mailbox)


def _has_rows_left(document: Document, form: Tag) -> bool:
    """Whether a folder's list links to a message that was not read as one of its rows."""
    listed = (row for row in _rows(form, 3) if not any(inside(row[2], "a")))
    return any(document.is_own(link) for row in listed for link in inside(row[0], "a"))


def _rows(box: Tag, width: int) -> list[list[Tag]]:
    return [row for tag in inside(box, "tr", "div", "ul") if len(row := cells(tag)) == width]


def _row(document: Document, checkbox: Tag) -> UndatedMessage:
    """Reads a row of a mailbox: the subject, the other member and the time."""
    row = next((row for tag in checkbox.parents if len(row := cells(tag)) > 2), [])
    link, number = next(inside(row[0], "a"), None) if row else None, attr(checkbox, "value")
    if link is None or len(row) != 3 or not _COUNT.fullmatch(number):
        raise PageError(Translatable("a row of the mailbox is not laid out as PHP-Fusion does it"))
    document.set_aside(inside(row[0], "a"))
    unread, address = any(inside(link, "b", "strong")), attr(link, "href")
    message = ShownMessage(
        int(number), member(row[1]), None, None, words(link), unread, address=address
    )
    return UndatedMessage(message, words(row[2]))


def _message_rows(form: Tag) -> list[Tag]:
    """The last cells of an opened message's four rows: who, when, the subject and the text."""
    first = next((tag for tag in inside(form, "tr", "div") if len(cells(tag)) == 2), None)
    rows = [first]
    while len(rows) < 4:
        rows.append(next_row(rows[-1]))
    found = [cells(row) for row in rows]
    return [row[-1] for row in found] if list(map(len, found)) == [2, 2, 2, 1] else []


def _message(document: Document, form: Tag, rows: list[Tag], folder: Folder | None) -> Content:
    who, when, subject, text = rows
    document.set_aside((subject, text))
    author, address = member(who), attr(form, "action")
    # The form may also name the sender; the link back to the folder has the site's own numbers.
    back = [attr(a, "href") for a in inside(form, "a") if document.is_own(a)]
    known = numbers(back[-1]) if back and back[-1] != author.address else []
    number = links.parameter(address, "msg_read|msg_id") or _letter_id(address, known, author.id)
    if not number:
        raise PageError(Translatable("the private message's page does not tell its id"))
    if "tbl1" not in classes(text):
        skin_text.restore_quotes([list(text.descendants)])
    message = ShownMessage(number, author, None, read_body(text.contents), words(subject))
    mailbox = Mailbox(folder) if folder else None
    return Content("message", [UndatedMessage(message, words(when))], mailbox=mailbox)


def _letter_id(address: str, known: list[int], sender: int | None) -> int | None:
    """The number in the form's address that is neither the site's own nor the sender's."""
    held = numbers(re.sub(r"msg_send=[0-9]*", "", address))
    for number in known:
        if number in held:
            held.remove(number)
    if "msg_send=" in address:
        return links.other_number(held, (), None)
    # A banned sender has no link to tell his id, but the software puts it first.
    return links.other_number(held, [sender] if sender else held[:1], None)


def _section(document: Document) -> Content | None:
    tables = document.classed("forum_table")
    jump = navigation.jump_list(document)
    if not tables and not jump:
        return None
    area = tables[0] if tables else navigation.area(document)
    # A row of headings has no link, and a page bar of version 6 has no count beside a date.
    rows = [(row, a) for row in _rows(area, 6) if (a := profile_link(row[1]))]
    rows = [
        (row, a) for row, a in rows if _COUNT.fullmatch(words(row[3])) and len(words(row[5])) > 4
    ]
    is_of_6 = document.classed("smallalt") and not navigation.ends_in_link(document)
    if not (rows or tables or is_of_6):
        return None
    if not rows and tables and any(numbers(attr(a, "href")) for a in inside(area, "a")):
        raise PageError(Translatable("the list of threads is not laid out as PHP-Fusion does it"))
    ids = _thread_ids(document, [link for _, link in rows])
    found = [_thread_row(number, *row) for number, row in zip(ids, rows, strict=True)]
    document.set_aside(row[1] for row, _ in rows)
    forum_id, _ = navigation.selected_section(document)
    paging = read_paging(find_bar(document.links), keeps_id=lambda a: forum_id in numbers(a))
    return Content("section", paging=paging, rows=found)


def _thread_ids(document: Document, titles: list[Tag]) -> list[int]:
    """The number in each row's link that is not in all of them, the section's, or the title's."""
    stated = [links.parameter(attr(link, "href"), "thread_id") for link in titles]
    if all(stated):
        return list(filter(None, stated))
    held = [Counter(numbers(links.without(attr(a, "href"), words(a)))) for a in titles]
    forum_id, _ = navigation.selected_section(document)
    index = [n for link in navigation.crumbs(document)[:1] for n in numbers(attr(link, "href"))]
    known = list(reduce(and_, held).elements()) if len(held) > 1 else [*index, forum_id or 0]
    ids = [
        links.other_number(found.elements(), known, forum_id)
        or links.other_number(found.elements(), known + numbers(words(link)), None)
        for found, link in zip(held, titles, strict=True)
    ]
    if not all(ids):
        raise PageError(Translatable("the list of threads does not tell their ids"))
    return list(filter(None, ids))


def _thread_row(number: int, row: list[Tag], link: Tag) -> tuple[ThreadRow, str]:
    """Reads a listed thread: icon, title, author, views, replies, and the last post."""
    replies = words(row[4])
    author = member(row[5]) if profile_link(row[5]) else None
    time = " ".join(text for text in row[5].contents if type(text) is NavigableString)
    count = int(replies) if _COUNT.fullmatch(replies) else None
    found = ThreadRow(number, words(link), count, None, author, address=attr(link, "href"))
    return found, time.strip()
