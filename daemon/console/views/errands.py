"""What the master asks of the forum side. The next cycle does it."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from daemon import errands
from daemon.approval import DraftError
from daemon.console.context import console, desk, go, tell, words
from daemon.errands import ErrandError

routes = Blueprint("errands", __name__)


@routes.get("/mail")
def mail() -> str:
    left = desk().store.mail.having("unopened", "personal", "wanted")
    return render_template("mail.html", left=left[::-1])


@routes.post("/mail/<int:number>/pull")
def pull(number: int) -> Response:
    try:
        errands.pull_mail(desk(), number)
    except ErrandError:
        tell(words()("mail.not_there"), "warn")
    else:
        console().wake()
    return go("errands.mail")


@routes.post("/forum-login")
def log_in() -> Response:
    errands.ask_to_log_in(desk())
    console().wake()
    tell(words()("home.logging_in"))
    return go("home.home")


@routes.post("/alerts/<int:number>/dismiss")
def dismiss(number: int) -> Response:
    errands.dismiss_alert(desk(), number)
    return go("home.home")


@routes.post("/drafts/<int:number>/sent")
def sent(number: int) -> Response:
    """His word on whether it is on the forum: after a doubtful send, or one made by hand."""
    fields = request.form
    try:
        if "went_out" in fields:
            errands.settle_unsure(desk(), number, fields["went_out"] == "yes")
        else:
            errands.mark_sent_by_hand(desk(), number, fields.get("revision", 0, type=int))
    except DraftError:
        tell(words()("drafts.stale"), "warn")
    else:
        console().wake()
        tell(words()("act.done"))
    return go("drafts.draft", number=number)
