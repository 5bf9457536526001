"""Checking a score or a reading from files alone."""

from datetime import UTC
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from daemon.books.ingest import ingest
from daemon.books.stored_readings import Reader
from daemon.system.files import TRANSCRIPT_LIMIT, load
from parsers.documents import validate
from parsers.moves.letters import find_gist
from parsers.text import BadFileError
from parsers.transcript import Transcript, json_lines, json_object, read_transcript
from rules.as_json import report
from rules.facts.readings import Reading, Unclear
from rules.master.roster import identify
from rules.state.campaign import Campaign
from rules.state.outcomes import Refused
from rules.state.reader_view import Utterance
from templates.phrases import Phrases

_PHRASES = Phrases("en", UTC)


def load_transcript(path: Path) -> Transcript:
    return load(path, read_transcript, TRANSCRIPT_LIMIT)


def replay_file(path: Path) -> dict[str, Any]:
    """The final state, and any of the master's lines that the rules refused."""
    transcript = load_transcript(path)
    state = ingest(transcript.journal).state
    refused = [
        {"line": transcript.lines[outcome.entry - 1], "why": _PHRASES.refusal(outcome.verdict)}
        for outcome in state.outcomes
        if isinstance(outcome.verdict, Refused)
        and transcript.journal[outcome.entry - 1].type == "master"
    ]
    return report(state) | ({"refused": refused} if refused else {})


class _Sample(BaseModel):
    """A message to be read by itself.

    Other keys are let through, so that lines cut from a transcript can be read as they are.
    """

    type: Literal["pm", "post"]
    author: str
    subject: str = ""
    text: str


def sample_lines(path: Path) -> list[tuple[str, str]]:
    """Each line with its place, for naming it in an error."""
    lines = load(path, lambda data: list(json_lines(data)), TRANSCRIPT_LIMIT)
    return [(f"{path}: line {number}", line) for number, line in lines]


def interpret(state: Campaign, reader: Reader, placed: tuple[str, str]) -> dict[str, Any]:
    """Reads one of the `sample_lines` against a state."""
    place, line = placed
    try:
        sample = validate(_Sample, json_object(line))
    except BadFileError as error:
        raise BadFileError(f"{place}: {error}") from None
    author = identify(state, sample.author, None) or sample.author
    utterance = Utterance(sample.type, author, sample.subject, sample.text)
    reading = reader(utterance, state.scene())
    gist = find_gist(utterance, state.scene(), reading)
    besides = {"letter": list(gist.topics), "queries": list(gist.queries)}
    return _described(reading) | {key: found for key, found in besides.items() if found}


def _described(reading: Reading) -> dict[str, Any]:
    document = reading.model_dump(mode="json")
    if isinstance(reading, Unclear):
        document["candidates"] = [_described(candidate) for candidate in reading.candidates]
    return {"kind": reading.kind, "summary": _PHRASES.reading(reading)} | document
