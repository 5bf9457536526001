"""A master who approves everything, and settles whatever is left to him."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from daemon.books.campaign import Books
from daemon.demo.players import asked_back
from daemon.demo.show import TURNS, Show, staged
from daemon.demo.voices import club
from daemon.drafts import approval
from daemon.master.actions import perform, prepare
from daemon.master.overview import overview
from daemon.system.clock import ManualClock
from rules.facts.errors import AdjutantasError
from rules.facts.pack import Language

# Fixed, so that every run is the same. The clocks go forward during the campaign.
START = datetime(2027, 3, 1, 17, 0, tzinfo=UTC)


@contextmanager
def unattended(language: Language = "lt") -> Iterator[Show]:
    """Sets up a campaign with no console, on a clock that moves only when told to."""
    with (
        TemporaryDirectory(prefix="adjutantas-demo-") as folder,
        staged(Path(folder), ManualClock(START), club(language).players, TURNS, language) as show,
    ):
        yield show


def advance(show: Show) -> None:
    """Deals with what waits for the master, and lets the campaign take one step."""
    books = show.books
    before = len(books.journal())
    attend(books)
    if not show.step() and len(books.journal()) == before:
        seen = overview(books)
        causes = [*(a.text for a in seen.alerts), *(d.problem or "" for d in seen.outgoing)]
        raise AdjutantasError(" ".join(["The demo cannot go on.", *causes, *show.awaited()]))


def attend(books: Books) -> None:
    """Does the master's waiting work. Replies go first, as a player may clear a question up."""
    seen = overview(books)
    if seen.replies:
        approval.approve_all(books, {draft.id: draft.revision for draft in seen.replies})
        return
    for battle in seen.disputes:
        ruling = {"winner": battle.defender, "reason": club(books.config.campaign.language).ruling}
        perform(books, prepare(books, "result", battle=battle.number, **ruling))
    seen = overview(books)
    asked = asked_back(seen.state)
    for question in seen.questions:
        if seen.announcements or question.source.ref not in asked:
            perform(books, prepare(books, "acknowledge", message=question.source.ref))
    for draft in overview(books).announcements:
        approval.approve(books, draft.id, draft.revision)
