"""The master's terminal."""

import json
import signal
from pathlib import Path

from click.testing import CliRunner

from daemon.cli import adjutantas
from daemon.config import PASSWORD_VARIABLE


class CommandLine:
    """Runs `adjutantas` in the current folder, and in this process, whose clock a test can set."""

    def __init__(self, password):
        self._runner = CliRunner(env={PASSWORD_VARIABLE: password, "ADJUTANTAS_CONFIG": None})

    def __call__(self, *arguments, status=0):
        """Returns the standard output."""
        # `run` takes these over, which would leave pytest deaf to Ctrl-C.
        handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            result = self._runner.invoke(adjutantas, map(str, arguments), catch_exceptions=False)
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
        assert result.exit_code == status, f"{arguments}: {result.output}"
        return result.stdout

    def cycle(self, status=0):
        self("run", "--once", status=status)

    def state(self):
        return json.loads(self("status", "--json"))

    def draft(self, kind, to=None):
        """The only draft of that kind, for that player."""
        drafts = map(json.loads, self("drafts", "--all", "--json").splitlines())
        [draft] = [each for each in drafts if (each["kind"], each["to"]) == (kind, to)]
        return draft

    def approve(self, kind, to=None):
        """Reads a draft and approves it. Returns its text."""
        number = self.draft(kind, to)["id"]
        text = self("show", number)
        self("approve", number, "--yes")
        return text.strip()

    def journal(self):
        self("export", "export.jsonl")
        export = Path("export.jsonl")
        lines = export.read_text(encoding="utf-8").splitlines()
        export.unlink()
        return [json.loads(line) for line in lines]
