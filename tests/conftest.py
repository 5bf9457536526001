"""Takes the costs that no test is about out of all of them. Other processes still pay them."""

import pytest

from tests.support.shortcuts import calm_the_collector, shortcuts


def pytest_collection_finish():
    calm_the_collector()


@pytest.fixture(scope="session", autouse=True)
def _shortcuts():
    with shortcuts():
        yield
