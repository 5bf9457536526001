"""The pages of an action: its form, a preview of its consequences, and the confirmation."""

import hashlib

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from daemon.console.context import books, console, go, seen, tell, words
from daemon.console.forms import FORMS
from daemon.master import actions
from daemon.master.actions import Preview, StalePreviewError
from rules.due import KIND_OF_STEP, next_step
from rules.facts.actions import Settle, Undo
from rules.facts.errors import AdjutantasError
from rules.facts.readings import Result, Target
from rules.master.deal import next_neutral
from rules.state.campaign import Campaign
from rules.state.outcomes import Cause

routes = Blueprint("acts", __name__)

_PLACES = {
    "questions": "questions.questions",
    "turn": "tables.turn",
    "standings": "tables.standings",
    "players": "tables.players",
    "resources": "tables.resources",
    "journal": "journal.journal",
}
_NOT_CARRIED_OVER = {"csrf_token", "shown", "tap", "change", "reason", "overrule", "remedy"}


@routes.get("/actions")
def index() -> str:
    return render_template("actions.html")


@routes.route("/actions/<name>", methods=["GET", "POST"])
def act(name: str) -> ResponseReturnValue:
    if name not in FORMS:
        abort(404)
    if request.method != "POST" or "change" in request.form:
        return _form(name)
    form, t = FORMS[name](name, request.form), words()
    reason, overrule = request.form.get("reason", "").strip(), "overrule" in request.form
    try:
        if not form.validate():
            wrong = next(field for field in form if field.errors)
            return _form(name, t(wrong.errors[0]), field=wrong.name), 422
        action = form.action().model_copy(update={"reason": reason, "overrule": overrule})
        preview = actions.preview(books(), action)
    except AdjutantasError as error:
        return _form(name, t("problem.other"), detail=str(error)), 422
    return _decide(name, preview)


def _decide(name: str, preview: Preview) -> ResponseReturnValue:
    shown = request.form.get("shown")
    if preview.refusal or not (shown or "tap" in request.form):
        return _preview(name, preview)
    if actions.needs_reason(preview.action) and not preview.action.reason:
        return _preview(name, preview, "act.reason_needed"), 422
    if shown == _fingerprint(preview) or _is_a_fresh_tap():
        try:
            return _perform(preview)
        except StalePreviewError:
            preview = actions.preview(books(), preview.action)
    return _preview(name, preview, "act.stale"), 409


def _is_a_fresh_tap() -> bool:
    """Whether he tapped an answer to a question that is still open, and still as he saw it.

    Only such an answer is carried out without a preview.
    """
    question = books().state().questions.get(request.form.get("message", ""))
    return question is not None and request.form.get("tap") == str(question.source.entry)


def _fingerprint(preview: Preview) -> str:
    return hashlib.sha256(repr((preview.verdict, preview.changes)).encode()).hexdigest()


def _perform(preview: Preview) -> Response:
    action = preview.action
    alias = actions.alias_to_keep(books(), action) if isinstance(action, Settle) else None
    entry = actions.perform(books(), action, shown=preview.changes)
    console().wake()
    tell(words()("act.done"), undo=entry if entry in actions.undoable(books()) else 0, alias=alias)
    return go(_where_he_came_from())


def _where_he_came_from() -> str:
    back = request.form.get("back", "")
    finished = back == "questions" and not books().state().questions
    return "home.home" if finished else _PLACES.get(back, "home.home")


def _preview(name: str, preview: Preview, warning: str | None = None) -> str:
    action, refusal, fields = preview.action, preview.refusal, request.form.items(multi=True)
    undone = (
        books().journal()[action.entry - 1] if isinstance(action, Undo) and not refusal else None
    )
    return render_template(
        "preview.html",
        name=name,
        preview=preview,
        fingerprint=_fingerprint(preview),
        warning=warning,
        carried=[(key, value) for key, value in fields if key not in _NOT_CARRIED_OVER],
        needs_remedy=refusal is not None and refusal.cause is Cause.NEEDS_REMEDY,
        needs_reason=actions.needs_reason(action),
        undone=undone,
        back=url_for(_where_he_came_from()),
    )


def _form(
    name: str, problem: str | None = None, field: str | None = None, detail: str | None = None
) -> str:
    state, values = seen().state, request.values
    heard = state.heard.get(values.get("message", ""))
    if name in ("settle", "acknowledge") and heard is None:
        abort(404)
    post = f"post:{values.get('post')}"
    return render_template(
        "form.html",
        name=name,
        values=values,
        problem=problem,
        wrong_field=field,
        detail=detail,
        state=state,
        heard=heard,
        versions=actions.message_versions(books(), heard.source.ref) if heard else [],
        battle=state.battles.get(values.get("battle", "")),
        targets=_targets(state),
        outcomes=_outcomes(state),
        step=next_step(state),
        steps=KIND_OF_STEP,
        suggested=next_neutral(state),
        named=actions.neutral_in(books(), post) if post in state.heard else (),
    )


def _targets(state: Campaign) -> dict[str | None, list[Target]]:
    """Lists every resource in play by its holder, even those that a player could not pick."""
    holdings = [(None, state.neutral), *((name, state.hands[name]) for name in state.roster)]
    return {
        holder: [Target(player=holder, resource=resource) for resource in sorted(set(held))]
        for holder, held in holdings
        if held
    }


def _outcomes(state: Campaign) -> list[Result]:
    return [
        Result(battle=b.number, attacker=b.attacker, defender=b.defender, winner=winner)
        for b in state.current
        if b.defender
        for winner in b.sides
    ]
