import pytest

from tests.daemon.console.support import Office, Visitor


@pytest.fixture
def make_office(tmp_path):
    offices = []

    def make(**settings):
        offices.append(Office(tmp_path, **settings))
        return offices[-1]

    yield make
    for office in offices:
        office.books.close()


@pytest.fixture
def office(make_office):
    """Five players, before the first turn."""
    return make_office().begin()


@pytest.fixture
def master(office):
    return Visitor(office).logged_in()
