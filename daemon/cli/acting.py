"""How every action of the master runs on the command line: preview, confirm, record."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from daemon.cli.live import check_clock, phrases, with_books
from daemon.cli.output import say

if TYPE_CHECKING:
    from daemon.books.campaign import Books
    from rules.diff import Change
    from rules.facts.actions import Action

yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask.")
remedy_option = click.option(
    "--remedy",
    type=click.Choice(["copy", "move", "none"], case_sensitive=False),
    help="If the resource has been fought over since: the rightful holder gets a new copy, "
    "gets it from whoever has it now, or gets nothing.",
)


def action_command(make: Callable[..., Action]) -> Callable[..., None]:
    """Makes a command's body from `make`, which builds an action from the books and arguments."""

    @click.option("--reason", default="", help="Why. It stays in the journal.")
    @click.option("--overrule", is_flag=True, help="Do it even though the rules forbid it.")
    @click.option("--preview", is_flag=True, help="Only show what it would change.")
    @yes_option
    @with_books
    @wraps(make)
    def run(
        books: Books, reason: str, overrule: bool, preview: bool, yes: bool, **rest: Any
    ) -> None:
        check_clock(books)
        action = make(books, **rest).model_copy(update={"reason": reason, "overrule": overrule})
        _carry_out(books, action, preview, yes)

    return run


def _carry_out(books: Books, action: Action, only_preview: bool, yes: bool) -> None:
    from daemon.master.actions import needs_reason, perform, preview
    from daemon.master.cautions import cautions
    from rules.state.outcomes import Cause

    words, shown = phrases(books), preview(books, action)
    say(words.action(action))
    for caution in cautions(books, shown, words):
        say(caution)
    if refusal := shown.refusal:
        advice = ". To insist, add --overrule and --reason." if refusal.can_overrule else ""
        if refusal.cause is Cause.NEEDS_REMEDY:
            advice = ". Add --remedy."
        raise click.ClickException(f"Refused: {words.refusal(refusal)}{advice}")
    _show_changes(books, shown.changes)
    if only_preview:
        return
    if not yes:
        if needs_reason(action) and not action.reason:
            action = action.model_copy(update={"reason": click.prompt("Reason")})
        click.confirm("Do it?", abort=True)
    entry = perform(books, action, shown.changes)
    say(f"Done. To take it back: adjutantas undo {entry}")
    _offer_alias(books, action)


def _show_changes(books: Books, changes: list[Change]) -> None:
    from templates.consequences import Sentences

    sentences = Sentences("en", books.config.zone)
    for sentence in sentences.of(change for change in changes if not change.at_close):
        say(f"  {sentence}")
    if later := sentences.of(change for change in changes if change.at_close):
        say("If the phase closed now:")
        for sentence in later:
            say(f"  {sentence}")
    if not changes:
        say("  No score, hand or battle changes.")


def _offer_alias(books: Books, action: Action) -> None:
    import shlex

    from daemon.master.actions import alias_to_keep

    if action.do == "settle" and (found := alias_to_keep(books, action)):
        say(f"To have that word understood next time: adjutantas alias {shlex.join(found)}")
