"""Writing a configuration: the commented sample beside this module, with the answers filled in."""

import json
import re
from importlib.resources import files
from pathlib import Path

from daemon.config import Settings
from daemon.forum.settings import ForumSettings
from daemon.system.files import write_private
from parsers.documents import read_toml, validate
from rules.facts.errors import AdjutantasError

Answers = dict[str, dict[str, object]]
"""The settings to write, by table and key. None leaves a setting at its default."""

_TABLE = re.compile(r"\[([\w.]+)]")
_SETTING = re.compile(r"# (\w+) = .*")


class Suggestion(str):
    """An answer that is written as a comment, where it has no effect."""


def render(answers: Answers) -> str:
    sample = files("daemon.onboarding").joinpath("adjutantas.toml").read_text(encoding="utf-8")
    table: dict[str, object] = {}
    lines = []
    for line in sample.splitlines():
        if heading := _TABLE.fullmatch(line):
            table = answers.get(heading[1], {})
        elif (setting := _SETTING.fullmatch(line)) and table.get(setting[1]) is not None:
            # JSON's strings, numbers, booleans and lists are TOML's too.
            value = table[setting[1]]
            line = f"{setting[1]} = {json.dumps(value, ensure_ascii=False)}"
            line = f"# {line}" if isinstance(value, Suggestion) else line
        lines.append(line)
    return "\n".join(lines) + "\n"


def settings_of(answers: Answers) -> Settings:
    """Validates the answers as the file's text, so that what is checked is what is written."""
    return validate(Settings, read_toml(_encoded(render(answers))))


def forum_settings_of(answers: Answers) -> ForumSettings:
    """Validates the `[forum]` table alone, which is needed before the threads are known."""
    return settings_of({**answers, "threads": {"rules": 1}}).forum


def password_file(config: Path) -> Path:
    return config.with_name(f"{config.stem}.password")


def write_configuration(path: Path, answers: Answers, secret: str | None) -> None:
    """Writes the configuration, and the password in a private file beside it.

    Without a `secret`, the password is left to the environment.
    """
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if secret is not None:
        write_private(password_file(path), _encoded(f"{secret}\n"))
        forum = {**answers["forum"], "password_file": password_file(path).name}
        answers = {**answers, "forum": forum}
    write_private(path, _encoded(render(answers)))


def _encoded(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise AdjutantasError("An answer is not valid text. Set the terminal to UTF-8.") from None
