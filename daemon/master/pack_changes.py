"""Makes the actions that add or change the pack's resources, scenarios and objectives (A5).

What `changes` does not name stays as it is.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from daemon.books.campaign import Books
from daemon.master.actions import ActionError, prepare
from parsers.catalog import read_catalog
from parsers.spelling import plain, spell
from rules.facts.actions import Action
from rules.facts.pack import Amendment, Named, Pack, Resource, Scenario
from rules.facts.text import Translatable

_Item = TypeVar("_Item", bound=Resource | Scenario)


def called(name: str, items: Iterable[_Item]) -> _Item | None:
    """Returns the one that has this name, or failing that this alias, however it is spelt."""
    found = [item for item in items if plain(name) in map(plain, (item.name, *item.aliases))]
    exact = [item for item in found if item.name == name]
    named = [item for item in found if plain(item.name) == plain(name)]
    return next(iter(exact or named or found), None)


def playable(pack: Pack) -> list[Named]:
    """Returns all that a resource may name as its scenario, variants included."""
    return [
        Named(name=name, aliases=scenario.aliases if name == scenario.name else ())
        for scenario in pack.scenarios
        for name in (scenario.name, *scenario.variants)
    ]


def change_resource(books: Books, name: str, changes: dict[str, Any]) -> Action:
    pack = books.state().pack
    old = called(name, pack.resources)
    if old is None and not {"points", "scenario"} <= changes.keys():
        raise ActionError(
            Translatable(
                "There is no resource {name}. A new one needs points and a scenario.",
                name=repr(name),
            )
        )
    new = _changed(old.model_dump() if old else {"name": name}, changes)
    if pack.scenarios and (old is None or new["scenario"] != old.scenario):
        new["scenario"] = spell(new["scenario"], playable(pack), "scenario")
    return prepare(books, "amend", amendment={"resources": [new]})


def change_scenario(books: Books, name: str, changes: dict[str, Any]) -> Action:
    old = called(name, books.state().pack.scenarios)
    new = _changed(old.model_dump() if old else {"name": name}, changes)
    return prepare(books, "amend", amendment={"scenarios": [new]})


def change_objective(
    books: Books, scenario: str, side: str, name: str, changes: dict[str, Any] | None
) -> Action:
    """Adds or changes the objective that this side has under this name. None removes it."""
    found = called(scenario, books.state().pack.scenarios)
    if found is None:
        raise ActionError(Translatable("There is no scenario {scenario}.", scenario=repr(scenario)))
    objectives = [objective.model_dump() for objective in found.objectives]
    known = [(objective["side"], plain(objective["name"])) for objective in objectives]
    if (side, plain(name)) in known:
        at = known.index((side, plain(name)))
        objectives[at : at + 1] = [] if changes is None else [_changed(objectives[at], changes)]
    elif changes and "points" in changes:
        objectives.append(_changed({"side": side, "name": name}, changes))
    else:
        raise ActionError(
            Translatable(
                "{name} has no objective {objective} for {side}. A new one needs points.",
                name=found.name,
                objective=repr(name),
                side=side,
            )
        )
    return change_scenario(books, found.name, {"objectives": objectives})


def catalog_amendment(books: Books, data: bytes) -> Amendment:
    """What the list in his rules post would change. A resource that it lacks stays in the pack."""
    pack = books.state().pack
    changed = []
    for read in read_catalog(data, pack):
        known = pack.catalogue.get(read.name)
        kept = {"aliases": known.aliases, "note": known.note} if known else {}
        if (resource := read.but(**kept)) != known:
            changed.append(resource)
    return Amendment(resources=tuple(changed))


def _changed(old: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Returns a table with these changes, also inside its own tables. None or "" unsets a key."""
    new = old | {
        key: _changed(old.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in changes.items()
    }
    return {key: value for key, value in new.items() if value not in (None, "")}
