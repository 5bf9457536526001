import pytest

from parsers.pages import PageError, read_page
from parsers.pages.model import Member, Paging, Usage
from tests.parsers.pages.builders import Post, letter, mailbox, page_bar

both_families = pytest.mark.parametrize("version", [7, 9])
LETTERS = [(102, "Ėjimas", True), (101, "Rezultatas 9/10", False)]


@both_families
@pytest.mark.parametrize("folder", ["inbox", "archive", "outbox"])
def test_a_mailbox_lists_its_messages_and_its_room(version, folder):
    read = read_page(mailbox(LETTERS, version, folder=folder))
    assert (read.kind, read.mailbox.folder) == ("mailbox", folder)
    assert read.mailbox.usage[folder] == Usage(2, 20)
    assert [(m.id, m.subject, m.unread) for m in read.messages] == LETTERS
    assert {(m.author.name, m.time.isoformat()) for m in read.messages} == {
        ("Aras", "2011-04-23T11:26")
    }


@both_families
def test_an_empty_mailbox_is_still_a_mailbox(version):
    read = read_page(mailbox([], version))
    assert (read.kind, read.messages) == ("mailbox", ())
    assert read.mailbox.usage["archive"] == Usage(0, None)


def test_past_its_end_a_mailbox_has_no_rows():
    bar = page_bar(7, "messages.php?folder=inbox", 3, 2)
    read = read_page(mailbox([], used=24, bar=bar))
    assert (read.messages, read.paging) == ((), Paging(40, 20, 20))


@both_families
def test_a_link_to_a_message_in_the_header_is_not_a_row(version):
    side = "<a href='messages.php?folder=inbox&amp;msg_read=55'>Naujas 1/2</a>"
    read = read_page(mailbox(LETTERS, version, side=side))
    assert ([m.id for m in read.messages], read.mailbox.usage["inbox"].used) == ([102, 101], 2)


@both_families
def test_rows_that_cannot_be_read_are_an_error_and_not_an_empty_list(version):
    data = mailbox(LETTERS, version).replace(b"check_mark", b"x").replace(b"pmID", b"x")
    with pytest.raises(PageError, match="list cannot be read"):
        read_page(data)


@both_families
def test_an_opened_message_has_its_sender_subject_and_text(version):
    read = read_page(letter(Post(101, "Labas,<br>puolu <b>Bitę</b>."), version))
    (message,) = read.messages
    assert (read.kind, read.mailbox.folder) == ("message", "inbox")
    assert (message.id, message.author, message.subject) == (101, Member("Aras", 7), "Ėjimas")
    assert message.body.text == "Labas,\npuolu Bitę."


@both_families
def test_a_sender_without_a_profile_link_keeps_his_name(version):
    assert read_page(letter(Post(author="Aras"), version)).messages[0].author == Member("Aras")
