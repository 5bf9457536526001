"""A site's addresses: the one part of the client that knows how they are spelt.

A site may give the software any addresses that it likes. So a page has several spellings, which are
tried in turn until it comes: the configuration's, the one learnt from the site's links, and the
stock one. A spelling may have blanks, such as `{thread}` and `{offset}`.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, get_args
from urllib.parse import urljoin

from pydantic import Field

from daemon.forum import urls
from daemon.forum.http.slots import Slots
from daemon.forum.protocol import Address, Folder
from daemon.forum.settings import ForumSettings
from parsers.pages.address import patterns
from rules.facts.value import Value

Configurable = Literal[
    "thread", "page", "section", "reply", "login", "mailbox", "compose", "profile"
]
Purpose = Configurable | Folder | Literal["newest", "index", "front", "maintenance"]
"""`newest` is a thread's newest posts. The last three are where the forum sends a visitor away."""
Numbers = dict[str, int | None]


@dataclass(frozen=True)
class Layout:
    """How an engine spells its pages and names its fields, unless a site has changed that."""

    stock: Mapping[Purpose, tuple[str, ...]]
    by_parameter: Mapping[Purpose, tuple[Purpose, str]]
    """The pages that are another page with a parameter, which most rewriting passes on."""
    thread_parameter: str
    display_parameters: tuple[str, ...]
    """These choose how a thread is shown, and do not name it."""
    password_field: str

    def root_of(self, thread: str) -> str | None:
        """Returns the site's top folder by a thread's URL, if that is the stock one."""
        script, page = (url.partition("?")[0] for url in (self.stock["thread"][0], thread))
        return page.removesuffix(script) if page.endswith(f"/{script}") else None


# These are learnt apart for each thread or section, since a link may hold its title.
_OWNERS: dict[Purpose, tuple[str, ...]] = {
    "page": ("thread",),
    "newest": ("thread",),
    "section": ("section",),
    "reply": ("section", "thread"),
}
_MOST_MOVES = 100


class _LearntAddresses(Value):
    """The addresses that the site itself has shown."""

    given: dict[str, str] = Field(default_factory=dict)
    """The configuration's addresses at the time. Once he corrects one, all is learnt anew."""
    spellings: dict[str, str] = Field(default_factory=dict)
    moves: dict[str, str] = Field(default_factory=dict)
    """Permanent redirects, remembered as a browser does."""


class Addresses:
    """The spellings of one site's pages: given, learnt and stock."""

    def __init__(self, settings: ForumSettings, slots: Slots, layout: Callable[[], Layout]) -> None:
        self._root = settings.url
        self._given: dict[str, str] = settings.addresses.model_dump(exclude_none=True)
        self._slot = slots("addresses", _LearntAddresses())
        self.layout = layout

    def of(self, purpose: Purpose, **numbers: int | None) -> dict[str, str]:
        """Returns the URLs to try, best first, each with the spelling that it came from."""
        found: dict[str, str] = {}
        for spelling in self._spellings(purpose, numbers):
            whole = filled(spelling, numbers)
            for url in (self._moved(whole), whole):
                if "{" not in url and not any(urls.same_page(url, other) for other in found):
                    found[url] = spelling
        return found

    def leads_to(self, url: str, *purposes: Purpose, **numbers: int | None) -> bool:
        """Whether a URL is known to be one of these pages."""
        known = (each for purpose in purposes for each in self.of(purpose, **numbers))
        return any(urls.same_page(url, each) for each in known)

    def is_given(self, purpose: Configurable) -> bool:
        return purpose in self._given

    def is_learnt(self, purpose: Purpose, **numbers: int | None) -> bool:
        return _key(purpose, numbers) in self._learnt().spellings

    def counts_pages(self, thread: int) -> bool:
        """Whether a thread's further pages go by their number, and not by an offset."""
        return "{page}" in next(self._spellings("page", {"thread": thread}))

    def learn(self, purpose: Purpose, spelling: str | None, **numbers: int | None) -> None:
        """Replaces the learnt spelling. None forgets it, until a link shows it again."""
        learnt = self._learnt()
        spellings = learnt.spellings | {_key(purpose, numbers): spelling}
        kept = {key: value for key, value in spellings.items() if value}
        self._slot.set(learnt.but(spellings=kept))

    def learn_move(self, old: str, new: str) -> None:
        """Notes where a URL leads for good. If that is itself, its move is forgotten."""
        learnt = self._learnt()
        moves = [move for move in (learnt.moves | {old: new}).items() if move[0] != move[1]]
        self._slot.set(learnt.but(moves=dict(moves[-_MOST_MOVES:])))

    def described(self, **numbers: int | None) -> list[Address]:
        """Lists the best spelling of each page for one thread, as a configuration has it."""
        described = []
        for purpose in get_args(Configurable):
            spelling = self._moved(next(self._spellings(purpose, numbers)))
            for name in _OWNERS.get(purpose, ()):
                if (number := numbers.get(name)) and f"{{{name}}}" not in spelling:
                    spelling = next(iter(patterns(spelling, number, name)), spelling)
            stock = (urljoin(self._root, each) for each in self.layout().stock.get(purpose, ()))
            described.append(
                Address(
                    purpose,
                    "/" + spelling.removeprefix(urls.origin(self._root)),
                    is_stock=spelling == next(stock, None),
                    is_known=self.is_given(purpose) or self.is_learnt(purpose, **numbers),
                )
            )
        return described

    def _spellings(self, purpose: Purpose, numbers: Numbers) -> Iterator[str]:
        own = self._given.get(purpose), self._learnt().spellings.get(_key(purpose, numbers))
        stock = self.layout().stock.get(purpose, ())
        yield from (urljoin(self._root, spelling) for spelling in (*own, *stock) if spelling)
        if way := self.layout().by_parameter.get(purpose):
            yield from (urls.with_query(url, way[1]) for url in self.of(way[0], **numbers))

    def _moved(self, url: str) -> str:
        return self._learnt().moves.get(url, url)

    def _learnt(self) -> _LearntAddresses:
        learnt = self._slot.get()
        return learnt if learnt.given == self._given else _LearntAddresses(given=self._given)


def filled(spelling: str, numbers: Numbers) -> str:
    """Returns the spelling with these numbers in its blanks."""
    for name, number in numbers.items():
        if number is not None:
            spelling = spelling.replace(f"{{{name}}}", str(number))
    return spelling


def _key(purpose: Purpose, numbers: Numbers) -> str:
    return " ".join([purpose, *(str(numbers.get(name)) for name in _OWNERS.get(purpose, ()))])
