"""Looks up the program's own texts in the gettext files of `locale/`.

A text is asked for by a key such as "nav.home", which is its `msgctxt`, since many keys are made
from the campaign's values. Its `msgid` is the English. The files are compiled in memory, so there
is no `.mo` file to go stale.

Alerts and errors are the exception: their English stands in the code, as a `Translatable`, and is
the `msgid` in `problems.po`. The English one of those files points at the console where the
code's own words name a command.
"""

from functools import cache
from gettext import GNUTranslations
from importlib.resources import files
from io import BytesIO
from typing import Any, Literal

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from rules.facts.pack import Language

Domain = Literal["console", "page", "phrases", "practice"]


class Translations:
    """The texts of one gettext file. Whatever is untranslated or fuzzy comes out in English."""

    def __init__(self, source: Catalog) -> None:
        self._english = {entry.context: entry.id for entry in source}
        compiled = BytesIO()
        write_mo(compiled, source)
        self._gettext = GNUTranslations(BytesIO(compiled.getvalue()))

    def __call__(self, key: str, /, **values: Any) -> str:
        """Returns the text with its placeholders filled. The value `n` picks a plural form."""
        english = self._english[key]
        if isinstance(english, str):
            return self._gettext.pgettext(key, english).format(**values)
        one, many = english
        return self._gettext.npgettext(key, one, many, abs(values["n"])).format(**values)

    def has(self, key: str) -> bool:
        return key in self._english


def read_gettext_file(domain: Domain, language: Language) -> Catalog:
    """Reads a language's `.po` file, or for English the `.pot` that the others are made from."""
    name = f"{domain}.pot" if language == "en" else f"{language}/LC_MESSAGES/{domain}.po"
    return _read(name)


def _read(name: str) -> Catalog:
    with (files("templates") / "locale" / name).open("rb") as file:
        return read_po(file, abort_invalid=True)


@cache
def translations(domain: Domain, language: Language) -> Translations:
    return Translations(read_gettext_file(domain, language))


@cache
def problem_patterns(language: Language) -> dict[str, str]:
    """Returns the console's wording of alerts and errors, by the pattern that the code has."""
    entries = _read(f"{language}/LC_MESSAGES/problems.po")
    return {str(e.id): str(e.string) for e in entries if e.id and e.string and not e.fuzzy}
