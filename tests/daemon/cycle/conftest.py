import pytest

from tests.support.club import open_club


@pytest.fixture
def club(tmp_path):
    """Between turns, with the opening drafted."""
    with open_club(tmp_path) as club:
        yield club.begin()


@pytest.fixture
def sealed(club):
    club.announce()
    return club


@pytest.fixture
def open_round(club):
    """Anyone may attack in it, as nobody has declared yet."""
    club.announce(2)
    return club
