"""Looking at the campaign: what waits, the turn, the scores and where they came from."""

from __future__ import annotations

from collections.abc import Iterator
from shlex import quote
from textwrap import shorten
from typing import TYPE_CHECKING

import click

from daemon.cli.declaring import books_command, json_option
from daemon.cli.letters import headline
from daemon.cli.live import phrases, player_named
from daemon.cli.output import say, say_json, table

if TYPE_CHECKING:
    from daemon.books.campaign import Books
    from daemon.cycle.known.unknown_accounts import LinkOffer
    from daemon.master.overview import Hold, Overview
    from rules.facts.journal import Entry
    from templates.phrases import Phrases

sealed_option = click.option("--sealed", is_flag=True, help="Show sealed targets too.")


@books_command("adjutantas status")
@json_option
def status(books: Books, as_json: bool) -> None:
    """Show the phase, and what is waiting for you.

    With --json it prints the whole state, as `replay` does.
    """
    from daemon.master.overview import overview
    from rules.as_json import report

    view, words = overview(books), phrases(books)
    state = view.state
    if as_json:
        say_json(report(state))
        return
    deadline = f", until {words.time(state.deadline)}" if state.deadline else ""
    say(f"{state.pack.name}. {words.phase(state.turn, state.phase)}{deadline}.")
    read = f"last read {words.time(view.last_read)}" if view.last_read else "not been read yet"
    stale = "" if view.polling or view.hold else " There may be news: is `adjutantas run` running?"
    say(f"The forum {'was' if view.last_read else 'has'} {read}.{stale}")
    for line in _held(view.hold, words) if view.hold else ():
        say(line)
    for alert in view.put_away:
        say(f"Put away, but not over: {words.alert(alert.key)}.")
    if view.owing:
        say(f"Yet to act: {', '.join(view.owing)}")
    if view.outgoing:
        say(f"Approved, and not out yet: {', '.join(str(d.id) for d in view.outgoing)}")
    if view.paused_until:
        say(f"Sending pauses for flood control until {words.time(view.paused_until)}.")
    if view.anything_waits:
        say("\nWaiting for you:")
    elif not (view.hold or view.put_away):
        say("\nNothing is waiting for you.")
    for what, command in _waiting(view, words):
        say(f"- {what}  [adjutantas {command}]")


def _held(hold: Hold, words: Phrases) -> Iterator[str]:
    yield "The forum is not being read in full, so there may be moves that have not been seen."
    for what, when in (("Private messages", hold.mail_read), ("The threads", hold.threads_read)):
        if when:
            yield f"{what} were last read {words.time(when)}."
    yield "Meanwhile nothing is sent, and no reminder or phase announcement is drafted."
    if hold.until:
        yield f"By itself Adjutantas logs in again after {words.time(hold.until)}."
    if hold.no_login:
        yield "To go on now: adjutantas log-in"


def _waiting(view: Overview, words: Phrases) -> Iterator[tuple[str, str]]:
    for alert in view.alerts:
        yield alert.text, f"clear-alert {alert.id}"
        if offer := view.links.get(alert.key):
            yield from _link_offer(offer)
    for draft in view.unsure:
        doubt = draft.problem or "The forum cannot tell."
        yield f"Did draft {draft.id} go out? {doubt}", f"sent {draft.id}"
    for question in view.questions:
        yield (
            f"{question.source.ref} from {question.author}: {words.question(question)}",
            "questions",
        )
    for letter in view.letters:
        yield headline(letter, words), "letters"
    for battle in view.disputes:
        yield words.battle(battle), f"rule {battle.number} WINNER"
    if view.deal_due:
        yield "Registration is over, and the resources are not dealt.", "deal"
    for draft in view.announcements:
        yield words.say("kind", draft.kind), f"approve {draft.id}"
    if view.replies:
        yield f"Replies to players: {len(view.replies)}", "approve --replies"


def _link_offer(offer: LinkOffer) -> Iterator[tuple[str, str]]:
    for post in (message for message in offer.messages if message.type == "post"):
        yield f"{post.ref} says: {shorten(post.text, 200)}", "journal"
    if offer.unopened:
        yield "His private messages are unopened. See their subjects.", "mail"
    if offer.account:
        for player in offer.players:
            yield f"If he is {player}", f"admit {quote(player)} --account {offer.account}"
    else:
        yield "If he may be, have one read.", f"mail --pull {offer.unopened[-1][0].id}"


@books_command("adjutantas standings --csv > standings.csv")
@click.option("--csv", "as_csv", is_flag=True, help="For a spreadsheet.")
def standings(books: Books, as_csv: bool) -> None:
    """Show the scores as they stand now, with their parts."""
    from rules.state import score
    from templates.spreadsheet import standings_csv

    state = books.state()
    if as_csv:
        click.echo(standings_csv(state, books.config.campaign.language), nl=False)
        return
    rows = [
        (
            row.place,
            row.player,
            row.kpt,
            row.resource_points,
            row.victory_points,
            row.fines + row.adjustments,
            ", ".join(row.resources),
        )
        for row in score.standings(state)
    ]
    say(table([("#", "Player", "KPT", "Resources", "Victories", "Other", "Holds"), *rows]))


@books_command("adjutantas turn --sealed")
@sealed_option
def turn(books: Books, sealed: bool) -> None:
    """Show this turn's declarations and battles."""
    from rules.moves.sealed_round import queue
    from rules.moves.targets import free_targets

    state, words = books.state(), phrases(books)
    say(words.phase(state.turn, state.phase))
    for claim in queue(state):
        target = words.target(claim.target) if sealed else "(sealed)"
        say(f"{words.source(claim.since)}  {claim.player}  {target}")
    for battle in state.current:
        say(words.battle(battle))
        for side, report in battle.reports.items() if battle.status == "disputed" else ():
            say(f"    {side} names {report.winner} ({words.source(report.source)})")
        for side, objection in battle.objections.items() if battle.status == "disputed" else ():
            say(f"    {side} disputes it ({words.source(objection.source)})")
    for miss in state.misses_in(state.turn):
        say(f"Missed: {miss.player} → {words.miss(miss)}")
    if state.phase == "open":
        free = dict.fromkeys(t.player or words.target(t) for t in free_targets(state))
        say(f"Free targets: {', '.join(free)}")


@books_command("adjutantas explain Starfish")
@click.argument("player")
def explain(books: Books, player: str) -> None:
    """Trace a player's points, and his attacks that were outrun."""
    from rules.state import score

    state, words, name = books.state(), phrases(books), player_named(books, player)
    points = score.explain(state, name)
    say(f"{name}: {sum(point.points for point in points)} KPT")
    say(table((f"  {p.points:+}", words.point(p), words.source(p.source)) for p in points))
    for miss in state.misses:
        if miss.player == name:
            say(f"Turn {miss.turn}, no battle for {words.miss(miss)}")


@books_command("adjutantas journal --last 100")
@click.option("--last", default=30, type=click.IntRange(min=1), help="How many entries.")
@sealed_option
def journal(books: Books, last: int, sealed: bool) -> None:
    """List the latest messages and actions, and what came of them."""
    from rules.facts.timeline import undone

    state, words, entries = books.state(), phrases(books), books.journal()
    outcomes, struck = {o.entry: o for o in state.outcomes}, undone(entries)
    rows = []
    for number, entry in enumerate(entries, 1):
        if entry.type == "setup" or entry.type == "reading":
            continue
        what, outcome = _entry(entry, words), outcomes.get(number)
        if outcome and outcome.reading:
            hidden = not sealed and (outcome.turn, outcome.phase) == (state.turn, "sealed")
            move = f"{words.reading(outcome.reading)}: {words.verdict(outcome.verdict)}"
            what = f"{outcome.source.ref} {outcome.author}: {'(sealed)' if hidden else move}"
        note = f"undone by {struck[number]}" if number in struck else getattr(entry, "reason", "")
        rows.append((number, words.time(entry.at), what + (f" [{note}]" if note else "")))
    say(table(rows[-last:]) or "Nothing has happened yet.")


def _entry(entry: Entry, words: Phrases) -> str:
    """Describes a journal entry in one line. It names no target, since that may be sealed."""
    if entry.type == "master":
        holds_a_move = entry.do in ("declare", "enter") or getattr(entry, "move", None)
        return "A move on your word" if holds_a_move else words.action(entry)
    if entry.type == "sent":
        return f"Sent to {entry.to}" if entry.to else "Posted a draft"
    verb = {"edit": "was edited", "delete": "was deleted"}.get(entry.type)
    return f"{getattr(entry, 'ref', '')} {verb or getattr(entry, 'author', '')}"
