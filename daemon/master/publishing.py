"""The public page, made from what the club has been told and nothing else."""

from pathlib import Path

from daemon.books.campaign import Books
from daemon.books.ingest import ingest
from rules.due.notices import correction_key, told_entries
from rules.facts.actions import Settle
from rules.facts.timeline import Event
from rules.state.campaign import Campaign
from templates.public import public_page
from templates.spreadsheet import standings_csv


def announced_state(books: Books) -> Campaign:
    """The state as of the last announcement, with what other posts have told since."""
    with books.store.transaction():
        present, journal = books.state(), books.journal()
    corrected = {c.source.ref for c in present.corrections if correction_key(c) in present.told}
    told = told_entries(present)

    def is_announced(event: Event) -> bool:
        fact = event.fact
        ref = fact.message if isinstance(fact, Settle) else getattr(fact, "ref", None)
        if ref in corrected or event.entry in told:
            return True
        return event.published or event.entry == present.since.entry

    return ingest(journal, books.reader, only=is_announced).state


def publish(books: Books, folder: Path) -> list[Path]:
    state, language = announced_state(books), books.config.campaign.language
    files = {
        folder / "index.html": public_page(state, language, books.config.zone).encode(),
        folder / "standings.csv": standings_csv(state, language),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for path, data in files.items():
        path.write_bytes(data)
    return list(files)
