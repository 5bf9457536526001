"""What leads on from a page in every version: its page bar, and a thread's id and reply form."""

import re
from itertools import islice

from bs4 import Tag

from parsers.pages.address import first_parameter, numbers, vocabulary, without_title
from parsers.pages.document import Document
from parsers.pages.model import Page, ShownMessage, Thread
from parsers.pages.paging import Bar, read_paging
from parsers.pages.phpfusion import breadcrumbs, links
from parsers.pages.tree import around, attr, href, inside, strings, text_of, within

POSITION = re.compile(r"#([0-9]{1,9})")
_PAGE = re.compile(r"[0-9]{1,9}|[<>]{1,2}")
_PAGE_X_OF_Y = re.compile(r"\D*([0-9]{1,9})\s*[^\d\s]+\s*([0-9]{1,9})(?![0-9])")
_QUICK_REPLY = ("postreply", "postquickreply", "post_quick_reply")
# The software's words for the other things that a link with the thread's numbers may do.
_NOT_A_REPLY = {"quote", "on", "off", "edit", "delete", "newthread", "print", "postify"}


def labels(document: Document) -> list[Tag]:
    """Finds the anchors that show a post's position, as "#21".

    A member can type a link, but not an anchor.
    """
    if document.elements("a", name="comments"):
        return []  # Comments on the news are numbered in the same way.
    return [a for a in document.elements("a") if anchor_name(a) and POSITION.fullmatch(text_of(a))]


def anchor_name(tag: Tag) -> str:
    """Returns the name of an anchor, or that of the anchor on this page which a link leads to."""
    address = href(tag)
    return attr(tag, "id") or attr(tag, "name") or address[1:] * address.startswith("#")


def read_thread(
    document: Document,
    title: str,
    messages: tuple[ShownMessage, ...],
    first_label: str,
    area: Tag,
    *,
    locked: bool = False,
) -> Page:
    """Puts a thread's posts together with its id, its section, its pages and its reply link.

    `area` holds the thread without the side panels, which link to other threads.

    `first_label` is the first post's, such as "#21". The posts must have been set aside.
    """
    index, section, forum_id = breadcrumbs.place(document)
    own = document.links_in(area)
    reply = _reply_address(document, own, title, section)
    form = _quick_reply(document)
    known = numbers(without_title(href(section), text_of(section))) if section else []
    known += [forum_id] if forum_id and forum_id not in known else []
    printed = first_parameter((a for a in map(href, own) if "type=F" in a), "thread|item_id")
    sources = [reply, attr(form, "action") if form else None]

    def thread_id(*more: str | None) -> int | None:
        addresses = list(filter(None, (*sources, *more)))
        if stated := first_parameter(addresses, "thread_id") or printed:
            return stated
        if not (addresses and forum_id):
            return None
        held = links.shared_numbers(numbers(without_title(a, title)) for a in addresses)
        return links.other_number(held, known, forum_id)

    def keeps_id(pattern: str) -> bool:
        number = thread_id()
        return number in numbers(pattern) if number else thread_id(pattern) is not None

    position = POSITION.fullmatch(first_label)
    start = max(int(position[1]) - 1, 0) if position else None
    paging = read_paging(find_bar(own, bare=True), len(messages), start, keeps_id)
    found = Thread(
        thread_id(paging.address),
        forum_id,
        title,
        can_reply=bool(reply or form) and not locked,
        reply_address=None if locked else reply,
        section_address=href(section) if section else None,
        index_address=href(index) if index else None,
    )
    return Page("thread", messages=messages, paging=paging, thread=found)


def _quick_reply(document: Document) -> Tag | None:
    buttons = (tag for name in ("input", "button") for tag in document.elements(name))
    button = next((tag for tag in buttons if attr(tag, "name") in _QUICK_REPLY), None)
    return around(button, "form") if button else None


def _reply_address(
    document: Document, own: list[Tag], title: str, section: Tag | None
) -> str | None:
    """Finds the link that says `reply`, or else the stock button.

    Of several it takes the shortest, since one that quotes a post names that too.
    """
    marks = (document.comment(f"{place}_forum_buttons") for place in ("pre", "post"))
    buttons = {id(a) for mark in marks if mark for a in mark.find_next_siblings("a", limit=2)}
    # The other button, for a new thread, has only the section's numbers.
    least = len(numbers(href(section))) if section else 1
    found = []
    for link in own:
        address = href(link)
        pictured = any("reply" in vocabulary(attr(i, "src")) for i in inside(link, "img"))
        is_button = pictured or (id(link) in buttons and len(numbers(address)) > least)
        if is_button or "reply" in address.lower():
            said = vocabulary(without_title(address, title))
            is_reply = is_button or "reply" in said or "action=reply" in address
            if is_reply and _NOT_A_REPLY.isdisjoint(said) and not text_of(link).isdigit():
                found.append(address)
    return min(found, key=len, default=None)


def find_bar(among: list[Tag], *, bare: bool = False) -> Bar | None:
    """Finds the numbered links after "page X of Y" in any language, or if `bare`, also without."""
    labelled = [a for a in among if re.search("[0-9]", href(a)) and _PAGE.fullmatch(text_of(a))]
    for link in labelled:
        for box in islice(link.parents, 3):
            texts = filter(str.strip, strings(box))
            if match := _PAGE_X_OF_Y.match(" ".join(islice(texts, 5))):
                held = within([box])
                addresses = _by_number([a for a in labelled if id(a) in held])
                return Bar(int(match[1]), int(match[2]), addresses)
    return Bar.of(addresses) if bare and (addresses := _by_number(labelled)) else None


def _by_number(among: list[Tag]) -> dict[int, str]:
    return {int(text): href(a).partition("#")[0] for a in among if (text := text_of(a)).isdigit()}
