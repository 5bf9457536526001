"""Holds a message's score against those reported, of which the model knows nothing."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from parsers.moves.answers.objecting import stance
from rules.facts.battle import Battle, Report
from rules.facts.readings import Answer, Chatter, Confirm, Dispute, Move, Reading, Result, Unclear
from rules.state.reader_view import Exchange, Scene, Utterance

# Neither a time of day nor a part of a date.
_SCORE = re.compile(r"(?<![\d:-])(1[0-2]|\d) ?[:-] ?(1[0-2]|\d)(?![:-]?\d)")


class _Reported(NamedTuple):
    battle: Battle
    side: str
    report: Report

    @property
    def figures(self) -> tuple[int, ...]:
        return _unordered(self.report.score or ())


def beside_reports(
    reading: Reading, utterance: Utterance, scene: Scene, talk: Sequence[Exchange]
) -> Reading:
    """Returns the reading in the light of the scores reported for its author's battles.

    Another score is an objection, however polite. Agreeing words with the same one confirm it.
    """
    given = {_unordered(map(int, score)) for score in _SCORE.findall(utterance.text)}
    if not given or not isinstance(reading, Confirm | Chatter | Unclear):
        return reading
    own = [battle for battle in scene.battles if utterance.author in battle.sides]
    every = [_Reported(b, side, r) for b in own for side, r in b.reports.items() if r.score]
    every.sort(key=lambda each: -each.report.source.entry)
    if given <= {each.figures for each in every}:
        same = [each for each in every if {each.figures} == given]
        return _confirmation(reading, same, utterance, scene) or reading
    for each in every:
        if each.figures in given or _is_about(reading, each, utterance.author, own, talk):
            guesses = reading.candidates if isinstance(reading, Unclear) else ()
            objection = Answer(to=each.report.source.ref, objects=True)
            return Unclear(reason="score_conflict", candidates=guesses, answer=objection)
    return reading


def _unordered(score: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(score))


def _confirmation(
    reading: Reading, same: list[_Reported], utterance: Utterance, scene: Scene
) -> Confirm | None:
    """Settles a doubt between confirming his opponent's report and making the same one."""
    if not isinstance(reading, Unclear) or reading.answer or not reading.candidates:
        return None
    if len(same) != 1 or same[0].side == utterance.author:
        return None
    said = stance(utterance.text, utterance.author, scene, direct=True)
    if not said.content or not _agrees(reading.candidates[0], same[0]):
        return None
    return Confirm(battle=same[0].battle.number, evidence=reading.evidence)


def _agrees(move: Move, reported: _Reported) -> bool:
    if isinstance(move, Result):
        return (move.battle, move.winner) == (reported.battle.number, reported.report.winner)
    return isinstance(move, Confirm) and move.battle in (None, reported.battle.number)


def _is_about(
    reading: Confirm | Chatter | Unclear,
    reported: _Reported,
    author: str,
    own: list[Battle],
    talk: Sequence[Exchange],
) -> bool:
    """Whether a message confirms this report, follows our reply to it, or can mean no other."""
    ref, number = reported.report.source.ref, reported.battle.number
    if isinstance(reading, Confirm):
        return reading.battle == number or (reading.battle is None and reported.side != author)
    if reading.answer and reading.answer.to == ref:
        return True
    if isinstance(reading, Chatter):
        return not reading.answer and any(each.fresh and each.ref == ref for each in talk)
    if reading.candidates[:1] == (Dispute(),):
        return reported.side != author
    guessed = {guess.battle for guess in reading.candidates if isinstance(guess, Result)}
    return (guessed or {battle.number for battle in own}) == {number}
