import pytest
import responses

from tests.daemon.forum.phpbb.script import Script


@pytest.fixture
def board():
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield Script(mock)
