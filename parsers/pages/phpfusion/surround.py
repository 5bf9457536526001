"""What surrounds the content of a PHP-Fusion page: its version, login, notices and clock."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Literal

from bs4 import Tag

from parsers.pages import frame
from parsers.pages.address import numbers, parameter, vocabulary
from parsers.pages.dates import Dates, read_dates
from parsers.pages.document import Document
from parsers.pages.model import ForumVersion, Member, Notice, ShownTime
from parsers.pages.phpfusion.members import linked, profile_link
from parsers.pages.tree import (
    around,
    attr,
    cells,
    classes,
    href,
    inside,
    next_row,
    strings,
    text_of,
)

_ROOTS = [re.compile(r"(|.*/)includes/jscript"), re.compile(r"(|.*/)themes/[^/]+/styles")]
_LOGOUT = re.compile(r"logout|yes", re.IGNORECASE)
_TOKEN_OWNER = re.compile(r"([0-9]{1,10})-")
_LEVELS: tuple[Literal["success", "warning", "danger"], ...] = ("success", "warning", "danger")


def version(document: Document) -> ForumVersion | None:
    """Tells the version of PHP-Fusion by the files that every theme of it loads."""
    files = " ".join(document.files)
    if document.elements("input", name="fusion_token") or re.search(
        r"jquery-\d\.|bootstrap\d/", files
    ):
        return 9
    if re.search(r"/default(?:\.min)?\.css|/jscripts/|/favicons/", files):
        return 8
    if "jscript.js" in files:
        return 7 if "jquery" in files else 6
    return None


def release(document: Document) -> str | None:
    """Returns the exact release, where the markup tells it.

    Only 7.00 has breadcrumbs parted by `::` in a box that has no class of its own.
    """
    mark = document.comment("pre_forum_thread") or document.comment("pre_forum")
    trail = mark.next_sibling if mark else None
    if not isinstance(trail, Tag) or classes(trail) != ["tbl2"]:
        return None
    home = next(inside(trail, "a"), None)
    has_colons = home and str(home.next_sibling).strip().startswith("::")
    # Version 7.02 moved this file, and a skin of it may well use colons.
    is_early = any(file.endswith("includes/jquery.js") for file in document.files)
    return "7.00" if has_colons and is_early else None


def root(document: Document) -> str | None:
    """Returns the site's top folder, as the page's own files name it.

    It is empty on a page that is in the top folder and names its files from there.
    """
    matches = (pattern.match(file) for pattern in _ROOTS for file in document.files)
    return next((match[1] for match in matches if match), None)


def logout_links(document: Document) -> list[Tag]:
    return [a for a in document.links if _LOGOUT.search(href(a)) and _logs_out(a)]


def _logs_out(link: Tag) -> bool:
    """Tells whether a link logs out.

    It does by `logout=yes` or a word of it, unless that comes from a member's name or a subject.
    """
    address = href(link)
    if re.search(r"[?&]logout=yes", address):
        return True
    said = set(filter(_LOGOUT.fullmatch, vocabulary(address)))
    label = vocabulary(f"{text_of(link)} {attr(link, 'title')}".replace("#", " "))
    return bool(said.difference(label) if numbers(address) else said)


def account(document: Document, logouts: list[Tag]) -> Member | None:
    """Returns the member who is logged in, where the page tells.

    Version 9's tokens begin with their owner's id; some themes link to him in his menu.
    """
    tokens = (attr(tag, "value") for tag in document.elements("input", name="fusion_token"))
    owner = next((int(match[1]) for match in map(_TOKEN_OWNER.match, tokens) if match), None)
    menus = [*filter(None, (around(link, "ul") for link in logouts))]
    menus += document.classed("avatar-row")
    profiles = {href(a): linked(a) for a in document.classed("profile-link")}
    addresses = (href(link) for menu in menus for link in document.links_in(menu))
    ids = (profiles[a].id if a in profiles else parameter(a, "lookup") for a in addresses)
    if not (owner := owner or next(filter(None, ids), None)):
        return None
    return next((each for each in profiles.values() if each.id == owner), Member("", owner))


def is_maintenance(document: Document) -> bool:
    """Tells whether the page says that the forum is closed for maintenance.

    Before version 8 it is a bare notice, like that after a login but with no redirect.
    """
    names = {name for body in document.elements("body") for name in classes(body)}
    bare = "tbl2" in names and not frame.redirect(document)
    return bare or not names.isdisjoint(("maintenance", "maintenance-page"))


def notices(document: Document) -> Iterator[Notice]:
    boxes = {id(box): box for box in document.classed("admin-message", "alert")}
    for box in boxes.values():
        names = classes(box)
        text = text_of(box).lstrip("× ")
        if text and "noscript-message" not in names:
            level = next((level for level in _LEVELS if f"alert-{level}" in names), None)
            yield Notice(level or "info", text, timed=any(inside(box, "abbr", "time")))


def clock(document: Document, date_format: str | None, today: date | None) -> Dates:
    """Reads the forum's present time from the page.

    It takes only a date that can be read in one way: a wrong clock would shift every time.
    """
    headers = document.classed("sub-header", "white-header", "nav-header")
    # Two themes of version 6 give the cell no class.
    headers += [cell for cell in document.elements("td")[:20] if attr(cell, "width") == "25%"]
    for header in headers + _preview_heading(document):
        for text in strings(header):
            if ":" in text and text.parent and text.parent.name != "a":
                dates = read_dates([text.strip()], date_format, document.language, today)
                if (time := dates.times[0]) and time.precision != "day" and not dates.ambiguous:
                    return dates
    return Dates([None])


def _preview_heading(document: Document) -> list[Tag]:
    """Finds the heading of a reply's preview.

    A reply's preview is dated now. The older posts on that page are in a thread's table.
    """
    trails = document.classed("forum_breadcrumbs")
    table = trails[0].find_next_sibling() if trails else None
    if not (
        table and classes(table) == ["tbl-border"] and document.elements("input", name="postreply")
    ):
        return []
    heading = cells(next_row(next(inside(table, "tr"), None)))
    return heading[1:] if len(heading) == 2 and profile_link(heading[0]) else []


def last_visit(document: Document, date_format: str | None, today: date | None) -> ShownTime | None:
    """Reads the time of a member's last visit from his profile.

    Before version 9 it is the later of the two dates in the table with the member's name.
    """
    boxes = [
        row for row in document.classed("cat-field") if attr(row, "id") == "profile_user_visit"
    ]
    name = document.comment("profile_user_name")
    if name and name.parent and (table := around(name.parent, "table")):
        boxes = list(inside(table, "td"))
    texts = [text.strip() for box in boxes for text in strings(box)]
    dates = read_dates(texts, date_format, document.language, today)
    times = [] if dates.ambiguous else filter(None, dates.times)
    return max(times, key=lambda time: time.at, default=None)
