"""Nothing in a member's text is taken for the forum's own markup."""

from dataclasses import replace

import pytest

from parsers.pages import read_page
from tests.parsers.pages.builders import VERSIONS, Post, letter, mailbox, page, thread
from tests.parsers.pages.sites import skinned

LINKS = (
    "Labas <a href='/x?logout=yes'>a</a> <a href='/x?action=reply&amp;thread_id=9'>b</a>"
    "<a href='/x/inbox'>c [1/20]</a><a href='/x/outbox'>d [1/20]</a><a href='/x/1'>#1</a>"
    "<b>Puslapis 1 iš 9: <a href='/x?thread_id=9&amp;rowstart=20'>2</a></b>"
)
MARKUP = LINKS + (
    "<form action='/x'><input name='user_pass'><input name='postreply'></form>"
    "<span class='alert'>Palaukite</span><span class='sub-header'>2011-04-23 11:26</span>"
    "<script>document.location.href='/x'</script><base href='/x'>"
)


def frame(data):
    read = read_page(data)
    return replace(read, messages=()), read.paging.address, len(read.messages)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    "post",
    [Post(html=MARKUP), Post(html=f"<div class='quote'>{MARKUP}</div>"), Post(signature=MARKUP)],
    ids=["text", "quote", "signature"],
)
def test_a_post_adds_nothing_to_the_page(version, post):
    around = {"can_reply": False, "side": ""}
    assert frame(thread([post], version, **around)) == frame(thread([Post()], version, **around))


def test_nor_does_it_in_a_skin():
    typed = LINKS.replace("href='", "href='http://club.example")
    forged, honest = (
        skinned(thread([Post(html=text, signature=text)], can_reply=False, side=""))
        for text in (typed, "Labas")
    )
    assert frame(forged) == frame(honest)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_post_cannot_add_a_post(version):
    read = read_page(thread([Post(html="<a id='post_9'>#2</a>")], version))
    assert [post.id for post in read.messages] == [501]


@pytest.mark.parametrize("version", [7, 9])
def test_a_private_message_adds_nothing_to_the_page(version):
    assert frame(letter(Post(html=MARKUP), version)) == frame(letter(Post(), version))


@pytest.mark.parametrize("version", [7, 9])
@pytest.mark.parametrize("subject", ["2", "Gautos [1/20]", "Puslapis 1 iš 9"])
def test_a_subject_adds_nothing_to_the_page(version, subject):
    forged, honest = (mailbox([(20, text, False)], version) for text in (subject, "Labas"))
    assert frame(forged) == frame(honest)


def test_a_message_that_is_being_answered_adds_no_links():
    read = read_page(page(f"<form><p>{LINKS}</p><textarea></textarea></form>", side=""))
    assert (read.links, read.logged_in) == ((), False)


@pytest.mark.parametrize("version", [6, 7])
def test_a_signature_without_markup_of_its_own_is_no_edit_notice(version):
    forged = "Redagavo <a href='http://x/profile.php?lookup=1'>KM</a> 2011-01-01 10:00"
    data = thread([Post(signature=forged)], version).replace(b" class='forum_sig'", b"")
    assert read_page(data).messages[0].edited is None
