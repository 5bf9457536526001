import pytest

from tests.practice.club import Club


@pytest.fixture
def club():
    return Club()
