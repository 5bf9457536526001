"""`replay` and `interpret`: the daemon's own reading and judging, with no forum."""

from functools import partial
from pathlib import Path

import click

from daemon.cli.declaring import FILE, command, json_option
from daemon.cli.live import open_books
from daemon.cli.output import JsonObject, each, each_file, errors_as, table


@command("adjutantas replay campaign.jsonl --json")
@click.argument("transcripts", nargs=-1, required=True, type=FILE)
@json_option
def replay(transcripts: tuple[Path, ...], as_json: bool) -> None:
    """Play a transcript through, and print the state at its end."""
    from daemon.master.offline import replay_file

    each_file(transcripts, replay_file, show_state, as_json)


def show_state(state: JsonObject) -> str:
    players = [
        (row["place"], name, row["kpt"], row["victories"], ", ".join(row["resources"]))
        for name, row in state["players"].items()
    ]
    battles = [
        (
            battle["number"],
            f"{battle['attacker']} – {battle['defender'] or '?'}",
            battle["resource"] or "",
            f"won by {battle['winner']}" if battle["winner"] else battle["status"],
        )
        for battle in state["battles"]
    ]
    lists = {
        "Neutral": state["neutral"],
        "Without a target": state["without_target"],
        "Waiting for the master": state["review"],
        "Refused": [f"line {r['line']}: {r['why']}" for r in state.get("refused", ())],
        "Winners": state["winners"],
    }
    parts = (
        f"Turn {state['turn']}, {state['phase']}",
        table([("#", "Player", "KPT", "Victories", "Resources"), *players]),
        table(battles),
        "\n".join(f"{title}: {', '.join(items)}" for title, items in lists.items() if items),
    )
    return "\n\n".join(part for part in parts if part)


@command("adjutantas interpret --transcript campaign.jsonl messages.jsonl")
@click.argument("messages", type=FILE)
@click.option("--transcript", type=FILE, help="Read against its end, not the live campaign.")
@json_option
@click.pass_obj
def interpret(config: Path, messages: Path, transcript: Path | None, as_json: bool) -> None:
    """Show how messages would be read. It changes nothing.

    Each line of MESSAGES is a JSON object with `type` (pm or post), `author`, `subject` and `text`.
    """
    from daemon.books.ingest import ingest
    from daemon.master import offline
    from parsers import moves

    with errors_as(as_json):
        lines = offline.sample_lines(messages)
        if transcript:
            state = ingest(offline.load_transcript(transcript).journal).state
            read = partial(offline.interpret, state, moves.read)
        else:
            books = open_books(config)
            read = partial(offline.interpret, books.state(), books.reader)
    each(lines, read, _show_reading, as_json)


def _show_reading(reading: JsonObject) -> str:
    words = ", ".join(f"“{evidence['words']}”" for evidence in reading["evidence"])
    candidates = "".join(f"\n  perhaps: {c['summary']}" for c in reading.get("candidates", ()))
    return f"{reading['summary']}{f'  [{words}]' if words else ''}{candidates}"
