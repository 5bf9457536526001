"""Finds and reads the notice of an edit: one sentence with a name, a date and a count."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bs4.element import PageElement, Tag

from parsers.pages.model import Member
from parsers.pages.phpbb.author import NAMES, is_name, member
from parsers.pages.phpbb.times import first_date
from parsers.pages.tree import classed, classes, inside, is_text, strings, tags, within

_LAST_NUMBER = re.compile(r"[0-9]+\D*$")


def unclassed_notices(nodes: Iterable[PageElement], language: str) -> Iterator[Tag]:
    """Yields the elements that hold a notice of an edit, whatever class a style has given them."""
    for name in filter(is_name, tags(nodes)):
        beside = (name.previous_sibling, name.next_sibling)
        texts = [str(node) for node in beside if node is not None and is_text(node)]
        if name.parent and _date_of_edit(texts, language):
            yield name.parent


def read_edit(notices: Iterable[Tag], language: str) -> tuple[str, Member | None]:
    """Returns the date in the notice of an edit, and whom that names.

    An extension's list of thanks is a `dl`. A name is a link, and the reason is emphasised.
    """
    for notice in notices:
        if any(inside(notice, "dl", "table")) or "post_deleted_msg" in classes(notice):
            continue
        names = [*classed(notice.descendants, *NAMES), *inside(notice, "a")]
        apart = within([*names, *inside(notice, "em")])
        texts = [str(text) for text in strings(notice) if id(text) not in apart]
        date = _date_of_edit(texts, language)
        says_today = names and "notice" in classes(notice) and not first_date(texts, language)
        if date or says_today:
            return date, member(names[0]) if names else None
    return "", None


def _date_of_edit(texts: Sequence[str], language: str) -> str:
    """Picks the date in an edit notice, without the number of edits.

    That number follows the date, or stands on the other side of the editor's name. The notice of
    a bump has no such number, so cutting off the last one leaves it no whole date.
    """
    numbered = [text for text in texts if _LAST_NUMBER.search(text)]
    cuts = [cut for text in numbered if not (cut := _LAST_NUMBER.sub("", text)).endswith(":")]
    return first_date(cuts + numbered if len(numbered) > 1 else cuts, language)
