"""The questions page shows a conversation whole."""

from rules.facts.readings import Answer, Chatter, Unclear
from tests.support.talk import OUTPOST, SUPPLY, doubt


def test_an_answer_stands_beside_its_question(office, master):
    office.steps("open_turn")
    office.pm("Bitė", "Puolu Arą.", doubt(OUTPOST, SUPPLY))
    (first,) = office.state.questions
    office.pm("Bitė", "<nežinau>", Chatter(answer=Answer(to=first)))
    assert master.open("/questions").texts("blockquote p:last-child") == ["Puolu Arą.", "<nežinau>"]


def test_an_objection_stands_beside_the_words_and_their_reading(office, master):
    office.steps("open_turn")
    office.pm("Bitė", "Puolu forpostą.", OUTPOST)
    (first,) = office.state.messages
    objection = Answer(to=first, objects=True)
    office.pm("Bitė", "ne tą", Unclear(reason="not_understood", answer=objection))
    page = master.open("/questions")
    assert page.texts("blockquote p:last-child") == ["Puolu forpostą.", "ne tą"]
    assert "Read as: attacks Aras" in page.text
    assert "Correct that message" in page.text
