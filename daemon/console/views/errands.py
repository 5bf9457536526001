"""The master's requests that need the forum, such as pulling mail. The next cycle does them."""

from flask import Blueprint, request
from werkzeug import Response

from daemon.console.context import books, go, show, wake_and_tell, warning_on, words
from daemon.cycle.known.unknown_accounts import unopened_subjects
from daemon.drafts.approval import DraftError
from daemon.master import errands
from daemon.master.actions import ActionError, perform, prepare
from daemon.master.errands import ErrandError

routes = Blueprint("errands", __name__)


@routes.get("/mail")
def mail() -> str:
    left = books().store.mail.having("unopened", "personal", "wanted")
    return show("mail.html", left=left[::-1], subjects=unopened_subjects(books()))


@routes.post("/mail/<int:number>/pull")
def pull(number: int) -> Response:
    with warning_on(ErrandError, "mail.not_there"):
        errands.pull_mail(books(), number)
        wake_and_tell(words()("mail.pulled"))
    return go("errands.mail")


@routes.post("/accounts/<int:account>/link")
def link(account: int) -> Response:
    """Takes a stranger's account for a player's."""
    with warning_on(ActionError, "home.not_linked"):
        action = prepare(books(), "link", player=request.form.get("player", ""), account=account)
        wake_and_tell(words()("act.done"), perform(books(), action))
    return go("home.home")


@routes.post("/forum-login")
def log_in() -> Response:
    errands.ask_to_log_in(books())
    wake_and_tell(words()("home.logging_in"))
    return go("home.home")


@routes.post("/alerts/<int:number>/dismiss")
def dismiss(number: int) -> Response:
    errands.dismiss_alert(books(), number)
    return go("home.home")


@routes.post("/drafts/<int:number>/sent")
def sent(number: int) -> Response:
    """Records whether a draft is on the forum, after a doubtful send or one made by hand."""
    fields = request.form
    with warning_on(DraftError, "drafts.stale"):
        if "went_out" in fields:
            errands.settle_unsure(books(), number, fields["went_out"] == "yes")
        else:
            errands.mark_sent_by_hand(books(), number, fields.get("revision", 0, type=int))
        wake_and_tell(words()("act.done"))
    return go("drafts.draft", number=number)
