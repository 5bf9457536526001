"""The journal, newest first: what was seen, how it was read, and what the master did."""

from flask import Blueprint, render_template, request

from daemon.actions import undoable
from daemon.console.context import desk, seen
from rules.journal import Entry
from rules.messages import Message, Read
from rules.timeline import undone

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
    state, entries = seen().state, desk().journal()
    show = request.args.get("show", "")
    show = show if show in _SHOWN else "all"
    newest = min(request.args.get("from", len(entries), type=int), len(entries))
    numbers = [n for n in range(newest, 0, -1) if _is_listed(entries[n - 1], show)]
    return render_template(
        "journal.html",
        state=state,
        show=show,
        filters=list(_SHOWN),
        rows=[(number, entries[number - 1]) for number in numbers[:_PAGE]],
        older=numbers[_PAGE] if len(numbers) > _PAGE else None,
        readings={entry.entry: entry.reading for entry in entries if isinstance(entry, Read)},
        outcomes={outcome.entry: outcome for outcome in state.outcomes},
        undoable=undoable(desk()),
        undone=undone(entries),
    )


def _is_listed(entry: Entry, show: str) -> bool:
    """A post of our own is listed once, as what was sent."""
    return entry.type in _SHOWN[show] and not (isinstance(entry, Message) and entry.ours)
