"""Turns what is due into a text for the forum."""

import re
import traceback
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from datetime import tzinfo
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from jinja2 import (
    Environment,
    FunctionLoader,
    StrictUndefined,
    TemplateError,
    TemplateNotFound,
    TemplateSyntaxError,
)
from jinja2.sandbox import ImmutableSandboxedEnvironment

from rules.due.occasions import Due
from rules.facts.pack import Language
from rules.facts.text import Translatable
from rules.state.campaign import Campaign
from templates import announcements, replies
from templates.escape import address, escape, one_line, unescape
from templates.language import Formats
from templates.shapes import Data, Shapes

MAX_SUBJECT = 32
_PARTS = "parts.txt"
_VARIABLES: dict[str, Callable[[Shapes, Due], Data]] = dict(
    (*announcements.VARIABLES.items(), *replies.VARIABLES.items())
)
_NAMES = sorted((_PARTS, *(f"{kind}.txt" for kind in _VARIABLES)))


@dataclass(frozen=True)
class Text:
    """A post or a private message, ready for the forum."""

    subject: str
    """The subject line, which only a private message shows."""
    body: str


@dataclass(frozen=True)
class Links:
    """The addresses that a text may point players to."""

    rules: str | None = None
    discussion: str | None = None
    results: str | None = None
    standings: str | None = None


def builtin_templates(language: Language) -> dict[str, str]:
    """Returns the source of each built-in template, by its file name."""
    return {name: (files("templates") / language / name).read_text("utf-8") for name in _NAMES}


class Writer:
    """Renders texts from the master's templates, or built-in ones where he has none to use."""

    def __init__(
        self,
        language: Language,
        zone: tzinfo,
        links: Links,
        overrides: Mapping[str, str] | None = None,
    ) -> None:
        self.problems: list[str] = []
        """What is wrong with the overrides, each said once. Writing may add to it."""
        self._formats, self._zone, self._links = Formats(language), zone, links
        self._builtin = self._own = _builtin_environment(language)
        sources = {name: text.removeprefix("\ufeff") for name, text in (overrides or {}).items()}
        self._overrides = {n: text for n, text in sorted(sources.items()) if self._loads(n, text)}
        if self._overrides:
            self._own = _environment(language, self._overrides)

    def write(self, due: Due, state: Campaign) -> Text:
        """Writes the text that is due. For a phase announcement, `state` is the one after it."""
        name, variables = f"{due.kind}.txt", escape(self.variables(due, state))
        if name in self._overrides or _PARTS in self._overrides:
            try:
                return _render(self._own, name, variables)
            except Exception as error:  # A template can raise whatever Python can.
                self._report(self._locate(error, name), error)
        return _render(self._builtin, name, variables)

    def variables(self, due: Due, state: Campaign) -> Data:
        deadline = state.deadline and self._formats.deadline(state.deadline, self._zone)
        return {
            "campaign": state.pack.name,
            "red_hand": state.red_hand,
            "victory_kpt": state.pack.victory_points,
            "turn": state.turn,
            "last_turn": state.last_turn,
            "phase": state.phase,
            "deadline": deadline,
            "links": {name: address(url) for name, url in asdict(self._links).items()},
        } | _VARIABLES[due.kind](Shapes(state, self._formats, self._zone), due)

    def _loads(self, name: str, source: str) -> bool:
        if name not in _NAMES:
            close = get_close_matches(name.lower(), _NAMES, 1, 0.7)
            hint = Translatable(" Is it {name}?", name=close[0]) if close else ""
            self.problems.append(
                Translatable(
                    "{name}: no template has this name, so it is not used.{hint}",
                    name=name,
                    hint=hint,
                )
            )
            return False
        try:
            self._builtin.compile(source, name, name)
        except (TemplateSyntaxError, SyntaxError, RecursionError) as error:
            line = error.lineno if isinstance(error, TemplateSyntaxError) else 1
            self._report(Translatable("{name}, line {line}", name=name, line=line), error)
            return False
        return True

    def _locate(self, error: Exception, name: str) -> str:
        """Names the last line of the master's templates that ran, from Jinja's traceback."""
        frames = traceback.extract_tb(error.__traceback__)
        for frame in reversed(frames):
            if frame.filename in self._overrides:
                return Translatable("{name}, line {line}", name=frame.filename, line=frame.lineno)
        return (
            Translatable("{name}, line {line}", name=name, line=1)
            if name in self._overrides
            else Translatable("{parts}, as used by {name}", parts=_PARTS, name=name)
        )

    def _report(self, where: str, error: Exception) -> None:
        cause = str(error) or type(error).__name__
        if not isinstance(cause, Translatable):
            cause = cause.rstrip(".")
        if isinstance(error, TemplateNotFound):
            cause = Translatable("there is no template {cause}", cause=cause)
        problem = Translatable(
            "{where}: {cause}. The built-in text is used instead.", where=where, cause=cause
        )
        if problem not in self.problems:
            self.problems.append(problem)


@cache
def _builtin_environment(language: Language) -> Environment:
    return _environment(language, {})


def _environment(language: Language, overrides: Mapping[str, str]) -> Environment:
    sources = {
        n: (text, f"{language}/{n}", None) for n, text in builtin_templates(language).items()
    }
    sources |= {name: (text, name, None) for name, text in overrides.items()}
    environment = ImmutableSandboxedEnvironment(
        loader=FunctionLoader(sources.get),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(Formats(language).filters)
    # An approval is of one exact text, so a text that differed each time could never be sent.
    del environment.filters["random"], environment.globals["lipsum"]
    return environment


def _render(environment: Environment, name: str, variables: Data) -> Text:
    try:
        module = environment.get_template(name).make_module(variables)
    except Exception:
        # Unlike `render`, `make_module` leaves the compiled code's line numbers in the traceback.
        environment.handle_exception()
    lines = "\n".join(line.strip() for line in str(module).split("\n"))
    body = re.sub(r"\n{3,}", "\n\n", lines).strip()
    if not body:
        raise TemplateError(Translatable("the text came out empty"))
    # The forum silently drops a message that has no subject.
    subject = one_line(str(getattr(module, "subject", ""))) or variables["campaign"]
    return Text(unescape(subject)[:MAX_SUBJECT].rstrip(), body)
