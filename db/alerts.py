"""Faults that the master should hear of: once when they begin, and once when they end."""

from collections.abc import Container, Iterable
from datetime import datetime

from pydantic import AwareDatetime

from db.record import RecordTable
from rules.facts.text import StoredText, ValueWithTexts, to_json

NOTICE = "notice:"
"""Begins the key of an alert that tells of something that is already over."""
LINK = "link:"
"""Begins the key of an alert that offers to link a stranger's account to a player."""


class Alert(ValueWithTexts):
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
        return not self.key.startswith((NOTICE, LINK))


class AlertTable(RecordTable[Alert]):
    name, columns, model = "alerts", ("id", "alert"), Alert

    def active(self) -> list[Alert]:
        """Returns the alerts that have neither ended nor been dismissed."""
        return [alert for alert in self.lasting() if not alert.dismissed]

    def lasting(self, prefix: str = "") -> list[Alert]:
        """Returns the alerts that have not ended, dismissed or not, whose keys begin so."""
        found = self._select("json_extract(alert, '$.ended') IS NULL ORDER BY id")
        return [alert for alert in found if alert.key.startswith(prefix)]

    def begin(self, key: str, text: str, at: datetime, about: Iterable[str] = ()) -> bool:
        """Raises an alert, and returns whether it is new. One that is up gets the newer text.

        An alert that lists several faults gives, in `about`, the words of its text that name each.
        The master has dismissed only those that it named then, so a further one brings it back.
        """
        with self._connection.transaction():
            known = self._lasting_one(key)
            if known is None:
                self.save(Alert(id=self._next_id(), key=key, text=text, began=at))
            elif to_json(known.text) != to_json(text):
                dismissed = known.dismissed and all(words in known.text for words in about)
                self.save(known.but(text=text, dismissed=dismissed))
        return known is None

    def end(self, key: str, at: datetime) -> bool:
        """Ends an alert, and returns whether it was up."""
        with self._connection.transaction():
            if known := self._lasting_one(key):
                self.save(known.but(ended=at))
        return known is not None

    def end_all(self, prefix: str, at: datetime, but: Container[str] = ()) -> None:
        """Ends the alerts whose keys begin so, but for those with the given keys."""
        for alert in self.lasting(prefix):
            if alert.key not in but:
                self.end(alert.key, at)

    def dismiss(self, alert: Alert) -> None:
        self.save(alert.but(dismissed=True))

    def _lasting_one(self, key: str) -> Alert | None:
        return next((alert for alert in self.lasting() if alert.key == key), None)
