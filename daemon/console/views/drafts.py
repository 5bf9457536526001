"""Reading, editing, approving and rejecting what is to go to the forum."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from daemon.console.context import books, console, go, seen, tell, words
from daemon.drafts import approval
from daemon.drafts.approval import DraftError, OpenQuestionsError
from db.drafts import Draft

routes = Blueprint("drafts", __name__, url_prefix="/drafts")

_FINISHED_SHOWN = 10


@routes.get("")
def drafts() -> str:
    now, table = seen(), books().store.drafts
    return render_template(
        "drafts.html",
        o=now,
        state=now.state,
        rejected=table.having("rejected"),
        sent=table.latest("sent", _FINISHED_SHOWN),
        lapsed=table.latest("lapsed", _FINISHED_SHOWN),
    )


@routes.get("/<int:number>")
def draft(number: int) -> str:
    by_hand = books().config.forum.read_only
    return render_template(
        "draft.html", o=seen(), state=seen().state, draft=_find(number), by_hand=by_hand
    )


@routes.post("/<int:number>/approve")
def approve(number: int) -> Response:
    t = words()
    try:
        approval.approve(books(), number, _revision(), "despite_questions" in request.form)
    except DraftError as error:
        questions = isinstance(error, OpenQuestionsError)
        tell(t("drafts.questions_first" if questions else "drafts.stale"), "warn")
        return go("drafts.draft", number=number)
    return _approved(t("drafts.approved"))


@routes.post("/approve")
def approve_all() -> Response:
    t, fields = words(), request.form
    shown = zip(fields.getlist("draft", int), fields.getlist("revision", int), strict=False)
    revisions = dict(shown)
    approved = approval.approve_all(books(), revisions)
    if changed := len(revisions) - len(approved):
        console().wake()
        tell(t("drafts.some_stale", approved=len(approved), changed=changed), "warn")
        return go("drafts.drafts")
    return _approved(t("drafts.all_approved", n=len(approved)))


@routes.post("/<int:number>/reject")
def reject(number: int) -> Response:
    try:
        approval.reject(books(), number, _revision())
    except DraftError:
        tell(words()("drafts.stale"), "warn")
        return go("drafts.draft", number=number)
    tell(words()("drafts.rejected"))
    return go("drafts.drafts")


@routes.route("/<int:number>/edit", methods=["GET", "POST"])
def edit(number: int) -> ResponseReturnValue:
    state, found, t = seen().state, _find(number), words()
    text = request.form.get("text", found.text)
    # A browser sends every line break as CRLF.
    based_on = request.form.get("based_on", found.generated).replace("\r\n", "\n")

    def page(problem: str | None = None) -> str:
        return render_template(
            "edit.html", state=state, draft=found, text=text, based_on=based_on, problem=problem
        )

    if request.method != "POST":
        return page()
    try:
        approval.edit(books(), number, based_on, None if "reset" in request.form else text)
    except DraftError:
        return page(t("drafts.too_late" if text.strip() else "drafts.empty")), 409
    tell(t("drafts.saved"))
    return go("drafts.draft", number=number)


def _find(number: int) -> Draft:
    return books().store.drafts.get(number) or abort(404)


def _revision() -> int:
    """Returns the revision of the draft that the page showed.

    A missing one is 0, which matches no draft: an approval is always of a text that he saw.
    """
    return request.form.get("revision", 0, type=int)


def _approved(notice: str) -> Response:
    console().wake()
    by_hand = books().config.forum.read_only
    outlook = "drafts.goes_soon" if seen().reading else "drafts.goes_later"
    tell(f"{notice} {words()('drafts.paste_it' if by_hand else outlook)}")
    return go("drafts.drafts" if by_hand else "home.home")
