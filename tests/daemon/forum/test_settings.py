import pytest
from pydantic import ValidationError

from daemon.forum.engines import client_for
from daemon.forum.settings import ForumSettings


def settings(**changes):
    return ForumSettings(**{"url": "https://example.org", "account": "Meistras", **changes})


def test_values_are_tidied():
    tidy = settings(
        url=" HTTPS://Example.org/klubas", charset="Windows-1257", time_zone="europe/riga"
    )
    assert tidy.url == "https://example.org/klubas/"
    assert (tidy.charset, tidy.time_zone) == ("cp1257", "Europe/Riga")


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("url", "example.org"),
        ("url", "https://me:secret@example.org"),
        ("url", "https://example.org:port"),
        ("url", "https://exa mple.org"),
        ("url", "https://example..org"),
        ("url", "https://example.org/forum/viewthread.php?thread_id=1"),
        ("charset", "base64"),
        ("charset", "utf-16"),
        ("date_format", "dd.mm.yyyy"),
        ("time_zone", "Vilnius"),
        ("password", "secret"),
    ],
)
def test_a_wrong_value_is_refused_by_its_key(key, value):
    with pytest.raises(ValidationError) as refusal:
        settings(**{key: value})
    assert [error["loc"] for error in refusal.value.errors()] == [(key,)]


@pytest.mark.parametrize(
    ("url", "warned"),
    [
        ("http://example.org", True),
        ("http://localhost.example.org", True),
        ("https://example.org", False),
        ("http://localhost:8000", False),
        ("http://[::1]:8000", False),
    ],
)
def test_plain_http_gets_a_warning_unless_it_stays_on_this_computer(club, caplog, url, warned):
    client_for(settings(url=url), None, club.memory, club.clock)
    assert ("plain http" in caplog.text) is warned
