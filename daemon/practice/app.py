"""The WSGI application, and what happens before every page: cookies, login and maintenance."""

from datetime import timedelta

from flask import Flask, Response, after_this_request, g, request
from jinja2 import StrictUndefined

from daemon.practice import forum_views, mail_views, site_views
from daemon.practice.accounts import LOGIN_LASTS, REMEMBERED_LOGIN_LASTS, ExpiredError
from daemon.practice.board import Board
from daemon.practice.records import PAGE_SIZE, BannedError, Member, RefusedError
from daemon.practice.text import show_text
from daemon.practice.visit import Visit, go, read_form, root

_USER_COOKIE = "fusionPrakt_user"
_VISITED_COOKIE = "fusionPrakt_visited"


def create_app(board: Board) -> Flask:
    app = Flask(__name__, template_folder="pages", static_url_path="")
    app.config["MAX_CONTENT_LENGTH"] = 8 * 2**20
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.globals.update(show_text=show_text, page_size=PAGE_SIZE)
    for views in (site_views, forum_views, mail_views):
        app.register_blueprint(views.blueprint)

    @app.before_request
    def begin() -> None:
        g.visit = Visit(board, board.now(), read_form())
        if request.endpoint not in (None, "static", "site.smiley"):
            _admit(g.visit)

    @app.after_request
    def stamp(response: Response) -> Response:
        response.date = g.visit.now if "visit" in g else board.now()
        return response

    return app


def _admit(visit: Visit) -> None:
    if _VISITED_COOKIE not in request.cookies:
        _set_cookie(_VISITED_COOKIE, "yes", timedelta(days=365))
    if {"login", "user_name", "user_pass"} <= visit.form.keys():
        visit.member = _log_in(visit)
    elif request.args.get("logout") == "yes":
        _set_cookie(_USER_COOKIE, "", timedelta(0))
        go(f"{root()}index.php")
    else:
        visit.member = _recognise(visit.board)
    is_admin = visit.member is not None and visit.member.role == "admin"
    if visit.board.settings.maintenance and not is_admin and request.endpoint != "site.maintenance":
        go(f"{root()}maintenance.php")


def _log_in(visit: Visit) -> Member | None:
    form, remember = visit.form, "remember_me" in visit.form
    try:
        cookie = visit.board.log_in(form["user_name"], form["user_pass"], remember=remember)
    except BannedError:
        go(f"{root()}login.php", error=4, status=4)
    except RefusedError:
        go(f"{root()}login.php", error=1)
    _set_cookie(_USER_COOKIE, cookie, REMEMBERED_LOGIN_LASTS if remember else LOGIN_LASTS)
    if _VISITED_COOKIE not in request.cookies:
        go(f"{root()}login.php", error=3)
    return visit.board.holder(cookie)


def _recognise(board: Board) -> Member | None:
    cookie = request.cookies.get(_USER_COOKIE)
    try:
        return board.holder(cookie) if cookie else None
    except ExpiredError:
        _set_cookie(_USER_COOKIE, "", timedelta(0))
        go(f"{root()}login.php", error=2)


def _set_cookie(name: str, value: str, lasts: timedelta) -> None:
    # The cookie gets a lifetime, not a date: the forum's clock may be years from the visitor's.
    @after_this_request
    def add(response: Response) -> Response:
        response.set_cookie(name, value, max_age=lasts, httponly=True)
        return response
