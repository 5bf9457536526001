"""What every view needs: the campaign's books, the reader's language, and a way to answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from flask import current_app, g, redirect, render_template, request, session, url_for
from werkzeug import Response

from daemon.books.campaign import Books
from daemon.console.access import Access, Throttle
from daemon.console.wording import Words
from daemon.master.guards import undoable
from daemon.master.overview import Overview, overview
from rules.facts.errors import AdjutantasError


@dataclass(frozen=True)
class Demo:
    """What the demo adds: a banner on every page, and a link that logs in with no password."""

    forum_url: str
    skip: Callable[[], None]
    """Moves the clock on, and returns once there is something new to see."""


@dataclass(frozen=True)
class Console:
    """What one running console keeps between requests."""

    books: Books
    wake: Callable[[], None]
    demo: Demo | None
    access: Access
    throttle: Throttle = field(default_factory=Throttle)


def console() -> Console:
    found: Console = current_app.extensions["console"]
    return found


def books() -> Books:
    return console().books


def seen() -> Overview:
    """Returns the campaign as this request first found it, so that a page agrees with itself."""
    if "overview" not in g:
        g.overview = overview(books())
    found: Overview = g.overview
    return found


def words() -> Words:
    """Returns the wording in the language that he chose, or else in the campaign's.

    A demo's visitor has set nothing up, so there the browser's language comes before that.
    """
    config = books().config
    language = config.campaign.language
    if console().demo and request.accept_languages:
        language = "lt" if request.accept_languages.best_match(["en", "lt"]) == "lt" else "en"
    return Words(session.get("language", language), config.zone)


def switches_language() -> bool:
    """Changes the language if the form was sent for that, to be shown again as he had filled it."""
    if asked := "other_language" in request.form:
        session["language"] = "en" if words().language == "lt" else "lt"
    return asked


def tell(text: str, tone: Literal["good", "warn"] = "good", **offers: object) -> None:
    """Puts a line at the top of the next page. It may offer an `undo` or an `alias`."""
    session["notice"] = {"text": text, "tone": tone, **offers}


def wake_and_tell(text: str, entry: int | None = None, **offers: object) -> None:
    """Has the daemon act on what he did, and tells him so. He may undo its journal `entry`."""
    console().wake()
    if entry and entry in undoable(books()):
        offers["undo"] = entry
    tell(text, "good", **offers)


@contextmanager
def warning_on(refusal: type[AdjutantasError], key: str) -> Iterator[None]:
    """Ends the block at a refusal, and warns him on the next page with the text of `key`."""
    try:
        yield
    except refusal:
        tell(words()(key), "warn")


def take_notice() -> object:
    return session.pop("notice", None)


def show(page: str, /, **values: object) -> str:
    """Renders a page about the campaign. It gets the overview as `o`, and the `state`."""
    return render_template(page, o=seen(), state=seen().state, **values)


def go(endpoint: str, **values: str | int) -> Response:
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]
