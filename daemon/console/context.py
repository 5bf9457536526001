"""What every view needs: the campaign's books, the reader's language, and a way to answer."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from flask import current_app, g, redirect, request, session, url_for
from werkzeug import Response

from daemon.books.campaign import Books
from daemon.console.access import Access, Throttle
from daemon.console.wording import Words
from daemon.master.overview import Overview, overview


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


def take_notice() -> object:
    return session.pop("notice", None)


def go(endpoint: str, **values: str | int) -> Response:
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]
