"""The journal, newest first: what was seen, how it was read, and what the master did."""

from itertools import islice

from flask import Blueprint, request

from daemon.console.context import books, seen, show
from daemon.master.guards import undoable
from rules.facts.journal import Entry
from rules.facts.messages import Edit, Message, ReadingEntry
from rules.facts.timeline import undone

routes = Blueprint("journal", __name__)

_PAGE = 40
_SHOWN = {
    "all": ("setup", "pm", "post", "edit", "delete", "sent", "master"),
    "messages": ("pm", "post", "edit", "delete"),
    "decisions": ("master",),
    "sent": ("sent",),
}


@routes.get("/journal")
def journal() -> str:
    state, entries = seen().state, books().journal()
    chosen = request.args.get("show", "")
    chosen = chosen if chosen in _SHOWN else "all"
    newest = min(request.args.get("from", len(entries), type=int), len(entries))
    listed = (
        (number, entry)
        for number in range(newest, 0, -1)
        if (entry := entries[number - 1]).type in _SHOWN[chosen] and _is_listed(entry)
    )
    rows, older = dict(islice(listed, _PAGE)), next(listed, None)
    return show(
        "journal.html",
        show=chosen,
        filters=list(_SHOWN),
        rows=rows.items(),
        older=older and older[0],
        readings={
            entry.entry: entry.reading for entry in entries if isinstance(entry, ReadingEntry)
        },
        outcomes={outcome.entry: outcome for outcome in state.outcomes},
        undoable=undoable(books()),
        undone=undone(entries),
    )


def _is_listed(entry: Entry) -> bool:
    """Whether an entry gets a row. Our own words do not, as they are listed as what was sent."""
    return not (isinstance(entry, Message | Edit) and entry.ours)
