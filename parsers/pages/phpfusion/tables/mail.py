"""Reads private messages: a folder's list, and an opened message."""

import re

from bs4.element import Tag

from parsers.pages import refusals
from parsers.pages.address import numbers, parameter
from parsers.pages.body import read_body
from parsers.pages.document import Document
from parsers.pages.model import Folder, Mailbox, Page, PageError, ShownMessage
from parsers.pages.paging import read_paging
from parsers.pages.phpfusion import folders, links
from parsers.pages.phpfusion.members import member
from parsers.pages.phpfusion.navigation import find_bar
from parsers.pages.phpfusion.tables import skin_text
from parsers.pages.tree import attr, cells, classes, href, inside, next_row, rows_in, text_of
from rules.facts.text import Translatable

_BOLD = re.compile(r"font-weight:\s*(?:bold|700)")
_ID = re.compile(r"[0-9]{1,10}")


def read(document: Document) -> Page | None:
    """Reads the page as a folder's or an opened message's, or returns None if it is neither."""
    form = document.element("form", name="pm_form")
    folder = links.folder(attr(form, "action")) if form else None
    if form and (rows := _message_rows(form)):
        return _message(document, form, rows, folder)
    boxes = document.elements("input", name="check_mark[]")
    messages = tuple(_row(document, box) for box in boxes) if form else ()
    tabs = folders.tabs(document)
    if form and not tabs and not boxes:
        raise PageError(refusals.UNKNOWN_MESSAGE)
    for name, (tab, _) in tabs.items():
        if tab.parent and _BOLD.search(attr(tab.parent, "style")):
            folder = folder or name
    if folder is None:
        if tabs and boxes:
            raise PageError(refusals.UNKNOWN_MAILBOX)
        return None
    mailbox = folders.mailbox(document, folder, tabs)
    # Past its end a list keeps the form and the headings; an empty folder has neither.
    if _has_rows_left(document, form) if form else mailbox.usage[folder].used:
        raise PageError(refusals.unreadable_list(folder))
    paging = read_paging(find_bar(document.links), len(messages))
    return Page("mailbox", messages=messages, paging=paging, mailbox=mailbox)


def _has_rows_left(document: Document, form: Tag) -> bool:
    """Tells whether a folder's list links to a message that was not read as one of its rows."""
    listed = (row for row in rows_in(form, 3) if not any(inside(row[2], "a")))
    return any(document.is_own(link) for row in listed for link in inside(row[0], "a"))


def _row(document: Document, checkbox: Tag) -> ShownMessage:
    """Reads a row of a mailbox: the subject, the other member and the time."""
    row = next((row for tag in checkbox.parents if len(row := cells(tag)) > 2), [])
    link, number = next(inside(row[0], "a"), None) if row else None, attr(checkbox, "value")
    if link is None or len(row) != 3 or not _ID.fullmatch(number):
        raise PageError(refusals.UNKNOWN_ROW)
    document.set_aside(inside(row[0], "a"))
    return ShownMessage(
        int(number),
        member(row[1]),
        subject=text_of(link),
        unread=any(inside(link, "b", "strong")),
        address=href(link),
        time_text=text_of(row[2]),
    )


def _message_rows(form: Tag) -> list[Tag]:
    """Finds the last cells of an opened message's four rows: who, when, subject and text."""
    first = next((tag for tag in inside(form, "tr", "div") if len(cells(tag)) == 2), None)
    rows = [first]
    while len(rows) < 4:
        rows.append(next_row(rows[-1]))
    found = [cells(row) for row in rows]
    return [row[-1] for row in found] if list(map(len, found)) == [2, 2, 2, 1] else []


def _message(document: Document, form: Tag, rows: list[Tag], folder: Folder | None) -> Page:
    who, when, subject, text = rows
    document.set_aside((subject, text))
    author, address = member(who), attr(form, "action")
    # The form may also name the sender; the link back to the folder has the site's own numbers.
    back = list(map(href, document.links_in(form)))
    known = numbers(back[-1]) if back and back[-1] != author.address else []
    number = parameter(address, "msg_read|msg_id") or _message_id(address, known, author.id)
    if not number:
        raise PageError(Translatable("the private message's page does not tell its id"))
    if "tbl1" not in classes(text):
        skin_text.restore_quotes([list(text.descendants)])
    body, time = read_body(text.contents), text_of(when)
    message = ShownMessage(number, author, body=body, subject=text_of(subject), time_text=time)
    return Page("message", messages=(message,), mailbox=Mailbox(folder) if folder else None)


def _message_id(address: str, known: list[int], sender: int | None) -> int | None:
    """Returns the number in the form's address that is neither the site's own nor the sender's."""
    held = numbers(re.sub(r"msg_send=[0-9]*", "", address))
    for number in known:
        if number in held:
            held.remove(number)
    if "msg_send=" in address:
        return links.other_number(held, ())
    # A banned sender has no link to tell his id, but the software puts it first.
    return links.other_number(held, [sender] if sender else held[:1])
