"""Logging in and out, choosing a password, and the language."""

import math
import re

from flask import Blueprint, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from werkzeug import Response

from daemon.console.access import MIN_PASSWORD
from daemon.console.context import console, go, words

routes = Blueprint("login", __name__)

_OWN_PAGE = re.compile(r"/(?![/\\])[^\s\\\x00-\x1f\x7f]*")


@routes.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    access, t = console().access, words()
    if access.is_session(session.get("login", "")):
        return _onward()

    def page(problem: str | None = None) -> str:
        return render_template("login.html", has_password=access.has_password(), problem=problem)

    if request.method != "POST":
        return page()
    if wait := console().throttle.attempt():
        return page(t("login.wait", n=math.ceil(wait / 60))), 429, {"Retry-After": str(wait)}
    if not access.is_password(request.form.get("password", "")):
        return page(t("login.wrong")), 403
    return _let_in()


@routes.route("/welcome/<token>", methods=["GET", "POST"])
def welcome(token: str) -> ResponseReturnValue:
    """Lets the holder of a one-time link choose the password.

    Opening the link does not use it up, since a chat program may fetch it for a preview.
    """
    access, t = console().access, words()

    def page(problem: str | None = None) -> str:
        return render_template("welcome.html", shortest=MIN_PASSWORD, problem=problem)

    if access.is_link(token):
        if console().demo:
            return _let_in()
        if request.method != "POST":
            return page()
        password = request.form.get("password", "")
        if len(password) < MIN_PASSWORD:
            return page(t("login.short", n=MIN_PASSWORD)), 422
        if password != request.form.get("again"):
            return page(t("login.differ")), 422
        if access.set_password(token, password):
            return _let_in()
    return render_template("error.html", why=t("login.dead_link")), 403


@routes.post("/logout")
def logout() -> Response:
    console().access.end_session(session.pop("login"))
    return go("login.login")


@routes.post("/language")
def language() -> Response:
    session["language"] = "en" if request.form.get("language") == "en" else "lt"
    return _onward()


def _let_in() -> Response:
    console().throttle.reset()
    # A token that was known before the login must be of no use after it.
    session.pop("csrf_token", None)
    session["login"] = console().access.begin_session()
    session.permanent = True
    return _onward()


def _onward() -> Response:
    asked = request.values.get("next", "")
    return redirect(asked, 303) if _OWN_PAGE.fullmatch(asked) else go("home.home")
