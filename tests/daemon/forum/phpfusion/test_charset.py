import pytest
import responses

from daemon.forum.phpfusion.site import Site
from daemon.forum.settings import ForumSettings
from daemon.system.clock import ManualClock
from daemon.system.memory import Forgetful
from tests.daemon.forum.support import START
from tests.parsers.pages.builders import Post, thread

URL = "http://forum.example/"
WORDS = "Ąžuolas puola šešis"
BALTIC = thread([Post(html=WORDS)], charset="windows-1257")


@pytest.fixture
def read():
    """Serves a page, and returns its post's words as a newly started client reads them."""
    memory = Forgetful()

    def read(page, header, version=7, **settings):
        headers = {"X-Powered-By": f"PHP-Fusion {version}.0"}
        mock.upsert("GET", URL, page, headers=headers, content_type=f"text/html; charset={header}")
        settings = ForumSettings(url=URL, account="Meistras", **settings)
        site = Site(settings, memory, ManualClock(START))
        return site.get(URL).page.messages[0].body.text

    with responses.RequestsMock() as mock:
        yield read


@pytest.mark.parametrize("wrong", ["utf-8", "iso-8859-1", "windows-1251"])
def test_a_wrong_header_changes_nothing_once_the_charset_is_settled(read, wrong):
    assert [read(BALTIC, header) for header in ("windows-1257", wrong, wrong)] == [WORDS] * 3


def test_the_setting_wins_over_what_was_settled(read):
    assert read(BALTIC, "windows-1251") != WORDS
    assert read(BALTIC, "windows-1251", charset="windows-1257") == WORDS


def test_an_upgraded_forum_is_read_in_its_new_charset_from_the_first_page(read):
    read(BALTIC, "windows-1257")
    assert read(thread([Post(html=WORDS)]), "utf-8", version=8) == WORDS
