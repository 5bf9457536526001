import pytest

from tests.support.web import called_directly


@pytest.fixture
def club(club):
    """These tests are about the engine's pages, so the client reaches them with no socket."""
    with called_directly(club, club.url):
        yield club
