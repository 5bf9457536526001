"""The letters that wait for the master, and the page on which he writes to players."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from daemon.books.watched_threads import added_threads, watched_threads
from daemon.console import proposals
from daemon.console.context import (
    books,
    console,
    go,
    seen,
    show,
    tell,
    wake_and_tell,
    warning_on,
    words,
)
from daemon.master import actions, letters
from daemon.master.errands import ErrandError

routes = Blueprint("letters", __name__)


@routes.get("/letters")
def index() -> str:
    state = seen().state
    mail = books().store.mail.having("personal", "opening")
    return show(
        "letters.html",
        letters=[(letter, letters.offers(state, letter)) for letter in seen().letters],
        fetching={f"pm:{each.id}" for each in mail if each.letter == "fetching"},
        added=added_threads(books()),
    )


@routes.post("/letters/<ref>/grant")
def grant(ref: str) -> Response:
    """Grants the leave, or carries the battle, that a letter asks for.

    If that is refused or would do more, such as void a declaration, he gets its preview instead.
    """
    t, battle = words(), request.form.get("battle")
    letter = books().store.letters.get(ref)
    if letter is None:
        tell(t("letters.gone"), "warn")
        return _back()
    do, details = ("carry", {"battle": battle}) if battle else ("leave", {"player": letter.author})
    shown = actions.preview(books(), actions.prepare(books(), do, **details))
    # A battle that is carried is also not cancelled when its turn closes.
    if shown.refusal or any(change.topic not in (do, "battle") for change in shown.changes):
        fields = MultiDict(details | {"back": "letters"})
        proposal = proposals.new_id(fields)
        proposals.keep(proposal, do, fields)
        return go("actions.action_page", name=do, proposal=proposal)
    entry = actions.perform(books(), shown.action, shown.changes)
    done = t.sentences.of(change for change in shown.changes if change.topic == do)
    wake_and_tell(" ".join((t("act.done"), *done)), entry)
    return _back()


@routes.post("/letters/<ref>/put-away")
def put_away(ref: str) -> Response:
    with warning_on(ErrandError, "letters.gone"):
        letters.put_away(books(), ref)
    return _back()


@routes.post("/mail/<int:number>/fetch")
def fetch(number: int) -> Response:
    with warning_on(ErrandError, "mail.not_there"):
        letters.fetch_text(books(), number)
        wake_and_tell(words()("letters.fetching"))
    return go("letters.index")


@routes.post("/threads/<int:number>/watch")
def watch(number: int) -> Response:
    (letters.stop_watching if "stop" in request.form else letters.watch)(books(), number)
    wake_and_tell(words()("act.done"))
    return _back()


@routes.route("/write", methods=["GET", "POST"])
def write() -> ResponseReturnValue:
    values, state = request.values, seen().state

    def page(problem: str | None = None, detail: str | None = None) -> str:
        return show(
            "write.html",
            values=values,
            letter=books().store.letters.get(values.get("letter", "")),
            players=[name for name in state.roster if state.players[name].account],
            threads=watched_threads(books()),
            problem=problem,
            detail=detail,
        )

    if request.method != "POST":
        return page()
    kind, _, name = values.get("to", "").partition(":")
    to = int(name) if kind == "thread" and name.isdecimal() else name
    text, subject = values.get("text", ""), values.get("subject", "")
    try:
        draft = letters.write(books(), to, text, subject, answering=values.getlist("letter"))
    except ErrandError as error:
        return page(words()("problem.other"), str(error)), 422
    console().wake()
    return go("drafts.draft", number=draft.id)


def _back() -> Response:
    return go("letters.index" if letters.waiting_letters(books()) else "home.home")
