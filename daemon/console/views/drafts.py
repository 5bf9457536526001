"""Reading, editing, approving and rejecting what is to go to the forum."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from daemon.console.context import (
    books,
    console,
    go,
    seen,
    show,
    switches_language,
    tell,
    wake_and_tell,
    warning_on,
    words,
)
from daemon.drafts import approval
from daemon.drafts.approval import (
    CollisionError,
    DraftError,
    EditedElsewhereError,
    EmptyDraftError,
    OpenQuestionsError,
)
from daemon.drafts.automatic import automatic_kinds, switch_automatic
from daemon.drafts.edits import merged
from daemon.drafts.overtaken import replies_before
from daemon.drafts.three_way import Collision, Lines, own_lines
from daemon.master.conversations import answered_by
from db.drafts import Draft

routes = Blueprint("drafts", __name__, url_prefix="/drafts")

_FINISHED_SHOWN = 10
_AUTOMATIC_SHOWN = 50
_WHY = {
    CollisionError: "drafts.choose_first",
    EditedElsewhereError: "drafts.edited_elsewhere",
    EmptyDraftError: "drafts.empty",
    OpenQuestionsError: "drafts.questions_first",
}


@routes.get("")
def drafts() -> str:
    now, table = seen(), books().store.drafts
    return show(
        "drafts.html",
        rejected=[draft for draft in table.having("rejected") if draft not in now.announcements],
        sent=table.latest("sent", _FINISHED_SHOWN),
        lapsed=table.latest("lapsed", _FINISHED_SHOWN),
        automatic=automatic_kinds(books()),
        sent_automatically=table.sent_automatically(_AUTOMATIC_SHOWN),
    )


@routes.post("/automatic")
def automatic() -> Response:
    switch_automatic(books(), request.form.get("switch") == "on")
    return go("drafts.drafts")


@routes.get("/<int:number>")
def draft(number: int, problem: str | None = None) -> str:
    found = _current(number)
    return show(
        "draft.html",
        draft=found,
        by_hand=books().config.forum.read_only,
        collisions=merged(found).collisions if found.collides else [],
        own_lines=own_lines(found.generated, found.text),
        answered=answered_by(books(), found),
        problem=problem,
        unsaved="choices" if found.collides else None,
        replies=replies_before(books(), found) if found.status in ("waiting", "rejected") else [],
    )


@routes.post("/<int:number>/approve")
def approve(number: int) -> Response:
    t = words()
    try:
        approval.approve(books(), number, _revision(), "despite_questions" in request.form)
    except DraftError as error:
        tell(t(_WHY.get(type(error), "drafts.stale")), "warn")
        return go("drafts.draft", number=number)
    approval.approve_all(books(), _revisions("reply", "reply_revision"))
    return _approved(t("drafts.approved"))


@routes.post("/approve")
def approve_all() -> Response:
    t, revisions = words(), _revisions("draft", "revision")
    approved = approval.approve_all(books(), revisions)
    if changed := len(revisions) - len(approved):
        console().wake()
        tell(t("drafts.some_stale", approved=len(approved), changed=changed), "warn")
        return go("drafts.drafts")
    return _approved(t("drafts.all_approved", n=len(approved)))


@routes.post("/<int:number>/reject")
def reject(number: int) -> Response:
    with warning_on(DraftError, "drafts.stale"):
        approval.reject(books(), number, _revision())
        tell(words()("drafts.rejected"))
        return go("drafts.drafts")
    return go("drafts.draft", number=number)


@routes.route("/<int:number>/edit", methods=["GET", "POST"])
def edit(number: int) -> ResponseReturnValue:
    found, switched = _current(number), switches_language()
    text, based_on = _typed("text", found.text), _typed("based_on", found.base)
    edits = request.form.get("edits", found.edits, type=int)

    def page(problem: str | None = None, elsewhere: bool = False) -> str:
        return show(
            "edit.html",
            draft=found,
            text=text,
            based_on=based_on,
            # Once he has been shown the other text, his next Save replaces it.
            edits=found.edits if elsewhere else edits,
            elsewhere=elsewhere,
            problem=problem,
        )

    if request.method != "POST" or switched:
        return page()
    dropped = "reset" in request.form
    try:
        approval.edit(books(), number, based_on, None if dropped else text, edits)
    except DraftError as error:
        why = words()(_WHY.get(type(error), "drafts.too_late"))
        return page(why, isinstance(error, EditedElsewhereError)), 409
    return _saved(number, "drafts.dropped" if dropped else "drafts.saved")


@routes.post("/<int:number>")
def choose(number: int) -> ResponseReturnValue:
    """Settles the collisions between his words and the new facts."""
    if switches_language():
        return draft(number)
    places = enumerate(merged(_find(number)).collisions)
    chosen = [lines for place, found in places if (lines := _chosen(place, found)) is not None]
    try:
        approval.choose(books(), number, _revision(), chosen)
    except DraftError as error:
        return draft(number, words()(_WHY.get(type(error), "drafts.stale"))), 409
    return _saved(number, "drafts.saved")


@routes.post("/<int:number>/restore")
def restore(number: int) -> Response:
    with warning_on(DraftError, "drafts.stale"):
        approval.restore_edit(books(), number, _revision())
        return _saved(number, "drafts.saved")
    return go("drafts.draft", number=number)


def _chosen(place: int, collision: Collision) -> Lines | None:
    """Returns the lines that the form has chosen for a collision, if it has chosen."""
    written = _typed(f"words-{place}", "")
    sides = {
        "mine": collision.mine,
        "new": collision.new,
        "anew": tuple(written.splitlines()),
    }
    return sides.get(request.form.get(f"keep-{place}", ""))


def _typed(field: str, default: str) -> str:
    # A browser sends every line break as CRLF.
    return request.form.get(field, default).replace("\r\n", "\n")


def _saved(number: int, notice: str) -> Response:
    if not _find(number).collides:
        tell(words()(notice))
    return go("drafts.draft", number=number)


def _current(number: int) -> Draft:
    """Returns a draft that is in line with the facts."""
    seen()  # It refreshes the drafts.
    return _find(number)


def _find(number: int) -> Draft:
    return books().store.drafts.get(number) or abort(404)


def _revision() -> int:
    """Returns the revision of the draft that the page showed.

    A missing one is 0, which matches no draft: an approval is always of a text that he saw.
    """
    return request.form.get("revision", 0, type=int)


def _revisions(numbers: str, revisions: str) -> dict[int, int]:
    """Returns the drafts that a page showed, by the names of its two lists of fields."""
    fields = request.form
    return dict(zip(fields.getlist(numbers, int), fields.getlist(revisions, int), strict=False))


def _approved(notice: str) -> Response:
    by_hand = books().config.forum.read_only
    soon = "drafts.goes_after_pause" if seen().paused_until else "drafts.goes_soon"
    outlook = soon if seen().reading else "drafts.goes_later"
    wake_and_tell(f"{notice} {words()('drafts.paste_it' if by_hand else outlook)}")
    return go("drafts.drafts" if by_hand else "home.home")
