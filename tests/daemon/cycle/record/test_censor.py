"""A post of ours is known again after the censor, and never taken for another version."""

import pytest

from tests.support.club import MASTER

POSTING = "POST /forum/post.php"
TEXT = "Prasideda pirmas ėjimas. Velniaragį šį kartą gina Aras, o visi kiti siunčia man puolimus."


def worded(club, *texts):
    """The opening, reworded so. It remembers each earlier text."""
    (draft,) = club.drafts()
    earlier = [{"text": text, "step": draft.step} for text in texts[:-1]]
    words = {"edited": texts[-1], "edited_on": draft.generated, "earlier": earlier}
    fields = draft.model_dump() | words
    return club.books.store.drafts.save(type(draft).model_validate(fields))


@pytest.mark.parametrize("replacement", ["####", "[cenzūra]", "xxx", "gėlė", "buvo keiksmas", ""])
@pytest.mark.parametrize("merging", [False, True])
def test_a_censored_post_whose_answer_was_lost_counts_as_sent(club, merging, replacement):
    club.board.settings.merge_posts = merging
    worded(club, TEXT)
    draft = club.approve("opening")
    club.answer(POSTING, acted=True)
    club.cycle()
    post = club.board.posts(club.rules)[-1]
    club.board.edit(post.id, post.text.replace("Velnia", replacement), hide_notice=True)
    club.later()
    club.later()
    assert (club.fresh(draft).status, club.state.phase) == ("sent", "sealed")
    assert sum(POSTING in line for line in club.requests) == 1


def test_an_earlier_version_with_another_name_is_not_taken_for_the_one_being_sent(club):
    earlier = TEXT.replace("Aras", "Ežys")
    worded(club, earlier, TEXT)
    draft = club.approve("opening")
    club.answer(POSTING)
    club.cycle()
    club.post(MASTER, earlier, club.rules)
    club.later()
    assert (club.fresh(draft).status, club.state.phase) == ("unsure", "between")


def test_a_pasted_version_that_matches_exactly_wins_over_one_that_needs_a_mask(club):
    earlier = TEXT.replace("Aras", "???")
    draft = worded(club, earlier, TEXT)
    club.post(MASTER, earlier, club.rules)
    club.cycle()
    assert (club.fresh(draft).status, club.fresh(draft).text) == ("sent", earlier)


def test_an_approved_draft_that_he_pastes_is_known_behind_a_mask(club):
    worded(club, TEXT)
    club.approve("opening")
    club.post(MASTER, TEXT.replace("Velnia", "[cenzūra]"), club.talk)
    club.later()
    assert (club.posted(), club.state.phase) == ([], "sealed")


@pytest.mark.parametrize("replacement", ["gėlė", "buvo keiksmas", ""])
def test_an_approved_draft_that_he_pastes_is_known_behind_a_plain_word(club, replacement):
    worded(club, TEXT)
    club.approve("opening")
    club.post(MASTER, TEXT.replace("Velnia", replacement), club.talk)
    club.later()
    assert (club.posted(), club.state.phase) == ([], "sealed")


def test_another_players_name_in_a_pasted_draft_is_not_the_censors_work(club):
    worded(club, TEXT)
    club.post(MASTER, TEXT.replace("Aras", "Ežys"), club.rules)
    club.cycle()
    assert club.state.phase == "between"
