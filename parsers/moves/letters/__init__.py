"""Finds the letters for the master, and the queries, in what players write.

The wordings are in `wordings.toml`.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import get_args

from parsers.moves.letters.sentences import FoldedSentence, sentences
from parsers.moves.letters.wordings import says
from rules.facts.letters import Query, Topic
from rules.facts.readings import Attack, Chatter, Deflect, Reading, Result, Unclear, Withdraw
from rules.state.reader_view import Scene, Utterance

_REQUESTS: tuple[Topic, ...] = "leave", "quit", "postpone", "no_show"
_GREETING = 3
"""So many words beside a query are taken for politeness."""
_LONGEST_QUERY = 12
_LONGEST_BARE_LETTER = 200
"""The most characters in a message that is taken to hold no move beside its request."""


@dataclass(frozen=True)
class Gist:
    """What a message holds besides any move."""

    topics: tuple[Topic, ...] = ()
    queries: tuple[Query, ...] = ()
    only_asks: bool = False
    """Its queries are all that it says, so no move can hide in it."""
    hints: bool = False
    """It has no topic, but its words suggest the campaign, so it may not be personal."""


def find_gist(utterance: Utterance, scene: Scene, reading: Reading) -> Gist:
    """Says what a player asks of the master. `reading` is what the message was read as."""
    private, moves = utterance.channel == "pm", not isinstance(reading, Chatter)
    text = sentences(utterance.text, scene.cast)
    subject = sentences(_own_subject(utterance), scene.cast)
    asked = {each: found for each in text or subject if (found := _queries(each, private))}
    rest = [each for each in text if each not in asked]
    topics = _requests([*subject, *text])
    if not topics and any(_is_for_master(each, private, reading) for each in rest):
        topics = ("words",)
    queries = set[Query]().union(*asked.values())
    if moves:
        queries.discard("received")  # The receipt says so.
    brief = all(each.length <= _LONGEST_QUERY for each in asked)
    return Gist(
        topics,
        tuple(query for query in get_args(Query) if query in queries),
        hints=private and not (moves or topics) and any(says("hint", each.keys) for each in rest),
        only_asks=bool(queries) and brief and sum(each.length for each in rest) <= _GREETING,
    )


def is_only_a_letter(utterance: Utterance, scene: Scene, reading: Unclear | Withdraw) -> bool:
    """Whether what looks like a move is a plain request or query.

    A request reaches the master as a letter, so its author need not be asked what move it was.
    """
    if len(utterance.text) > _LONGEST_BARE_LETTER:
        return False
    gist = find_gist(utterance, scene, Chatter())
    if isinstance(reading, Withdraw):
        text = sentences(utterance.text, scene.cast)
        return gist.topics == ("quit",) and any(says("for_good", each.keys) for each in text)
    may_move = any(
        isinstance(move, Deflect)
        or (isinstance(move, Result) and move.score)
        or (isinstance(move, Attack) and scene.phase in ("sealed", "open"))
        for move in reading.candidates
    )
    return (gist.only_asks or bool(set(gist.topics) - {"words"})) and not may_move


def _own_subject(utterance: Utterance) -> str:
    """The subject, if he wrote it: a post's is its thread's, and a reply's an earlier message's."""
    is_reply = utterance.channel == "post" or utterance.subject.lower().startswith("re:")
    return "" if is_reply else utterance.subject


def _requests(said: list[FoldedSentence]) -> tuple[Topic, ...]:
    """The requests in any two sentences in a row, since a reason often stands apart."""
    passages = [f"{one.keys} {two.keys}" for one, two in pairwise(said)] or [s.keys for s in said]
    return tuple(topic for topic in _REQUESTS if any(says(topic, each) for each in passages))


def _queries(sentence: FoldedSentence, private: bool) -> list[Query]:
    if not private and says("to_a_player", sentence.keys):
        return []
    return [query for query in get_args(Query) if says(query, sentence.keys)]


def _is_for_master(sentence: FoldedSentence, private: bool, reading: Reading) -> bool:
    """Whether a sentence is about the campaign and for the master, and is not the move itself."""
    keys = sentence.keys
    addressed = says("to_the_master", keys) and says("request", keys)
    if not private:
        return addressed or says("about_the_rules", keys)
    if isinstance(reading, Chatter):
        return says("campaign", keys)
    is_move = any(e.part == "text" and e.start in sentence.span for e in reading.evidence)
    aside = says("aside", keys) or (says("request", keys) and not is_move)
    return (addressed or aside) and sentence.length >= _GREETING and not says("polite", keys)
