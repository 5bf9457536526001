"""Reads a page bar: where this page and the last begin, and how a page's address is spelt."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from parsers.pages.address import numbers, patterns
from parsers.pages.model import Paging

_STOCK_SIZE = 20


class Bar(NamedTuple):
    """What a page bar shows: the number of this page and of the last, and links to others."""

    current: int
    last: int
    addresses: dict[int, str]
    """By page number."""

    @classmethod
    def of(cls, addresses: dict[int, str], current: int | None = None) -> "Bar":
        """Makes the bar that has these links. This page is the first that has none, unless told."""
        if current is None:
            current = next(page for page in count(1) if page not in addresses)
        return cls(current, max(current, *addresses), addresses)


class _Spelling(NamedTuple):
    """One way to write the address of any page."""

    pattern: str
    size: int | None = None
    """None where the address counts pages, or only the first page has a link."""

    def address(self, page: int) -> str:
        offset = (page - 1) * (self.size or 0)
        return self.pattern.replace("{offset}", str(offset)).replace("{page}", str(page))


def read_paging(
    bar: Bar | None,
    shown: int = 0,
    start: int | None = None,
    keeps_id: Callable[[str], bool] = bool,
) -> Paging:
    """Works out from a page bar where this page and the last one begin.

    `shown` items begin at the offset `start`, if the page tells; it need not be a page's start.

    `keeps_id` says whether a pattern still names the thread or section, whose id could be
    mistaken for an offset.
    """
    if bar is None:
        return Paging(start or 0)
    full = shown if bar.current < bar.last and not start else None
    spelling = _spelling(bar, shown, full, keeps_id)
    size = spelling.size if spelling else None
    if spelling and "{page}" in spelling.pattern:
        size = (start // (bar.current - 1) if start and bar.current > 1 else full) or None
    current, last = (max(page - 1, 0) * (size or _STOCK_SIZE) for page in bar[:2])
    if start is not None:
        # The second of two pages links only to the first, which tells nothing of their size.
        current, last = start, start if size is None and 0 < current == last else last
    return Paging(current, last, size, spelling.pattern if spelling else None)


def _spelling(
    bar: Bar, shown: int, full: int | None, keeps_id: Callable[[str], bool]
) -> _Spelling | None:
    """Chooses the spelling of page addresses that explains the most links.

    A lone link leaves only likelihood to go by.
    """

    def merit(spelling: _Spelling) -> tuple[int, ...]:
        return (
            sum(spelling.address(page) == address for page, address in bar.addresses.items()),
            "start={" in spelling.pattern,
            keeps_id(spelling.pattern),
            full is not None and spelling.size == full,
            spelling.size == _STOCK_SIZE,
            spelling.size is None and "{offset}" in spelling.pattern,
            spelling.pattern.index("{"),
        )

    # A lone link to the first page may hold a 1 that is the thread's id.
    is_sure = max(bar.addresses, default=1) > 1
    possible = (
        spelling
        for spelling in _spellings(bar)
        if (spelling.size or shown) >= shown
        and (is_sure or "{offset}" in spelling.pattern or keeps_id(spelling.pattern))
    )
    return max(possible, key=merit, default=None)


def _spellings(bar: Bar) -> Iterator[_Spelling]:
    """Yields each way to explain the link to the highest page."""
    if not bar.addresses:
        return
    page, address = max(bar.addresses.items())
    yield from map(_Spelling, patterns(address, page, "page"))
    if page == 1:
        yield from map(_Spelling, patterns(address, 0, "offset"))
    for offset in set(numbers(address)) if page > 1 else ():
        if offset and offset % (page - 1) == 0:
            size = offset // (page - 1)
            yield from (_Spelling(each, size) for each in patterns(address, offset, "offset"))
