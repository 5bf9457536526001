"""A master who approves everything, and settles whatever is left to him."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from daemon import approval
from daemon.actions import perform, prepare
from daemon.clock import ManualClock
from daemon.demo.show import TURNS, Show, asked_back, staged
from daemon.demo.voices import club
from daemon.desk import Desk
from daemon.overview import overview
from rules.errors import AdjutantasError

# Fixed, so that every run is the same. The clocks go forward during the campaign.
START = datetime(2027, 3, 1, 17, 0, tzinfo=UTC)


@contextmanager
def unattended() -> Iterator[Show]:
    with (
        TemporaryDirectory(prefix="adjutantas-demo-") as folder,
        staged(Path(folder), ManualClock(START), club().players, TURNS) as show,
    ):
        yield show


def play(show: Show) -> None:
    """To the end of the campaign."""
    desk = show.desk
    while desk.state().phase != "finished":
        before = desk.journal()
        attend(desk)
        if not show.step() and desk.journal() is before:
            seen = overview(desk)
            causes = [*(a.text for a in seen.alerts), *(d.problem or "" for d in seen.outgoing)]
            raise AdjutantasError(" ".join(["The demo cannot go on.", *causes, *show.awaited()]))


def attend(desk: Desk) -> None:
    """Replies go first, since a player who is asked may clear a question up himself."""
    seen = overview(desk)
    if seen.replies:
        approval.approve_all(desk, {draft.id: draft.revision for draft in seen.replies})
        return
    for battle in seen.disputes:
        ruling = {"winner": battle.defender, "reason": "Perskaičiavome taškus kartu."}
        perform(desk, prepare(desk, "result", battle=battle.number, **ruling))
    seen = overview(desk)
    asked = asked_back(seen.state)
    for question in seen.questions:
        if seen.announcements or question.source.ref not in asked:
            perform(desk, prepare(desk, "acknowledge", message=question.source.ref))
    for draft in overview(desk).announcements:
        approval.approve(desk, draft.id, draft.revision)
