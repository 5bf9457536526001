from datetime import UTC, datetime

import pytest

from daemon.forum import errors
from templates.phrases import Phrases
from tests.parsers.pages import phpbb_builders as build

INBOX = "GET ucp.*folder=0"


def test_a_message_is_read_without_its_own_page_which_would_mark_it(board):
    board.on(INBOX, build.folder([build.row(3, date="Today")]))
    board.on("GET .*action=quote&p=3", build.answer_form(3, "Puolu"))
    letter = board.client().open_mail("inbox", 3)
    assert (letter.correspondent.id, letter.subject, letter.body.text) == (59, "Puolimas", "Puolu")
    assert letter.at == datetime(2027, 1, 11, 10, 5, 30, tzinfo=UTC)
    assert board.count(".*mode=view") == 0


def test_a_withdrawn_message_is_not_listed_but_takes_a_place(board):
    board.on(INBOX, build.folder([build.row(4, withdrawn=True), build.row(3)]))
    inbox = board.client().mail("inbox")
    assert ([row.id for row in inbox.rows], inbox.limit) == ([3], 19)


@pytest.mark.parametrize(("held", "released"), [(2, True), (3, False)])
def test_held_mail_is_released_only_when_all_of_it_fits(board, held, released):
    board.on(INBOX, build.folder([build.row(3)], limit=3, held=held))
    board.on("GET .*release=1", build.folder([build.row(n) for n in (3, 2, 1)], limit=3))
    inbox = board.client().mail("inbox")
    assert (inbox.used, inbox.held) == ((3, 0) if released else (1, 3))


def test_a_folder_of_several_pages_is_listed_whole(board):
    def page(line):
        start = int(line.partition("start=")[2] or 0)
        rows = [build.row(n) for n in range(41, 0, -1)][start : start + 25]
        bar = build.bar("./ucp.php?i=pm", start, 41, 25)
        return build.folder([*rows, bar], status="82% (41 / 50)")

    board.on(INBOX, page)
    assert [row.id for row in board.client().mail("inbox").rows] == list(range(1, 42))


def test_a_list_with_fewer_rows_than_it_counts_is_an_error(board):
    board.on(INBOX, build.folder([build.row(3)], status="10% (2 / 20)"))
    with pytest.raises(errors.UnreadableError, match="counts 2"):
        board.client().mail("inbox")


def test_the_outbox_is_both_what_is_on_its_way_and_what_was_delivered(board):
    board.on("GET .*folder=-2", build.folder([build.row(5)], -2))
    board.on("GET .*folder=-1", build.folder([build.row(4)], -1))
    assert [row.id for row in board.client().mail("outbox").rows] == [4, 5]


def test_the_archive_is_every_folder_of_the_owners(board):
    tabs = '<a href="./ucp.php?i=pm&amp;folder=1">a</a><a href="./ucp.php?i=pm&amp;folder=7">b</a>'
    for number in (0, 1, 7):
        page = build.folder([build.row(number + 10)], number).replace("</form>", f"</form>{tabs}")
        board.on(f"GET .*folder={number}", page)
    assert [row.id for row in board.client().mail("archive").rows] == [11, 17]


@pytest.mark.parametrize(("choice", "is_hazard"), [(1, True), (3, False)])
def test_an_inbox_that_deletes_its_oldest_mail_is_found(board, choice, is_hazard):
    radios = "".join(
        f'<input type="radio" name="full_action" value="{n}" {"checked" * (n == choice)}>'
        for n in (1, 2, 3)
    )
    board.on("GET .*mode=options", build.page(f"<form>{radios}</form>", "ucp", member=True))
    assert bool(board.client().mail_hazard()) is is_hazard


def test_a_folder_that_does_not_open_is_reported_in_the_masters_language(board):
    board.on(INBOX, build.announcement("Mail is off."))
    with pytest.raises(errors.UnreadableError) as raised:
        board.client().mail("inbox")
    assert str(raised.value).endswith("it is not the inbox. The forum says: Mail is off.")
    assert "ne tas žinučių aplankas" in Phrases("lt", UTC).problem(str(raised.value))
