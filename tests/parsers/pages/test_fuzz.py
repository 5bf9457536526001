from collections import Counter
from random import Random

import pytest

from parsers.pages import PageError, read_page
from parsers.pages.document import MOST_ELEMENTS
from tests.parsers.pages.builders import VERSIONS, Post, letter, mailbox, page_bar, section, thread
from tests.parsers.pages.mangle import mangle

POSTS = [Post(1, "<div class='quote'>a</div>[s]b[/s] c", edited=Post.time, signature="d"), Post(2)]


def samples(version):
    bar = page_bar(version, "viewthread.php?thread_id=12", 2, 3)
    return [
        thread(POSTS, version, bar=bar),
        mailbox([(2, "a", True), (1, "b", False)], version),
        letter(POSTS[0], version),
        section(version),
    ]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_mangled_page_is_read_or_refused_clearly(version):
    random, outcomes = Random(version), Counter()
    for data in samples(version) * 60:
        try:
            outcomes[read_page(mangle(data, random)).kind] += 1
        except PageError:
            outcomes["refused"] += 1
    assert outcomes.keys() >= {"thread", "mailbox", "message", "section", "refused"}


@pytest.mark.parametrize("version", VERSIONS)
def test_a_cut_page_is_never_taken_for_a_shorter_one(version):
    for data in samples(version):
        for length in range(0, data.index(b"</body>"), 53):
            with pytest.raises(PageError):
                read_page(data[:length])


def test_a_page_of_too_many_elements_is_refused():
    with pytest.raises(PageError, match="limit of 200,000 elements"):
        read_page(b"<br>" * (MOST_ELEMENTS + 1))
