"""The page of messages that wait for the master's decision. `acts` handles his answers."""

from flask import Blueprint, render_template

from daemon.console.context import books, seen
from daemon.master.actions import message_versions
from daemon.master.conversations import answers, objected_to

routes = Blueprint("questions", __name__)


@routes.get("/questions")
def questions() -> str:
    asked = [
        (q, message_versions(books(), q.source.ref), objected_to(books(), q), answers(books(), q))
        for q in seen().questions
    ]
    return render_template("questions.html", state=seen().state, asked=asked)
