"""The page of messages that wait for the master's decision. `acts` handles his answers."""

from flask import Blueprint, render_template

from daemon.console.context import books, seen
from daemon.master.actions import message_versions

routes = Blueprint("questions", __name__)


@routes.get("/questions")
def questions() -> str:
    asked = [(q, message_versions(books(), q.source.ref)) for q in seen().questions]
    return render_template("questions.html", state=seen().state, asked=asked)
