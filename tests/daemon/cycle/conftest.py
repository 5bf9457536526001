import pytest

from tests.daemon.cycle.stages import club_at, move_on


@pytest.fixture
def club(tmp_path):
    """Between turns, with the opening drafted."""
    with club_at(tmp_path, announcements=0) as club:
        yield club


@pytest.fixture
def sealed(club):
    return move_on(club, announcements=1)


@pytest.fixture
def open_round(club):
    """Anyone may attack in it, as nobody has declared yet."""
    return move_on(club, announcements=2)
