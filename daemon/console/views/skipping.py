"""The demo's button that lets time pass."""

from datetime import timedelta

from flask import Blueprint, abort
from werkzeug import Response

from daemon.console.context import books, console, go, tell, words
from rules.facts.messages import Message

routes = Blueprint("skipping", __name__)

_A_POLL_OR_TWO = timedelta(minutes=30)


@routes.post("/skip")
def skip() -> Response:
    """Moves the clock on, and says what happened meanwhile, or why nothing could."""
    demo, t = console().demo, words()
    if demo is None:
        abort(404)
    began, known = books().now(), len(books().journal())
    demo.skip()
    state, now, news = books().state(), books().now(), books().journal()[known:]
    if news or now - began > _A_POLL_OR_TWO:
        tell(
            t(
                "demo.skipped",
                time=t.moment(now),
                phase=t.phrases.phase(state.turn, state.phase),
                written=sum(isinstance(entry, Message) and not entry.ours for entry in news),
                sent=sum(entry.type == "sent" for entry in news),
            )
        )
    else:
        tell(t("demo.over" if state.phase == "finished" else "demo.stands_still"), "warn")
    return go("home.home")
