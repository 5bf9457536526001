"""The command as a process of its own, for what needs its signals or its real time."""

import signal
import subprocess
import sys
from contextlib import contextmanager

ADJUTANTAS = sys.executable, "-c", "from daemon.cli import main; main()"


@contextmanager
def running(*arguments, stop=signal.SIGINT):
    """Yields the table that it prints first. It must then end cleanly on the signal."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*ADJUTANTAS, *arguments], **pipes) as process:
        try:
            rows = {}
            for line in process.stdout:
                if "Ctrl-C" in line:
                    break
                label, _, value = line.partition("  ")
                rows[label] = value.strip()
            yield rows
            process.send_signal(stop)
            _, errors = process.communicate(timeout=60)
            assert (process.returncode, errors) == (0, "")
        finally:
            process.kill()
