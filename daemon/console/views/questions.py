"""The page of messages that wait for the master's decision. `actions` handles his answers."""

from flask import Blueprint

from daemon.console.context import books, seen, show
from daemon.master.conversations import answers, objected_to, quotation

routes = Blueprint("questions", __name__)


@routes.get("/questions")
def questions() -> str:
    asked = [
        (q, quotation(books(), q.source.ref), objected_to(books(), q), answers(books(), q))
        for q in seen().questions
    ]
    return show("questions.html", asked=asked)
