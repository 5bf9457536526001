import pytest

from daemon.practice import serve
from tests.daemon.forum.support import Club


@pytest.fixture(scope="session")
def served_club():
    club = Club()
    with serve(club) as club.url:
        yield club


@pytest.fixture
def club(served_club):
    return served_club.open()
