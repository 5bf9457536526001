"""Faults that the master should hear of: once when they begin, and once when they end."""

from collections.abc import Iterable
from datetime import datetime

from pydantic import AwareDatetime

from db.connection import Connection
from db.record import Record
from rules.facts.text import StoredText, to_json

LINK = "link:"
"""Begins the key of an alert that offers to link a stranger's account to a player."""


class Alert(Record):
    id: int
    key: str
    """Names the fault, as `kind` or `kind:what`, so that a fault that lasts stays one alert."""
    text: StoredText
    """What the master is told. It may go in a notification, so it has no secret or target."""
    began: AwareDatetime
    ended: AwareDatetime | None = None
    dismissed: bool = False
    """The master has seen it. While the fault lasts, it is neither shown nor raised again."""

    @property
    def is_fault(self) -> bool:
        """Whether it tells of something wrong that will be over one day, and not of mere news."""
        return not self.key.startswith(("notice:", LINK))


class AlertTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def active(self) -> list[Alert]:
        return [alert for alert in self.lasting() if not alert.dismissed]

    def lasting(self) -> list[Alert]:
        """Returns the alerts that have not ended, including the dismissed ones."""
        return self._select("json_extract(alert, '$.ended') IS NULL")

    def get(self, number: int) -> Alert | None:
        return next(iter(self._select("id = ?", number)), None) if abs(number) < 2**63 else None

    def begin(self, key: str, text: str, at: datetime, about: Iterable[str] = ()) -> bool:
        """Raises an alert, and returns whether it is new. One that is up gets the newer text.

        An alert that lists several faults gives, in `about`, the words of its text that name each.
        The master has dismissed only those that it named then, so a further one brings it back.
        """
        with self._connection.transaction():
            known = next((alert for alert in self.lasting() if alert.key == key), None)
            if known is None:
                ((last,),) = self._connection.run("SELECT coalesce(max(id), 0) FROM alerts")
                self._save(Alert(id=last + 1, key=key, text=text, began=at))
            elif to_json(known.text) != to_json(text):
                dismissed = known.dismissed and all(words in known.text for words in about)
                self._save(known.but(text=text, dismissed=dismissed))
        return known is None

    def report(
        self, key: str, problem: str | None, at: datetime, about: Iterable[str] = ()
    ) -> None:
        """Raises the alert, or with no problem ends it."""
        if problem:
            self.begin(key, problem, at, about)
        else:
            self.end(key, at)

    def end(self, key: str, at: datetime) -> bool:
        """Ends an alert, and returns whether it was up."""
        with self._connection.transaction():
            ending = [alert for alert in self.lasting() if alert.key == key]
            for alert in ending:
                self._save(alert.but(ended=at))
        return bool(ending)

    def dismiss(self, alert: Alert) -> None:
        self._save(alert.but(dismissed=True))

    def _save(self, alert: Alert) -> None:
        row = alert.id, alert.model_dump_json()
        self._connection.run("REPLACE INTO alerts (id, alert) VALUES (?, ?)", row)

    def _select(self, where: str, *parameters: object) -> list[Alert]:
        sql = f"SELECT alert FROM alerts WHERE {where} ORDER BY id"
        return self._connection.load(Alert, sql, parameters)
