"""Where a thread stands and leads: its section, its own id, its pages and its reply form."""

import re
from collections import Counter
from functools import reduce
from itertools import islice
from operator import and_

from bs4 import Tag

from parsers.pages import links
from parsers.pages.address import numbers
from parsers.pages.content import Content, UndatedMessage
from parsers.pages.document import Document, attr, classes, enclosing, inside, is_text, words
from parsers.pages.model import Thread
from parsers.pages.paging import find_bar, read_paging

POSITION = re.compile(r"#([0-9]{1,9})")
_QUICK_REPLY = ("postreply", "postquickreply", "post_quick_reply")
# The software's words for the other things that a link with the thread's numbers may do.
_NOT_A_REPLY = {"quote", "on", "off", "edit", "delete", "newthread", "print", "postify"}


def jump_list(document: Document) -> Tag | None:
    return next(iter(document.controls("select", "jump_id")), None)


def selected_section(document: Document) -> tuple[int | None, str]:
    """The id and name that the list of sections to jump to has selected."""
    select = jump_list(document)
    for option in inside(select, "option") if select else ():
        if "selected" in option.attrs:
            return next(iter(numbers(attr(option, "value"))), None), words(option)
    return None, ""


def trail(document: Document) -> Tag | None:
    """The breadcrumbs. Without their stock class, they end in the selected section's name."""
    for box in document.classed("forum_breadcrumbs", "smallalt", "breadcrumb"):
        if any(inside(box, "a")):
            return box
    number, name = selected_section(document)
    for link in document.links if number else ():
        after = link.next_sibling
        if link.parent and after and is_text(after) and after.text.strip().endswith(f" {name}"):
            if [link] == list(inside(link.parent, "a")):
                return link.parent
        elif number in numbers(attr(link, "href")) and words(link) == name:
            for box in islice(link.parents, 2):
                *before, last = inside(box, "a")
                if last is link and 0 < len(before) <= 2:
                    return box
    return None


def thread(
    document: Document,
    title: str,
    entries: list[UndatedMessage],
    first_label: str,
    area: Tag,
    *,
    locked: bool = False,
) -> Content:
    """Puts a thread's posts together with its id, its section, its pages and its reply link.

    `area` holds the thread without the side panels, which link to other threads.

    `first_label` is the first post's, such as "#21". The posts must have been set aside.
    """
    index, section, forum_id = _section(document)
    own = [link for link in inside(area, "a") if document.is_own(link)]
    reply = _reply_address(document, own, title, section)
    form = _quick_reply(document)
    known = numbers(links.without(attr(section, "href"), words(section))) if section else []
    known += [forum_id] if forum_id and forum_id not in known else []
    printers = [a for link in own if "type=F" in (a := attr(link, "href"))]
    sources = [reply, attr(form, "action") if form else None]

    def thread_id(*more: str | None) -> int | None:
        addresses = list(filter(None, (*sources, *more)))
        stated = links.first_parameter(addresses, "thread_id")
        if stated := stated or links.first_parameter(printers, "thread|item_id"):
            return stated
        held = [Counter(numbers(links.without(address, title))) for address in addresses]
        if not (held and forum_id):
            return None
        return links.other_number(reduce(and_, held).elements(), known, forum_id)

    def keeps_id(pattern: str) -> bool:
        number = thread_id()
        return number in numbers(pattern) if number else thread_id(pattern) is not None

    position = POSITION.fullmatch(first_label)
    start = max(int(position[1]) - 1, 0) if position else None
    paging = read_paging(find_bar(own, bare=True), len(entries), start, keeps_id)
    found = Thread(
        thread_id(paging.address),
        forum_id,
        title,
        can_reply=bool(reply or form) and not locked,
        reply_address=None if locked else reply,
        section_address=attr(section, "href") if section else None,
        index_address=attr(index, "href") if index else None,
    )
    return Content("thread", entries, paging, found)


def area(document: Document, *parts: Tag) -> Tag:
    """The element around the breadcrumbs, the jump list and these parts of a page's content."""
    found = [*filter(None, (trail(document), jump_list(document))), *parts]
    return enclosing(found) if len(found) > len(parts) and len(found) > 1 else document.root


def crumbs(document: Document) -> list[Tag]:
    """Returns the links of the breadcrumbs, from the forum's index on.

    Version 9 begins with the home page and ends with this page.
    """
    box = trail(document)
    return [
        link
        for link in (inside(box, "a") if box else ())
        if link.parent and {"home-link", "active"}.isdisjoint(classes(link.parent))
    ]


def ends_in_link(document: Document) -> bool:
    """Tells whether the breadcrumbs end in a link.

    A thread's breadcrumbs end in a link to its section, and a section's in its bare name.
    """
    box, found = trail(document), crumbs(document)
    return bool(box and found and words(box).endswith(words(found[-1])))


def _section(document: Document) -> tuple[Tag | None, Tag | None, int | None]:
    """The links to the forum's index and to the thread's section, and the section's id."""
    found = crumbs(document)
    index, section = found[0] if len(found) > 1 else None, found[-1] if found else None
    number, _ = selected_section(document)
    if section and not number:
        address = attr(section, "href")
        number = links.parameter(address, "forum_id") or links.other_number(
            numbers(links.without(address, words(section))),
            numbers(attr(index, "href")) if index else (),
            None,
        )
    return index, section, number


def _quick_reply(document: Document) -> Tag | None:
    buttons = (tag for name in ("input", "button") for tag in document.named(name))
    button = next((tag for tag in buttons if attr(tag, "name") in _QUICK_REPLY), None)
    return button.find_parent("form") if button else None


def _reply_address(
    document: Document, own: list[Tag], title: str, section: Tag | None
) -> str | None:
    """The link that says `reply`, or else the stock button. The shortest is not one that quotes."""
    marks = (document.comment(f"{place}_forum_buttons") for place in ("pre", "post"))
    buttons = {id(a) for mark in marks if mark for a in mark.find_next_siblings("a", limit=2)}
    # The other button, for a new thread, has only the section's numbers.
    least = len(numbers(attr(section, "href"))) if section else 1
    found = []
    for link in own:
        address = attr(link, "href")
        pictured = any("reply" in links.vocabulary(attr(i, "src")) for i in inside(link, "img"))
        is_button = pictured or (id(link) in buttons and len(numbers(address)) > least)
        if is_button or "reply" in address.lower():
            said = links.vocabulary(links.without(address, title))
            is_reply = is_button or "reply" in said or "action=reply" in address
            if is_reply and _NOT_A_REPLY.isdisjoint(said) and not words(link).isdigit():
                found.append(address)
    return min(found, key=len, default=None)
