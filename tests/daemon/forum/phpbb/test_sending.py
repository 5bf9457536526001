import pytest

from daemon.forum import errors
from daemon.forum.phpbb import text
from tests.daemon.forum.phpbb.script import EXACT, REPLY, URL, posts
from tests.parsers.pages import phpbb_builders as build

POST, COMPOSE = f"POST .*{REPLY}", "i=pm&mode=compose"
RECIPIENT = {"address_list[u][59]": "to"}


@pytest.fixture
def forum(board):
    """A client that has read thread 21 up to its last post, 2."""
    board.thread(posts([1, 2]))
    board.reply_form(2)
    board.on("GET .*mode=compose", build.editor(COMPOSE, script="ucp"))
    forum = board.client()
    forum.posts_after(21, 0)
    return forum


def stores(board, post_id, pattern=POST):
    stored = [("Location", f"{URL}viewtopic.php?p={post_id}#p{post_id}")]
    board.on(pattern, "", status=302, headers=stored)


def test_a_post_goes_as_typed_and_holds_up_mail_too(board, forum):
    stores(board, 3)
    assert forum.post(21, "Labas :)") == 3
    sent = board.sent[-1]
    assert (sent["message"], sent["topic_cur_post_id"]) == ("Labas :)", "2")
    assert {"disable_smilies", "disable_magic_url", "form_token"} <= sent.keys()
    with pytest.raises(errors.TooSoonError):
        forum.send_mail(59, "Tema", "Tekstas")


def test_a_post_since_the_last_reading_is_read_before_posting(board, forum):
    board.thread(posts([1, 2, 3]))
    board.reply_form(3)
    stores(board, 4)
    for _ in range(2):
        with pytest.raises(errors.OvertakenError):
            forum.post(21, "Skelbimas")
    assert board.count(POST) == 0
    forum.posts_after(21, 2)
    assert forum.post(21, "Skelbimas") == 4


def test_the_review_of_a_post_that_came_meanwhile_is_no_success(board, forum):
    board.reply_form(3, "POST")
    with pytest.raises(errors.OvertakenError):
        forum.post(21, "Skelbimas")


@pytest.mark.parametrize(
    ("page", "error"),
    [
        (build.announcement("Awaits approval", "./viewforum.php?f=2"), errors.QueuedError),
        (build.announcement("Locked"), errors.LockedError),
        (build.login(), errors.TryLaterError),
        (build.page("", "index", member=True), errors.OutcomeUnknownError),
        ("", errors.OutcomeUnknownError),
    ],
    ids=["queued", "locked", "logged out", "another page", "nothing"],
)
def test_an_answer_without_a_redirect_is_never_a_success(board, forum, page, error):
    board.on(POST, page)
    with pytest.raises(errors.ForumError) as raised:
        forum.post(21, "Skelbimas")
    assert raised.type is error


@pytest.mark.parametrize(
    ("words", "error"), [("So soon", errors.FloodError), ("At most 5 links", errors.RefusedError)]
)
def test_a_refusal_is_told_by_its_form_and_quoted(board, forum, words, error):
    board.reply_form(2, "POST", error=words)
    with pytest.raises(error, match=words):
        forum.post(21, "Skelbimas")


def test_a_text_that_already_awaits_approval_is_not_sent_again(board, forum):
    notice = '<p class="post-notice unapproved">x</p>'
    board.thread([*posts([1, 2]), build.post(3, "Skelbimas", who="Meistras", above=notice)])
    with pytest.raises(errors.QueuedError):
        forum.post(21, "[b]Skelbimas[/b]")
    assert board.count(POST) == 0


def test_only_an_own_post_is_edited_and_it_keeps_its_subject(board, forum):
    board.thread([*posts([1]), build.post(2, who="Meistras", exact=EXACT)])
    board.on("GET .*mode=edit", build.editor("mode=edit&p=2"))
    stores(board, 2, "POST .*mode=edit")
    with pytest.raises(errors.RefusedError):
        forum.edit(21, 1, "Kita")
    forum.edit(21, 2, "Nauja")
    assert [(s["subject"], s["message"]) for s in board.sent[1:]] == [("Re: Žygis", "Nauja")]


def test_mail_is_sent_when_the_answer_links_to_its_copy(board, forum):
    board.on("POST .*compose", build.announcement("Sent", "./ucp.php?i=pm&mode=view&p=13"))
    forum.send_mail(59, "ž" * 200, "Tekstas")
    assert RECIPIENT.items() <= board.sent[-1].items()
    assert len(board.sent[-1]["subject"]) == 120


@pytest.mark.parametrize(
    ("page", "error"),
    [
        (build.editor(COMPOSE, script="ucp", error="No such"), errors.RefusedError),
        (build.editor(COMPOSE, script="ucp", error="Soon", hidden=RECIPIENT), errors.FloodError),
        (build.announcement("Not allowed"), errors.RefusedError),
    ],
    ids=["no recipient", "flood", "not allowed"],
)
def test_refused_mail_is_not_taken_for_sent(board, forum, page, error):
    board.on("POST .*compose", page)
    with pytest.raises(error):
        forum.send_mail(59, "Tema", "Tekstas")


@pytest.mark.parametrize(
    ("has_bbcode", "sent"), [(True, "[b]A[/b] [size=85]b[/size] [[u][/u]c]"), (False, "A b [c]")]
)
def test_a_text_has_only_the_tags_that_the_board_shows(has_bbcode, sent):
    written = "[center][b]A[/b][/center] [small]b[/small] [[u][/u]c]"
    assert text.body(written, "utf-8", has_bbcode=has_bbcode) == sent
