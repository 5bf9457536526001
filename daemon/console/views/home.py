"""What waits for the master, and whether the forum is being read."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from daemon.console.context import books, show
from daemon.master.overview import is_polling

routes = Blueprint("home", __name__)


@routes.get("/")
def home() -> str:
    return show("home.html")


@routes.get("/healthz")
def health() -> ResponseReturnValue:
    """Tells a monitor whether the forum is being polled. It needs no login, so it says no more."""
    polling = is_polling(books())
    return {"polling": polling}, 200 if polling else 503
