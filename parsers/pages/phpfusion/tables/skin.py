"""What a skin of the site's own leaves of a thread: its structure, without the stock names.

Whatever that does not settle is an error, because a guess could give a player another's words.
"""

import re
from collections.abc import Iterator

from bs4.element import Tag

from parsers.pages.address import first_parameter, parameter, vocabulary
from parsers.pages.document import Document
from parsers.pages.model import PageError
from parsers.pages.phpfusion.members import linked
from parsers.pages.phpfusion.navigation import POSITION, anchor_name
from parsers.pages.phpfusion.tables.post import PostParts, is_end_comment
from parsers.pages.tree import classes, href, inside, is_own_link, strings, text_of
from rules.facts.text import Translatable

_NUMBERED = re.compile(r"\D*([0-9]{1,10})")
_TIME_OF_DAY = re.compile(r"[0-9]:[0-9]{2}")
_DATE = re.compile(r"[0-9]:[0-9]{2}|[0-9][-./][0-9]{1,2}[-./][0-9]")


def other_marks(document: Document, area: Tag) -> list[Tag]:
    """Finds one element of each post that has no label: its link for printing, or its anchor."""
    own = document.links_in(area)
    printers = [a for a in own if parameter(href(a), "post")]
    return printers or [a for a in own if _NUMBERED.fullmatch(anchor_name(a))]


def post_ids(posts: list[PostParts]) -> list[int]:
    """Reads each post's id from its buttons, or its anchor unless that may hold just a position."""
    stated = [first_parameter(_buttons(post), "post_id|post") for post in posts]
    names = [_NUMBERED.fullmatch(anchor_name(post.mark)) for post in posts]
    named = [int(name[1]) if name else 0 for name in names]
    label = POSITION.fullmatch(text_of(posts[0].mark))
    first = int(label[1]) if label else named[0] // 10 * 10 + 1
    agree = all(number in (None, name) for number, name in zip(stated, named, strict=True))
    if not agree or (not any(stated) and named == list(range(first, first + len(posts)))):
        named = [0] * len(posts)
    ids = [number or name for number, name in zip(stated, named, strict=True)]
    if not all(ids) or len(set(ids)) < len(ids):
        raise PageError(
            Translatable("this looks like a thread, but its markup does not tell the posts' ids")
        )
    return ids


def free_layout(mark: Tag, others: list[Tag]) -> PostParts | None:
    """Finds the parts of a post that has a block of its own, in any order.

    Its text must still end in the forum's comment.
    """
    beyond = {id(parent) for other in others if other is not mark for parent in other.parents}
    for box in (mark, *mark.parents):
        if id(box) in beyond:
            break
        end = next(filter(is_end_comment, box.descendants), None)
        if end and end.parent and (layout := _parts(mark, end.parent, box)):
            return layout
    return None


def _parts(mark: Tag, text: Tag, box: Tag) -> PostParts | None:
    """Finds an author and one time in the part of a box that he did not type."""
    typed = set(map(id, text.descendants))
    times = [t for t in strings(box) if id(t) not in typed and _TIME_OF_DAY.search(t)]
    own = (a for a in inside(box, "a") if id(a) not in typed and is_own_link(a))
    author = next((a for a in own if text_of(a) and _is_profile(a)), None)
    if author is None or len(times) != 1:
        return None
    return PostParts(mark, linked(author), times[0].strip(), text, [box])


def shows_dates(document: Document, area: Tag) -> bool:
    """Tells whether a date stands outside the posts that were read, as another post's would."""
    return any(
        _DATE.search(text)
        and document.is_own(text)
        and text.parent is not None
        and text.parent.name not in ("a", "option")
        and not text.parent.find_parent("form", attrs={"name": "voteform"})
        for text in strings(area)
    )


def _is_profile(link: Tag) -> bool:
    return "profile-link" in classes(link) or "lookup=" in href(link)


def _buttons(post: PostParts) -> Iterator[str]:
    """Yields the addresses that print, quote or edit a post, and not its author's home page."""
    typed = set(map(id, inside(post.text, "a")))
    for link in (a for row in post.rows for a in inside(row, "a")):
        address = href(link)
        is_button = not {"f", "reply", "edit"}.isdisjoint(vocabulary(address))
        if is_button and id(link) not in typed and is_own_link(link) and "//" not in address:
            yield address
