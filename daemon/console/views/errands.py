"""The master's requests that need the forum, such as pulling mail. The next cycle does them."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from daemon.console.context import books, console, go, tell, words
from daemon.cycle.known.unknown_accounts import unopened_subjects
from daemon.drafts.approval import DraftError
from daemon.master import errands
from daemon.master.actions import ActionError
from daemon.master.errands import ErrandError
from daemon.master.guards import undoable

routes = Blueprint("errands", __name__)


@routes.get("/mail")
def mail() -> str:
    left = books().store.mail.having("unopened", "personal", "wanted")
    return render_template("mail.html", left=left[::-1], subjects=unopened_subjects(books()))


@routes.post("/mail/<int:number>/pull")
def pull(number: int) -> Response:
    try:
        errands.pull_mail(books(), number)
    except ErrandError:
        tell(words()("mail.not_there"), "warn")
    else:
        console().wake()
        tell(words()("mail.pulled"))
    return go("errands.mail")


@routes.post("/accounts/<int:account>/link")
def link(account: int) -> Response:
    try:
        entry = errands.link_account(books(), account, request.form.get("player", ""))
    except ActionError:
        tell(words()("home.not_linked"), "warn")
    else:
        console().wake()
        tell(words()("act.done"), undo=entry if entry in undoable(books()) else 0)
    return go("home.home")


@routes.post("/forum-login")
def log_in() -> Response:
    errands.ask_to_log_in(books())
    console().wake()
    tell(words()("home.logging_in"))
    return go("home.home")


@routes.post("/alerts/<int:number>/dismiss")
def dismiss(number: int) -> Response:
    errands.dismiss_alert(books(), number)
    return go("home.home")


@routes.post("/drafts/<int:number>/sent")
def sent(number: int) -> Response:
    """Records whether a draft is on the forum, after a doubtful send or one made by hand."""
    fields = request.form
    try:
        if "went_out" in fields:
            errands.settle_unsure(books(), number, fields["went_out"] == "yes")
        else:
            errands.mark_sent_by_hand(books(), number, fields.get("revision", 0, type=int))
    except DraftError:
        tell(words()("drafts.stale"), "warn")
    else:
        console().wake()
        tell(words()("act.done"))
    return go("drafts.draft", number=number)
