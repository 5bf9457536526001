"""What phpBB adds to the address of a link."""

import re

from bs4 import Tag

from parsers.pages.tree import href

_SESSION = re.compile(r"(?<=[?&])sid=\w*&|[?&]sid=\w*")
_POST_FRAGMENT = re.compile(r"#p([0-9]{1,10})$")


def bare_href(link: Tag) -> str:
    """Returns a link's address without the session's id, which a first visit adds to each."""
    return _SESSION.sub("", href(link))


def linked_post(link: Tag) -> int | None:
    """Returns the id of the post that a link leads to. Rewriting leaves its fragment alone."""
    match = _POST_FRAGMENT.search(href(link))
    return int(match[1]) if match else None
