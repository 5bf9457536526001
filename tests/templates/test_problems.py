"""Every alert and error that the console can show has its Lithuanian."""

import ast
import re
from datetime import UTC
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

from rules.facts.text import Translatable
from templates.phrases import Phrases
from templates.translations import problem_patterns

ROOT = Path(__file__).parents[2]
SHOWN = (
    "daemon/books/*.py",
    "daemon/cycle/**/*.py",
    "daemon/drafts/*.py",
    "daemon/forum/**/*.py",
    "daemon/master/*.py",
    "daemon/running/*.py",
    "db/*.py",
    "parsers/catalog/*.py",
    "parsers/documents.py",
    "parsers/pages/**/*.py",
    "parsers/spelling.py",
    "rules/facts/pack.py",
    "rules/facts/source.py",
    "rules/master/*.py",
    "templates/writer.py",
)
ONLY_FOR_COMMANDS = (
    "daemon/forum/common/explorer.py",
    "daemon/forum/settings.py",
    "daemon/master/offline.py",
    "daemon/master/starting.py",
    "daemon/running/archive.py",
    "db/export.py",
)
WORDS = re.compile(r"[A-Za-z]{2}[,.:]? [a-z]{2}")
NOT_FOR_PEOPLE = re.compile(
    r"ORDER BY|SELECT|GLOB|INTO|FROM|CREATE|PRAGMA|json_|^Could not de|; automated\)$"
)
BEYOND_THE_CONSOLE = {"doctor", "import", "restore", "start"}


def files(*patterns):
    return {path for pattern in patterns for path in ROOT.glob(pattern)}


def is_call_of(node, names):
    return isinstance(node, ast.Call) and re.fullmatch(names, ast.unparse(node.func))


@cache
def patterns():
    """Returns each pattern in the code, with the names of the values that it is always given."""
    found = {}
    for path in files("daemon/**/*.py", "db/*.py", "parsers/**/*.py", *SHOWN):
        source = path.read_text("utf-8")
        for node in ast.walk(ast.parse(source)) if "Translatable(" in source else ():
            if is_call_of(node, "Translatable"):
                pattern, given = ast.literal_eval(node.args[0]), {k.arg for k in node.keywords}
                found[pattern] = found.get(pattern, given) & given
    return found


def bare_sentences(node):
    """Yields the strings that read as English, but for docstrings, logs and patterns."""
    if isinstance(node, ast.Constant):
        text = node.value
        if isinstance(text, str) and WORDS.search(text) and not NOT_FOR_PEOPLE.search(text):
            yield text
    elif is_call_of(node, "Translatable"):
        for value in node.keywords:
            yield from bare_sentences(value)
    elif not (isinstance(node, ast.Assert) or is_call_of(node, r"_?log\.\w+|re\.\w+")):
        for child in ast.iter_child_nodes(node):
            if not (isinstance(node, ast.Expr) and isinstance(child, ast.Constant)):
                yield from bare_sentences(child)


def placeholders(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


def test_no_sentence_that_the_console_can_show_is_a_plain_string():
    bare = [
        (str(path.relative_to(ROOT)), text)
        for path in sorted(files(*SHOWN) - files(*ONLY_FOR_COMMANDS))
        for text in bare_sentences(ast.parse(path.read_text("utf-8")))
    ]
    assert bare == []


def test_every_pattern_has_its_lithuanian_and_nothing_else_has():
    assert set(problem_patterns("lt")) == set(patterns())


@pytest.mark.parametrize("language", ["lt", "en"])
def test_a_wording_uses_only_values_that_it_is_given(language):
    for pattern, wording in problem_patterns(language).items():
        assert placeholders(pattern) | placeholders(wording) <= patterns()[pattern], pattern


@pytest.mark.parametrize("language", ["lt", "en"])
def test_the_console_names_no_command_whose_power_it_has(language):
    for pattern in patterns():
        wording = problem_patterns(language).get(pattern, pattern)
        assert set(re.findall(r"`adjutantas ([\w-]+)", wording)) <= BEYOND_THE_CONSOLE, pattern


def test_a_pattern_that_only_another_release_knows_comes_out_in_english():
    text = Translatable("Once {what}.", what=Translatable("no connection"))
    assert Phrases("lt", UTC).problem(text) == "Once nėra ryšio."
