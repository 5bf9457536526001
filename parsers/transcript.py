"""Transcripts: a journal as JSON Lines, one entry a line. See docs/formats.md."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from parsers.documents import describe, lower_keys, validate
from parsers.pack import builtin_pack
from parsers.text import BadFileError, decode
from rules.facts.actions import Undo
from rules.facts.journal import Entry, entry_adapter
from rules.facts.messages import Deletion, Edit, Message, ReadingEntry
from rules.facts.pack import Amendment, Pack, Resource
from rules.facts.setup import FORMAT, Seat, Setup
from rules.facts.value import Value


class Kept(Value):
    """A row of the daemon's own tables. It is in an export, but is no part of the campaign."""

    type: Literal["kept"] = "kept"
    table: str
    row: dict[str, str | int | None]


@dataclass(frozen=True)
class Transcript:
    journal: list[Entry]
    lines: list[int]
    """The line of the file that each entry came from."""
    kept: list[Kept]


def json_lines(data: bytes) -> Iterator[tuple[int, str]]:
    return ((n, line) for n, line in enumerate(decode(data).split("\n"), 1) if line.strip())


def json_object(line: str) -> dict[str, Any]:
    try:
        document = lower_keys(json.loads(line))
        json.dumps(document, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        cause = f"{error.msg} at column {error.colno}"
        raise BadFileError(f"this is not JSON, or is cut short: {cause}") from None
    except (RecursionError, ValueError):
        raise BadFileError("this is not usable JSON: too deep, too large, or not Unicode") from None
    if not isinstance(document, dict):
        raise BadFileError("each line must be one JSON object")
    for key in ("type", "do"):
        if isinstance(document.get(key), str):
            document[key] = document[key].strip().lower()
    if document.get("subject", "") is None:
        del document["subject"]
    return document


def read_transcript(data: bytes) -> Transcript:
    transcript = Transcript([], [], [])
    seen: set[str] = set()
    lines = list(json_lines(data))
    for number, line in lines:
        try:
            document = json_object(line)
            if number == lines[0][0]:
                _check_length(document.pop("lines", None), len(lines))
            if document.get("type") == "kept":
                transcript.kept.append(validate(Kept, document))
                continue
            entry = _entry(document, first=not transcript.journal)
            _check_references(entry, transcript.journal, seen)
        except BadFileError as error:
            raise BadFileError(f"line {number}: {error}") from None
        transcript.journal.append(entry)
        transcript.lines.append(number)
    if not transcript.journal:
        raise BadFileError("line 1: the transcript is empty; it must begin with a `setup` line")
    return transcript


def write_export(lines: list[str]) -> bytes:
    """Joins the lines of an export. The first says how many there are, so that a cut shows.

    It also gives today's format, since a campaign of an older one has newer lines by now.
    """
    setup = json.loads(lines[0]) | {"format": FORMAT, "lines": len(lines)}
    first = json.dumps(setup, ensure_ascii=False, separators=(",", ":"))
    return "".join(f"{line}\n" for line in (first, *lines[1:])).encode()


def _check_length(stated: object, found: int) -> None:
    if stated is None:
        return
    if not isinstance(stated, int):
        raise BadFileError("lines: must be a whole number")
    if found < stated:
        raise BadFileError(
            f"this export is cut short: it has {found} of its {stated} lines. Copy or export it "
            "again. If you removed lines on purpose, remove the key `lines` from this one"
        )


def _entry(document: dict[str, Any], first: bool) -> Entry:
    if first != (document.get("type") == "setup"):
        raise BadFileError("the first line, and only the first, must have the type `setup`")
    try:
        return _setup(document) if first else entry_adapter().validate_python(document)
    except ValidationError as error:
        raise BadFileError(describe(error, document)) from None


def _setup(document: dict[str, Any]) -> Setup:
    version = document.get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        raise BadFileError(f"format {version} is from a newer release; upgrade Adjutantas")
    pack = validate(Pack, document["pack"]) if "pack" in document else builtin_pack()
    if extra := _without_remarks(document.pop("extra_resources", None), Resource):
        pack = pack.amended(validate(Amendment, {"resources": extra}))
    players = _without_remarks(document.get("players", []), Seat)
    return validate(Setup, document | {"pack": pack, "players": players})


def _without_remarks(items: object, model: type[BaseModel]) -> object:
    """Drops the unknown keys from the items of a list.

    A hand-made list may carry keys of its writer's own. One that looks misspelt is an error.
    """
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        return items
    return [
        {key: value for key, value in item.items() if get_close_matches(key, model.model_fields)}
        for item in items
    ]


def _check_references(entry: Entry, earlier: list[Entry], seen: set[str]) -> None:
    if isinstance(entry, Message):
        if entry.ref in seen:
            raise BadFileError(f"{entry.ref} appears twice; a changed post is an `edit` line")
        seen.add(entry.ref)
    elif isinstance(entry, Edit | Deletion) and entry.ref not in seen:
        raise BadFileError(f"no earlier line has {entry.ref}")
    elif isinstance(entry, ReadingEntry | Undo):
        other = earlier[entry.entry - 1] if entry.entry <= len(earlier) else None
        if isinstance(entry, Undo) and (other is None or other.type != "master"):
            raise BadFileError(f"entry {entry.entry} is not an earlier action of the master")
        if isinstance(entry, ReadingEntry) and getattr(other, "ref", None) != entry.message:
            raise BadFileError(f"entry {entry.entry} is not {entry.message}; was a line removed?")
