"""The second opinion may raise a doubt or stand in for a verb, and never supplies a detail."""

import pytest

from parsers.moves import load_vocabulary, review
from parsers.moves.message import analyse
from parsers.moves.opinion import KINDS, WEIGHTS, likelihoods
from parsers.moves.opinion.traits import traits
from tests.parsers.moves.club import brief, hear, say, scene
from tests.parsers.moves.corpus import SETS, load_set
from tests.parsers.moves.train import fit


@pytest.fixture
def thinks(monkeypatch):
    """Makes the review hear that a message is surely of one kind."""

    def think(kind):
        monkeypatch.setattr(review, "opinion", lambda _: {k: float(k == kind) for k in KINDS})
        monkeypatch.setattr(review, "is_sure", lambda _, asked: asked == kind)

    return think


def traits_of(phase, author, text):
    return traits(analyse(say(phase, author, text), scene(phase), load_vocabulary()))


def test_a_move_that_it_doubts_is_offered_to_the_master(thinks):
    thinks("chatter")
    reading = hear("open", "Rytas", "Puolu Stasio forpostą, saugokitės kurmiai.")
    assert [brief(move) for move in reading.candidates] == ["Stasys/Forpostas"]


def test_it_has_no_say_where_every_word_is_known(thinks):
    thinks("chatter")
    assert brief(hear("open", "Rytas", "Puolu Stasio forpostą.")) == "Stasys/Forpostas"


def test_chatter_that_it_takes_for_a_move_is_asked_about_and_not_played(thinks):
    text = "Stasio forposto tikrai nepulsiu, ten minos."
    thinks("chatter")
    assert hear("open", "Rytas", text).kind == "chatter"
    thinks("attack")
    reading = hear("open", "Rytas", text)
    assert [brief(move) for move in reading.candidates] == ["Stasys/Forpostas", "withdraw"]


@pytest.mark.parametrize("author", ["null", "Praeivis"])
def test_it_does_not_trouble_the_master_with_those_who_cannot_move(thinks, author):
    thinks("attack")
    assert hear("open", author, "Stasio forposto tikrai nepulsiu, ten minos.").kind == "chatter"


def test_it_does_not_choose_among_targets_or_winners(thinks):
    thinks("attack")
    assert hear("open", "Rytas", "Puolu Stasį, saugokitės kurmiai.").reason == "no_resource"
    thinks("result")
    assert hear("execution", "Stasys", "Su Jogaila sužaidėm 5:3, gėrėm girą.").reason == "no_winner"


def test_it_never_lets_a_letter_go_that_the_rules_would_ask_about(thinks):
    thinks("chatter")
    text = "Puolu Stasį, saugokitės kurmiai, ežiai bei varlės."
    assert hear("sealed", "Rytas", text).reason == "no_resource"


def test_no_trait_depends_on_whose_name_it_is():
    one = traits_of("open", "Rytas", "Puolu Stasio forpostą")
    assert one == traits_of("open", "Darius", "Puolu Mariaus tinklą")


def test_the_weights_are_for_the_traits_that_messages_now_have():
    known = {line.partition("\t")[0] for line in WEIGHTS.read_text(encoding="utf-8").splitlines()}
    found = [
        trait
        for _, utterance, where in load_set(SETS / "02")
        for trait in traits(analyse(utterance, where, load_vocabulary()))
    ]
    assert sum(trait in known for trait in found) > 0.85 * len(found)


def test_training_finds_the_trait_that_tells_two_kinds_apart():
    weights = fit([(["any", "yes"], "confirm"), (["any", "no"], "dispute")] * 20)
    likely = dict(zip(KINDS, likelihoods(["any", "no"], weights), strict=True))
    assert max(likely, key=likely.get) == "dispute"
    assert sum(likely.values()) == pytest.approx(1)
