from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from daemon.cli import adjutantas
from daemon.config import PASSWORD_VARIABLE
from daemon.onboarding.configuration import write_configuration
from daemon.practice import PASSWORD
from tests.support.club import open_club


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in the test's folder. Only a refusal may end it early, never a traceback."""
    monkeypatch.chdir(tmp_path)
    for variable in (PASSWORD_VARIABLE, "ADJUTANTAS_CONFIG"):
        monkeypatch.delenv(variable, raising=False)

    def run(*arguments, answers=(), status=0):
        typed = "".join(f"{answer}\n" for answer in answers)
        result = CliRunner().invoke(adjutantas, map(str, arguments), typed, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


@pytest.fixture
def club(tmp_path):
    """Its clock starts in the present minute, since the command line keeps the real time."""
    with open_club(tmp_path, start=datetime.now(UTC).replace(second=0, microsecond=0)) as club:
        yield club


@pytest.fixture
def configure(club):
    """Puts the club's configuration where the command line finds it."""

    def write(secret=PASSWORD, **tables):
        club.restart(**tables)
        answers = {name: dict(table) for name, table in club.tables.items()}
        write_configuration(club.folder / "adjutantas.toml", answers, secret)

    write()
    return write
