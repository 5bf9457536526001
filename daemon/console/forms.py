"""The master's forms: what each accepts, and the action that it makes.

`pages/forms.html` draws them, in a macro that has the form's name.
"""

from typing import Any, get_args

from werkzeug.datastructures import MultiDict
from wtforms import Field, Form, SelectMultipleField, StringField
from wtforms.validators import AnyOf, ValidationError

from daemon.console.context import books
from daemon.console.fields import (
    OPTIONAL,
    REQUIRED,
    JsonField,
    NumberField,
    TimeField,
    Validator,
    between,
    only_if,
)
from daemon.master import actions
from daemon.master.actions import ActionError, prepare
from daemon.master.corrections import read_as
from daemon.master.pack_changes import catalog_amendment
from parsers.pack import read_amendment
from rules.facts.actions import Action
from rules.facts.readings import Move, Score, Step, Target

_POSITIVE = between(1, 10**9 - 1)


def _for_kind(kind: str) -> Validator:
    return only_if(lambda form: form.kind.data == kind)


def _half_of_score(*conditions: Validator) -> NumberField:
    either = only_if(lambda form: form.attacker_score.raw_data or form.defender_score.raw_data)
    return NumberField(validators=[*conditions, either, REQUIRED, between(0)])


def _score(form: Form) -> Score | None:
    halves = form.attacker_score.data, form.defender_score.data
    return None if None in halves else halves


class ActionForm(Form):
    """A submitted form. Unless it says otherwise, its fields are those of the action `do`."""

    def __init__(self, do: str, submitted: MultiDict[str, str]) -> None:
        # A field that was left blank counts as not sent, so that its value is None.
        trimmed = ((name, text.strip()) for name, text in submitted.items(multi=True))
        super().__init__(MultiDict([(name, text) for name, text in trimmed if text]))
        self.do = do

    def action(self) -> Action:
        return prepare(books(), self.do, **self.details())

    def details(self) -> dict[str, Any]:
        return dict(self.data)

    def picked(self, *names: str) -> dict[str, Any]:
        return {name: self[name].data for name in names}


class PlayerForm(ActionForm):
    player = StringField(validators=[REQUIRED])


class MessageForm(ActionForm):
    message = StringField(validators=[REQUIRED])


class BattleForm(ActionForm):
    battle = StringField(validators=[REQUIRED])


class MoveForm(ActionForm):
    """Asks for a move: a candidate that he tapped, his own words, or his picks from the lists."""

    candidate = JsonField(Move)
    kind = StringField(validators=[only_if(lambda form: not form.candidate.data), REQUIRED])
    words = StringField(validators=[_for_kind("words"), REQUIRED])
    target = JsonField(Target, validators=[_for_kind("attack"), REQUIRED])
    second = JsonField(Target, validators=[_for_kind("attack")])
    relation = StringField()
    remedy = StringField()
    outcome = JsonField(Move, validators=[_for_kind("result"), REQUIRED])
    attacker_score = _half_of_score(_for_kind("result"))
    defender_score = _half_of_score(_for_kind("result"))

    def author(self) -> str:
        raise NotImplementedError

    def validate_words(self, words: Field) -> None:
        if not self.errors:  # The author's field comes earlier, and may be wrong.
            try:
                words.data = read_as(books(), self.author(), words.data, self.data.get("message"))
            except ActionError:
                raise ValidationError("problem.words") from None

    def move(self) -> object:
        if self.candidate.data:
            return self.candidate.data
        match kind := self.kind.data:
            case "nothing":
                return None
            case "words":
                return self.words.data
            case "attack":
                targets = [field.data for field in (self.target, self.second) if field.data]
                return {"kind": kind, "targets": targets, "relation": self.relation.data}
            case "result":
                return self.outcome.data.model_dump() | {"score": _score(self)}
        return {"kind": kind}


class EnterForm(PlayerForm, MoveForm):
    received = TimeField()

    def author(self) -> str:
        return str(self.player.data)

    def details(self) -> dict[str, Any]:
        return self.picked("player", "received", "remedy") | {"move": self.move()}


class SettleForm(MessageForm, MoveForm):
    def validate_message(self, message: Field) -> None:
        if message.data not in books().state().messages:
            raise ValidationError("problem.choice")

    def author(self) -> str:
        return books().state().messages[self.message.data].author

    def details(self) -> dict[str, Any]:
        return self.picked("message", "remedy") | {"move": self.move()}


class ExtendForm(ActionForm):
    until = TimeField(validators=[REQUIRED])


class AnnounceForm(ActionForm):
    step = StringField(validators=[REQUIRED, AnyOf(get_args(Step), "problem.choice")])
    post = NumberField(validators=[OPTIONAL, between(0)])
    deadline = TimeField()
    at = TimeField()
    resources = SelectMultipleField(validate_choice=False)

    def action(self) -> Action:
        neutral = self.resources.data if self.step.data == "open_turn" else ()
        given = self.picked("step", "post", "at", "deadline")
        return actions.announcement_by_hand(books(), neutral=neutral, **given)


class PlanNeutralForm(ActionForm):
    resources = SelectMultipleField(validate_choice=False)


class LastTurnForm(ActionForm):
    turn = NumberField(validators=[REQUIRED, _POSITIVE])


class RedHandForm(ActionForm):
    role = StringField(validators=[REQUIRED])
    player = StringField(validators=[only_if(lambda form: form.role.data == "defends"), REQUIRED])
    target = JsonField(
        Target, validators=[only_if(lambda form: form.role.data != "defends"), REQUIRED]
    )

    def details(self) -> dict[str, Any]:
        defends = self.role.data == "defends"
        return {"attacker": self.player.data} if defends else {"target": self.target.data}


class ResultForm(BattleForm):
    winner = StringField(validators=[REQUIRED])
    remedy = StringField()
    attacker_score = _half_of_score()
    defender_score = _half_of_score()

    def details(self) -> dict[str, Any]:
        return self.picked("battle", "winner", "remedy") | {"score": _score(self)}


class CancelForm(BattleForm):
    fine = SelectMultipleField(validate_choice=False)
    remedy = StringField()


class AdmitForm(PlayerForm):
    faction = StringField()
    account = NumberField(validators=[OPTIONAL, _POSITIVE])

    def action(self) -> Action:
        return actions.admission(books(), **self.data)


class DealForm(ActionForm):
    seed = NumberField(validators=[OPTIONAL, between(0)])

    def action(self) -> Action:
        return actions.dealing(books(), self.seed.data)


class QuitForm(PlayerForm):
    battles = StringField(validators=[REQUIRED])
    resources = StringField(validators=[REQUIRED])


class AliasForm(ActionForm):
    name = StringField(validators=[REQUIRED])
    alias = StringField(validators=[REQUIRED])


class AdjustForm(PlayerForm):
    points = NumberField(validators=[REQUIRED, between(-1000, 1000)])


class GiveForm(ActionForm):
    resource = StringField(validators=[REQUIRED])
    player = StringField()


class TakeForm(ActionForm):
    held = JsonField(Target, validators=[REQUIRED])

    def details(self) -> dict[str, Any]:
        return dict(self.held.data)


class AmendForm(ActionForm):
    pasted = StringField(validators=[REQUIRED])
    format = StringField(validators=[REQUIRED])

    def details(self) -> dict[str, Any]:
        pasted = self.pasted.data.encode()
        if self.format.data == "post":
            return {"amendment": catalog_amendment(books(), pasted)}
        return {"amendment": read_amendment(pasted)}


class UndoForm(ActionForm):
    entry = NumberField(validators=[REQUIRED, _POSITIVE])


FORMS: dict[str, type[ActionForm]] = {
    "call": ActionForm,
    "extend": ExtendForm,
    "announce": AnnounceForm,
    "plan_neutral": PlanNeutralForm,
    "last_turn": LastTurnForm,
    "enter": EnterForm,
    "settle": SettleForm,
    "acknowledge": MessageForm,
    "red_hand": RedHandForm,
    "result": ResultForm,
    "cancel": CancelForm,
    "carry": BattleForm,
    "admit": AdmitForm,
    "deal": DealForm,
    "leave": PlayerForm,
    "quit": QuitForm,
    "alias": AliasForm,
    "adjust": AdjustForm,
    "give": GiveForm,
    "take": TakeForm,
    "amend": AmendForm,
    "undo": UndoForm,
}
