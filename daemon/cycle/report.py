"""What a cycle or a sweep has done, gathered as it goes."""

from dataclasses import dataclass

from db.drafts import Draft


@dataclass
class CycleReport:
    recorded: int = 0
    """How many messages, edits and deletions were new, without our own."""
    sent: tuple[Draft, ...] = ()
    """The drafts that went out, by the daemon or by the master's own hand, earliest first."""
    problems: tuple[str, ...] = ()
    """Why the forum could not be read in full at the last try."""

    def add_sent(self, *drafts: Draft) -> None:
        self.sent = tuple(sorted((*self.sent, *drafts), key=lambda d: d.tried_at or d.created))
