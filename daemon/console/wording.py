"""Words the console's pages in the language of whoever is looking."""

from datetime import datetime, timedelta, tzinfo
from typing import Any

from rules.facts.pack import Language
from templates.consequences import Sentences
from templates.language import Formats
from templates.phrases import Phrases
from templates.translations import translations


class Words:
    """The `t` of every page: `t("nav.home")` is a text from the "console" gettext files."""

    def __init__(self, language: Language, zone: tzinfo) -> None:
        self.language, self._zone = language, zone
        self.phrases, self.formats = Phrases(language, zone), Formats(language)
        self.sentences = Sentences(language, zone)
        self._texts = translations("console", language)

    def __call__(self, key: str, /, **values: Any) -> str:
        return self._texts(key, **values)

    def has(self, key: str) -> bool:
        return self._texts.has(key)

    def moment(self, at: datetime) -> str:
        return self.formats.moment(at, self._zone)

    def relative(self, at: datetime, now: datetime) -> str:
        if abs(at - now) < timedelta(minutes=1):
            return self("common.just_now")
        return self.formats.relative(at - now)
