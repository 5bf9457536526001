import pytest

from tests.daemon.practice.club import Club


@pytest.fixture
def club():
    return Club()
