"""Where a page stands in the forum, by its breadcrumbs and its list of sections to jump to."""

from itertools import islice

from bs4 import Tag

from parsers.pages.address import numbers, parameter, without_title
from parsers.pages.document import Document
from parsers.pages.phpfusion import links
from parsers.pages.tree import attr, classes, enclosing, href, inside, is_text, text_of


def jump_list(document: Document) -> Tag | None:
    return document.element("select", name="jump_id")


def selected_section(document: Document) -> tuple[int | None, str]:
    """Returns the id and name that the list of sections to jump to has selected."""
    select = jump_list(document)
    for option in inside(select, "option") if select else ():
        if "selected" in option.attrs:
            return next(iter(numbers(attr(option, "value"))), None), text_of(option)
    return None, ""


def trail(document: Document) -> Tag | None:
    """Finds the breadcrumbs. Without their stock class, they end in the selected section."""
    for box in document.classed("forum_breadcrumbs", "smallalt", "breadcrumb"):
        if any(inside(box, "a")):
            return box
    number, name = selected_section(document)
    for link in document.links if number else ():
        after = link.next_sibling
        if link.parent and after and is_text(after) and after.text.strip().endswith(f" {name}"):
            if [link] == list(inside(link.parent, "a")):
                return link.parent
        elif number in numbers(href(link)) and text_of(link) == name:
            for box in islice(link.parents, 2):
                *before, last = inside(box, "a")
                if last is link and 0 < len(before) <= 2:
                    return box
    return None


def area(document: Document, *parts: Tag) -> Tag:
    """Finds the element around the breadcrumbs, the jump list and these parts of the content."""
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
    return bool(box and found and text_of(box).endswith(text_of(found[-1])))


def place(document: Document) -> tuple[Tag | None, Tag | None, int | None]:
    """Returns the links to the forum's index and to the thread's section, and the section's id."""
    found = crumbs(document)
    index, section = found[0] if len(found) > 1 else None, found[-1] if found else None
    number, _ = selected_section(document)
    if section and not number:
        address = href(section)
        held = numbers(without_title(address, text_of(section)))
        known = numbers(href(index)) if index else []
        number = parameter(address, "forum_id") or links.other_number(held, known)
    return index, section, number
