"""A question goes out on the forum, and its answer comes back."""

from daemon.master.conversations import answers, objected_to
from rules.facts.messages import Sent


def ask(club):
    first = club.pm("Bitė", "Puolu Arą.")
    club.later()
    club.approve("question")
    club.later()
    return f"pm:{first.id}", [e for e in club.books.journal() if isinstance(e, Sent)][-1]


def test_a_number_by_private_message_picks_from_the_question_as_it_was_sent(sealed):
    first, sent = ask(sealed)
    assert sent.about == first
    sealed.pm("Bitė", f"[quote]{sent.text}[/quote]\ntą antrą", f"RE: {sent.subject}")
    sealed.later()
    (claim,) = sealed.state.planning.claims["Bitė"]
    assert ((claim.target,), sealed.state.questions) == (sent.choices[1].targets, {})


def test_an_answer_that_picks_nothing_is_stored_and_shown_beside_the_question(sealed):
    first, sent = ask(sealed)
    sealed.pm("Bitė", f"[quote]{sent.text}[/quote]\nnežinau", f"RE: {sent.subject}")
    sealed.later()
    (question,) = sealed.state.questions.values()
    assert question.source.ref == first
    assert [said.version.text for said in answers(sealed.books, question)] == ["nežinau"]


def test_an_objection_is_shown_beside_the_message_and_its_reading(sealed):
    sealed.pm("Bitė", "Puolu Aro forpostą.")
    sealed.later()
    sealed.approve("receipt")
    sealed.later()
    sealed.pm("Bitė", "ne taip supratai", "RE: 1 ėjimas: gauta")
    sealed.later()
    (question,) = sealed.state.questions.values()
    first = objected_to(sealed.books, question)
    assert (first.version.text, first.reading.kind) == ("Puolu Aro forpostą.", "attack")


def test_a_question_whose_list_the_master_reordered_has_no_choices(sealed):
    sealed.pm("Bitė", "Puolu Arą.")
    sealed.later()
    (draft,) = sealed.drafts("question")
    swapped = draft.text.replace("\n1. ", "\n3. ")
    sealed.books.store.drafts.save(draft.but(edited=swapped))
    sealed.approve("question")
    sealed.later()
    assert [e.choices for e in sealed.books.journal() if isinstance(e, Sent) and e.about] == [()]
