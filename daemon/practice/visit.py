"""One request to the practice forum: who asks, what he sent, and the ways to answer."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import NoReturn
from urllib.parse import parse_qsl, urlencode

from flask import Response, abort, g, redirect, render_template, request
from werkzeug.datastructures import MultiDict

from daemon.practice.board import Board
from daemon.practice.records import CHARSET, Member
from templates.translations import Translations, translations


@dataclass(slots=True)
class Visit:
    """What is known of the request that is being answered."""

    board: Board
    now: datetime
    """One reading of the clock, for both the page's header and the `Date` header."""
    form: MultiDict[str, str]
    member: Member | None = None

    @property
    def texts(self) -> Translations:
        return translations("practice", self.board.settings.language)

    def require_member(self) -> Member:
        return self.member or go("index.php")


def current() -> Visit:
    visit: Visit = g.visit
    return visit


def read_form() -> MultiDict[str, str]:
    """Reads the submitted form in the forum's own charset. Flask would take it for UTF-8."""
    body = request.get_data().decode(CHARSET, "replace")
    return MultiDict(parse_qsl(body, keep_blank_values=True, encoding=CHARSET))


def as_number(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"[0-9]{1,30}", text) else None


def number(name: str) -> int:
    """Reads a number from the query. Anything else gives 0, which is nobody's id."""
    return as_number(request.args.get(name)) or 0


def root() -> str:
    """Returns the path from this page to the site's top: the real forum's links are relative."""
    return "../" * (request.path.count("/") - 1)


def go(script: str, **query: object) -> NoReturn:
    """Ends the request with a redirect."""
    abort(redirect(f"{script}?{urlencode(query)}" if query else script))


def page(template: str, **context: object) -> Response:
    """Renders a page in the forum's charset."""
    visit = current()
    context |= {"board": visit.board, "me": visit.member, "now": visit.now, "t": visit.texts}
    html = render_template(template, root=root(), **context)
    # As on the real forum, only the meta tag names the charset.
    return Response(html.encode(CHARSET, "xmlcharrefreplace"), content_type="text/html")
