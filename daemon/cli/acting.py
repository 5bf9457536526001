"""How every action of the master runs on the command line: preview, confirm, record."""

import shlex

import click

from daemon.books.campaign import Books
from daemon.cli.live import phrases
from daemon.cli.output import say
from daemon.master.actions import lacks_reason, perform, preview
from daemon.master.cautions import cautions
from daemon.master.corrections import alias_to_keep
from rules.diff import Change
from rules.facts.actions import Action
from rules.state.outcomes import Cause
from templates.consequences import Sentences


def carry_out(books: Books, action: Action, only_preview: bool, yes: bool) -> None:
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
        if lacks_reason(action):
            action = action.but(reason=click.prompt("Reason"))
        click.confirm("Do it?", abort=True)
    entry = perform(books, action, shown.changes)
    say(f"Done. To take it back: adjutantas undo {entry}")
    if alias := alias_to_keep(books, action):
        say(f"To have that word understood next time: adjutantas alias {shlex.join(alias)}")


def _show_changes(books: Books, changes: list[Change]) -> None:
    sentences = Sentences("en", books.config.zone)
    for sentence in sentences.of(change for change in changes if not change.at_close):
        say(f"  {sentence}")
    if later := sentences.of(change for change in changes if change.at_close):
        say("If the phase closed now:")
        for sentence in later:
            say(f"  {sentence}")
    if not changes:
        say("  No score, hand or battle changes.")
