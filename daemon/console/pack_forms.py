"""The forms that add or change a resource or a scenario. `pages/pack_forms.html` draws them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, get_args

from wtforms import BooleanField, Field, FieldList, Form, FormField, StringField
from wtforms.validators import AnyOf, Length, ValidationError

from daemon.console.context import books
from daemon.console.fields import OPTIONAL, REQUIRED, NumberField, between, only_if
from daemon.console.forms import ActionForm
from daemon.master import pack_changes
from rules.facts.actions import Action
from rules.facts.pack import Ability, Effects, Pack, Resource, Scenario

_SHORT = Length(max=100, message="problem.long")
_SMALL, _COUNT = between(-9999, 9999), between(1, 9999)
_IF_NAMED = only_if(lambda form: form.title.data)


class _NamesField(Field):
    """Names, one on each line."""

    def process_formdata(self, values: list[str]) -> None:
        self.data = [line.strip() for text in values for line in text.splitlines() if line.strip()]
        if any(len(name) > _SHORT.max for name in self.data):
            raise ValueError("problem.long")


class _FractionField(Field):
    """A number that may have a fraction, after a point or a comma."""

    def process_formdata(self, values: list[str]) -> None:
        if values:
            if not re.fullmatch("[-+]?[0-9]{1,4}([.,][0-9]{1,2})?", values[0]):
                raise ValueError("problem.fraction")
            number = float(values[0].replace(",", "."))
            self.data = int(number) if number.is_integer() else number


class _Described(Form):
    """The fields that a resource, a scenario and an objective all have."""

    title = StringField(validators=[_SHORT])
    note_lt = StringField()
    note_en = StringField()

    def note(self) -> dict[str, str]:
        notes = {"lt": self.note_lt.data, "en": self.note_en.data}
        return {
            language: text.replace("\r\n", "\n") if text else "" for language, text in notes.items()
        }


class _PackForm(ActionForm, _Described):
    """Changes what `changing` names, or without that adds something under a name that is free."""

    changing = StringField()
    aliases = _NamesField()

    def validate_title(self, field: Field) -> None:
        if not field.data:
            raise ValidationError("problem.missing")
        same = pack_changes.called(field.data, _listed(self.do, books().state().pack))
        if same and same.name != self.changing.data:
            raise ValidationError("problem.name_taken")


class ResourceForm(_PackForm):
    points = NumberField(validators=[REQUIRED, _SMALL])
    scenario = StringField(validators=[REQUIRED, _SHORT])
    army_points = NumberField(validators=[OPTIONAL, _SMALL])
    swc = _FractionField()
    wip = NumberField(validators=[OPTIONAL, _SMALL])
    mercenaries = StringField(validators=[_SHORT])
    mercenary_discount_percent = NumberField(validators=[OPTIONAL, between(0, 100)])
    ability = StringField(validators=[OPTIONAL, AnyOf(get_args(Ability), "problem.choice")])

    def action(self) -> Action:
        changes = self.picked("points", "scenario", "aliases")
        changes |= {"effects": self.picked(*Effects.model_fields), "note": self.note()}
        return pack_changes.change_resource(books(), self.title.data, changes)


class _ObjectiveForm(_Described):
    side = StringField(
        validators=[_IF_NAMED, AnyOf(("both", "attacker", "defender"), "problem.choice")]
    )
    points = NumberField(validators=[_IF_NAMED, REQUIRED, _COUNT])
    per_item = BooleanField()
    max_items = NumberField(validators=[_IF_NAMED, OPTIONAL, _COUNT])

    def objective(self) -> dict[str, Any]:
        note = {language: text for language, text in self.note().items() if text}
        stated = {name: self[name].data for name in ("side", "points", "per_item", "max_items")}
        return stated | {"name": self.title.data, "note": note}


class ScenarioForm(_PackForm):
    rounds = NumberField(validators=[OPTIONAL, _COUNT])
    variants = _NamesField()
    objectives = FieldList(FormField(_ObjectiveForm), max_entries=200)

    def action(self) -> Action:
        objectives = [row.form.objective() for row in self.objectives if row.form.title.data]
        changes = self.picked("rounds", "variants", "aliases")
        changes |= {"objectives": objectives, "note": self.note()}
        return pack_changes.change_scenario(books(), self.title.data, changes)


PACK_FORMS: dict[str, type[ActionForm]] = {"resource": ResourceForm, "scenario": ScenarioForm}


def as_it_stands(form: str, pack: Pack, name: str) -> dict[str, str]:
    """Returns the fields of the resource or scenario that he is about to change."""
    found = [item for item in _listed(form, pack) if item.name == name]
    return dict(_fields(found[0].model_dump())) if found else {}


def _listed(form: str, pack: Pack) -> Iterable[Any]:
    lists: dict[str, Iterable[Resource | Scenario]] = {
        "resource": pack.resources,
        "scenario": pack.scenarios,
    }
    return lists.get(form, ())


def _fields(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if key == "objectives":
            for row, objective in enumerate(value):
                yield from _fields(objective, f"objectives-{row}-")
        elif key == "effects":
            yield from _fields({effect: size for effect, size in value.items() if size})
        elif key == "note":
            yield from _fields(value, f"{prefix}note_")
        elif value is not None and value is not False:
            text = "\n".join(value) if isinstance(value, tuple) else str(value)
            yield prefix + ("title" if key == "name" else key), text
