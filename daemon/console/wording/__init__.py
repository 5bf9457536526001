"""The console's own words. The campaign's facts are worded by `templates.phrases`."""

import tomllib
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from db.alerts import Alert
from rules.facts.pack import Language
from templates.language import Grammar
from templates.phrases import Phrases

_UNITS = {
    "year": timedelta(days=365),
    "month": timedelta(days=30),
    "week": timedelta(weeks=1),
    "day": timedelta(days=1),
    "hour": timedelta(hours=1),
    "minute": timedelta(minutes=1),
    "second": timedelta(seconds=1),
}


@cache
def wording(language: Language) -> dict[str, dict[str, Any]]:
    return tomllib.loads(files(__name__).joinpath(f"{language}.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Words:
    language: Language
    zone: tzinfo

    def __call__(self, key: str, /, **values: Any) -> str:
        """`key` is "table.name". Where that holds plural forms, the value `n` picks one."""
        table, _, name = key.partition(".")
        text = wording(self.language)[table][name]
        if isinstance(text, dict):
            text = text.get(self.grammar.plural_form(values["n"]), text["other"])
        return str(text.format(**values))

    def has(self, key: str) -> bool:
        table, _, name = key.partition(".")
        return name in wording(self.language)[table]

    def alert(self, alert: Alert) -> str:
        """A heading for it. Its own text is always English."""
        return self._for_alert("alert", alert) or self("alert.other")

    def advice(self, alert: Alert) -> str | None:
        """What to do about one of the everyday alerts."""
        return self._for_alert("advice", alert)

    def _for_alert(self, table: str, alert: Alert) -> str | None:
        names = alert.key.replace(":", "_"), alert.key.partition(":")[0]
        return next((self(key) for name in names if self.has(key := f"{table}.{name}")), None)

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.language, self.zone)

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.language)

    def moment(self, at: datetime) -> str:
        return self.grammar.moment(at, self.zone)

    def relative(self, at: datetime, now: datetime) -> str:
        if abs(at - now) < timedelta(minutes=1):
            return self("common.just_now")
        counts = ((unit, abs(at - now) / length) for unit, length in _UNITS.items())
        unit, count = next((unit, count) for unit, count in counts if count >= 1.5)
        return self(f"{'future' if at >= now else 'past'}.{unit}", n=round(count))
