"""Reads a section's list of threads."""

import re

from bs4 import Tag
from bs4.element import NavigableString

from parsers.pages.address import numbers, parameter, without_title
from parsers.pages.document import Document
from parsers.pages.model import Page, PageError, ThreadRow
from parsers.pages.paging import read_paging
from parsers.pages.phpfusion import breadcrumbs, links
from parsers.pages.phpfusion.members import member, profile_link
from parsers.pages.phpfusion.navigation import find_bar
from parsers.pages.tree import href, inside, rows_in, text_of
from rules.facts.text import Translatable

_COUNT = re.compile(r"[0-9]{1,10}")


def read(document: Document) -> Page | None:
    """Reads the page as a section's, or returns None if it is not one."""
    tables = document.classed("forum_table")
    if not tables and not breadcrumbs.jump_list(document):
        return None
    area = tables[0] if tables else breadcrumbs.area(document)
    # A row of headings has no link, and a page bar of version 6 has no count beside a date.
    rows = [
        (row, link)
        for row in rows_in(area, 6)
        if (link := profile_link(row[1]))
        if _COUNT.fullmatch(text_of(row[3])) and len(text_of(row[5])) > 4
    ]
    is_of_6 = document.classed("smallalt") and not breadcrumbs.ends_in_link(document)
    if not (rows or tables or is_of_6):
        return None
    if not rows and tables and any(numbers(href(a)) for a in inside(area, "a")):
        raise PageError(Translatable("the list of threads is not laid out as PHP-Fusion does it"))
    ids = _thread_ids(document, [link for _, link in rows])
    found = tuple(_thread_row(number, *row) for number, row in zip(ids, rows, strict=True))
    document.set_aside(row[1] for row, _ in rows)
    forum_id, _ = breadcrumbs.selected_section(document)
    paging = read_paging(find_bar(document.links), keeps_id=lambda a: forum_id in numbers(a))
    return Page("section", paging=paging, threads=found)


def _thread_ids(document: Document, titles: list[Tag]) -> list[int]:
    """Finds the number in each link that is not in all of them, the section's, or the title's."""
    stated = [parameter(href(link), "thread_id") for link in titles]
    if all(stated):
        return list(filter(None, stated))
    held = [numbers(without_title(href(a), text_of(a))) for a in titles]
    forum_id, _ = breadcrumbs.selected_section(document)
    index = [n for link in breadcrumbs.crumbs(document)[:1] for n in numbers(href(link))]
    known = links.shared_numbers(held) if len(held) > 1 else [*index, forum_id or 0]
    ids = [
        links.other_number(found, known, forum_id)
        or links.other_number(found, known + numbers(text_of(link)))
        for found, link in zip(held, titles, strict=True)
    ]
    if not all(ids):
        raise PageError(Translatable("the list of threads does not tell their ids"))
    return list(filter(None, ids))


def _thread_row(number: int, row: list[Tag], link: Tag) -> ThreadRow:
    """Reads a listed thread: icon, title, author, views, replies, and the last post."""
    replies = text_of(row[4])
    return ThreadRow(
        number,
        text_of(link),
        replies=int(replies) if _COUNT.fullmatch(replies) else None,
        last_author=member(row[5]) if profile_link(row[5]) else None,
        address=href(link),
        last_time_text=" ".join(t for t in row[5].contents if type(t) is NavigableString).strip(),
    )
