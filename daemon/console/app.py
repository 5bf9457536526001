"""The Flask application, and the guards that stand before every route."""

import hashlib
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, g, render_template, request, session, url_for
from flask_wtf.csrf import CSRFError, CSRFProtect
from jinja2 import StrictUndefined
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from daemon.books.campaign import Books
from daemon.console import display, sealed
from daemon.console.access import SESSION_LIFE, Access
from daemon.console.context import Console, Demo, books, console, go, take_notice, words
from daemon.console.views import (
    actions,
    drafts,
    errands,
    home,
    journal,
    letters,
    login,
    questions,
    skipping,
    tables,
)
from daemon.master.pack_changes import playable
from daemon.system.files import TYPED_LIMIT
from rules.facts.errors import AdjutantasError
from templates.bbcode import to_html
from templates.language import alphabetical

MAX_REQUEST = TYPED_LIMIT

_VIEWS = home, login, drafts, questions, tables, journal, actions, errands, letters, skipping
_PUBLIC = {"static", "home.health", "login.login", "login.welcome", "login.language"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def create_app(books: Books, wake: Callable[[], None], demo: Demo | None = None) -> Flask:
    app = Flask(__name__, template_folder="pages")
    access = Access(books.store)
    app.extensions["console"] = Console(books, wake, demo, access)
    key = access.signing_key()
    app.config.update(
        SECRET_KEY=key,
        # Cookies ignore the port, so two campaigns on one machine need two names.
        SESSION_COOKIE_NAME=f"adjutantas-{hashlib.sha256(key.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(books.config.console.url or "").startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=SESSION_LIFE,
        MAX_CONTENT_LENGTH=MAX_REQUEST,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST,
        # A token lasts as long as its session, so that a slow edit is not lost.
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.before_request(_check_host)
    app.before_request(_require_login)
    CSRFProtect(app)
    app.after_request(_add_headers)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(AdjutantasError, _our_error)
    for part in _VIEWS:
        app.register_blueprint(part.routes)
    _set_up_pages(app)
    return app


def _set_up_pages(app: Flask) -> None:
    pages = app.jinja_env
    pages.undefined, pages.trim_blocks, pages.lstrip_blocks = StrictUndefined, True, True
    pages.filters.update(
        alphabetical=alphabetical,
        bbcode=to_html,
        capital=display.capital,
        json=display.as_json,
        marked=display.marked,
        difference=display.difference,
        web_address=display.web_address,
    )
    pages.globals.update(
        leave_by_turn=display.leave_by_turn,
        playable=playable,
        sealed=sealed,
        take_notice=take_notice,
    )
    app.context_processor(_on_every_page)


def _on_every_page() -> dict[str, Any]:
    t = words()
    return {
        "t": t,
        "p": t.phrases,
        "now": books().now(),
        "journal_url": url_for("journal.journal"),
        "demo": console().demo,
    }


def _check_host() -> Response | None:
    """Refuses a request for a host name that is not ours, which stops DNS rebinding.

    Flask's own TRUSTED_HOSTS cannot hold an IPv6 address.
    """
    settings = books().config.console
    public = urlsplit(settings.url or "").hostname
    trusted = {"localhost", "127.0.0.1", "::1", settings.host.lower(), public} - {None}
    try:
        if urlsplit(f"//{request.host}").hostname in trusted:
            return None
    except ValueError:
        pass
    advice = "The console does not answer to this name. Put its address in console.url.\n"
    return Response(advice, 400, mimetype="text/plain")


def _require_login() -> Response | None:
    """Sends a visitor who is not logged in to the login page.

    Every route is closed unless it is listed, so that a new one cannot be left open by mistake.
    """
    if request.endpoint in _PUBLIC:
        return None
    g.logged_in = console().access.is_session(session.get("login", ""))
    if g.logged_in:
        return None
    if request.method == "GET" and request.endpoint and request.path != "/":
        return go("login.login", next=request.full_path.rstrip("?"))
    return go("login.login")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response


def _http_error(error: HTTPException) -> tuple[str, int]:
    status = error.code or 500
    key = "error.token" if isinstance(error, CSRFError) else f"error.{status}"
    t = words()
    return render_template("error.html", why=t(key if t.has(key) else "error.400")), status


def _our_error(error: AdjutantasError) -> tuple[str, int]:
    detail = str(error) if g.get("logged_in") else None
    return render_template("error.html", why=words()("error.ours"), detail=detail), 409
