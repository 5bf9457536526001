"""The pages of an action: its form, a preview of its consequences, and the confirmation."""

import hashlib
from typing import NamedTuple, TypeAlias

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from daemon.console import forms, proposals
from daemon.console.context import books, go, seen, show, switches_language, wake_and_tell, words
from daemon.console.display import as_json
from daemon.console.fields import wrong_fields
from daemon.console.pack_forms import PACK_FORMS, as_it_stands
from daemon.console.proposals import Proposal
from daemon.master import actions
from daemon.master.actions import Preview
from daemon.master.cautions import cautions
from daemon.master.conversations import quotation
from daemon.master.corrections import alias_to_keep, battles_for
from rules.due.occasions import KIND_OF_STEP
from rules.due.schedule import next_step
from rules.facts.actions import Action, Undo
from rules.facts.battle import Battle
from rules.facts.errors import AdjutantasError
from rules.facts.readings import Result, Target
from rules.facts.timeline import undone
from rules.master.deal import next_neutral
from rules.state.campaign import Campaign, JudgedMessage

routes = Blueprint("actions", __name__)

Fields: TypeAlias = "MultiDict[str, str]"

_EVERY_FORM = forms.FORMS | PACK_FORMS

_PLACES = {
    "questions": "questions.questions",
    "letters": "letters.index",
    "turn": "tables.turn",
    "standings": "tables.standings",
    "players": "tables.players",
    "resources": "tables.resources",
    "journal": "journal.journal",
}
_NOT_CARRIED_OVER = {"shown", "tap", "change", "reason", "overrule", "remedy"}


@routes.get("/actions")
def index() -> str:
    return show("actions.html")


@routes.get("/actions/<name>")
def action_page(name: str) -> ResponseReturnValue:
    """Shows an empty form, or what has become of one that was sent."""
    if name not in _EVERY_FORM:
        abort(404)
    if "proposal" not in request.args:
        return _form(name, request.args)
    proposal = _proposal(name)
    fields = MultiDict(proposal.fields)
    if proposal.entry:
        return _done(name, fields, proposal.entry)
    if "change" in fields:
        return _form(name, fields, sent=True)
    preview = _try_out(name, fields)
    if isinstance(preview, _Fault):
        return _form(name, fields, sent=True, fault=preview), 422
    if preview.refusal or not ("shown" in fields or "tap" in fields):
        return _preview(name, fields, preview)
    if actions.lacks_reason(preview.action):
        return _preview(name, fields, preview, "act.reason_needed"), 422
    return _preview(name, fields, preview, "act.stale"), 409


@routes.post("/actions/<name>")
def submit(name: str) -> Response:
    """Keeps a form, and carries out its action if he has confirmed it, but never twice."""
    if name not in _EVERY_FORM:
        abort(404)
    fields = request.form.copy()
    fields.poplist("csrf_token")
    if switches_language():
        fields["change"] = fields.pop("other_language")
    proposal_id = request.args.get("proposal") or proposals.new_id(fields)
    with books().store.transaction():
        earlier = _proposal(name) if "proposal" in request.args else proposals.find(proposal_id)
        if earlier and earlier.entry and not _is_a_fresh_tap(fields):
            return go("actions.action_page", name=name, proposal=proposal_id)
        action = _confirmed(name, fields)
        alias = alias_to_keep(books(), action) if action else None
        entry = actions.perform(books(), action) if action else None
        proposals.keep(proposal_id, name, fields, entry)
    if entry is None:
        return go("actions.action_page", name=name, proposal=proposal_id)
    wake_and_tell(words()("act.done"), entry, alias=alias)
    return go(_where_he_came_from(fields))


def _proposal(name: str) -> Proposal:
    proposal = proposals.find(request.args["proposal"])
    if proposal is None or proposal.name != name:
        abort(404)
    return proposal


class _Fault(NamedTuple):
    """Why a form makes no action."""

    problem: str
    field: str | None = None
    detail: str | None = None


def _try_out(name: str, fields: Fields) -> Preview | _Fault:
    form, t = _EVERY_FORM[name](name, fields), words()
    decided = {"reason": fields.get("reason", "").strip(), "overrule": "overrule" in fields}
    try:
        if not form.validate():
            wrong = next(wrong_fields(form))
            return _Fault(t(wrong.errors[0]), field=wrong.name)
        return actions.preview(books(), form.action().but(**decided))
    except AdjutantasError as error:
        return _Fault(t("problem.other"), detail=str(error))


def _confirmed(name: str, fields: Fields) -> Action | None:
    """Returns a form's action, if he has confirmed it and it still does what he was shown."""
    if "change" in fields or not ("shown" in fields or "tap" in fields):
        return None
    preview = _try_out(name, fields)
    if isinstance(preview, _Fault) or preview.refusal or actions.lacks_reason(preview.action):
        return None
    if fields.get("shown") != _fingerprint(preview) and not _is_a_fresh_tap(fields):
        return None
    return preview.action


def _is_a_fresh_tap(fields: Fields) -> bool:
    """Whether he tapped an answer to a question that is still open, and still as he saw it.

    Only such an answer is carried out without a preview.
    """
    question = books().state().questions.get(fields.get("message", ""))
    return question is not None and fields.get("tap") == str(question.source.entry)


def _fingerprint(preview: Preview) -> str:
    return hashlib.sha256(repr((preview.verdict, preview.changes)).encode()).hexdigest()


def _where_he_came_from(fields: Fields) -> str:
    back = fields.get("back", "")
    finished = back == "questions" and not books().state().questions
    return "home.home" if finished else _PLACES.get(back, "home.home")


def _done(name: str, fields: Fields, entry: int) -> str:
    journal = books().journal()
    return show(
        "done.html",
        name=name,
        entry=entry,
        action=journal[entry - 1],
        is_undone=entry in undone(journal),
        back=url_for(_where_he_came_from(fields)),
    )


def _preview(name: str, fields: Fields, preview: Preview, warning: str | None = None) -> str:
    action = preview.action
    undoes = action.entry if isinstance(action, Undo) and not preview.refusal else None
    return show(
        "preview.html",
        name=name,
        preview=preview,
        fingerprint=_fingerprint(preview),
        warning=warning,
        cautions=cautions(books(), preview, words().phrases),
        carried=[pair for pair in fields.items(multi=True) if pair[0] not in _NOT_CARRIED_OVER],
        needs_reason=actions.needs_reason(action),
        undone=books().journal()[undoes - 1] if undoes else None,
        back=url_for(_where_he_came_from(fields)),
    )


def _form(name: str, values: Fields, sent: bool = False, fault: _Fault | None = None) -> str:
    state = seen().state
    judged = state.messages.get(values.get("message", ""))
    if name in ("settle", "acknowledge") and judged is None:
        abort(404)
    post, battle = f"post:{values.get('post')}", state.battles.get(values.get("battle", ""))
    stored = _in_force(judged, battle) | as_it_stands(name, state.pack, values.get("changing", ""))
    return show(
        "form.html",
        name=name,
        values=values if sent else MultiDict(stored | values.to_dict()),
        sent=sent,
        fault=fault,
        wrong_field=fault and fault.field,
        judged=judged,
        quoted=quotation(books(), judged.source.ref) if judged else None,
        battle=battle,
        targets=_targets(state),
        outcomes=_outcomes(state, judged),
        step=next_step(state),
        steps=KIND_OF_STEP,
        suggested=next_neutral(state),
        named=actions.neutral_in(books(), post) if post in state.messages else (),
    )


def _in_force(judged: JudgedMessage | None, battle: Battle | None) -> dict[str, str]:
    """The fields of the result that he is about to correct, so that he changes only its fault."""
    if judged and isinstance(result := judged.move, Result):
        outcome = as_json(result.but(score=None))
        fields, score = {"kind": "result", "outcome": outcome}, result.score
    elif battle and battle.result:
        fields, score = {"winner": battle.result.winner}, battle.result.score
    else:
        return {}
    return fields | dict(
        zip(("attacker_score", "defender_score"), map(str, score or ()), strict=False)
    )


def _targets(state: Campaign) -> dict[str | None, list[Target]]:
    """Lists every resource in play by its holder, even those that a player could not pick."""
    holdings = [(None, state.neutral), *((name, state.hands[name]) for name in state.roster)]
    return {
        holder: [Target(player=holder, resource=resource) for resource in sorted(set(held))]
        for holder, held in holdings
        if held
    }


def _outcomes(state: Campaign, judged: JudgedMessage | None) -> list[Result]:
    """The results that a message may report. Its author's older battles come last, newest first."""
    battles = battles_for(state, judged.source.ref if judged else None)
    own = (b for b in reversed(state.battles.values()) if judged and judged.author in b.sides)
    return [
        Result(battle=b.number, attacker=b.attacker, defender=b.defender, winner=winner)
        for b in dict.fromkeys((*battles, *own))
        if b.defender
        for winner in b.sides
    ]
