"""Chooses a message's reading in the light of what its author was last asked or told."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from parsers.moves.answers.choosing import Choice, choose
from parsers.moves.answers.extras import Reader, with_extras
from parsers.moves.answers.objecting import Stance, stance
from parsers.moves.answers.quoting import is_from, own_words, without_question
from parsers.moves.answers.reported import beside_reports
from parsers.moves.answers.settling import settles
from rules.facts.readings import (
    Answer,
    Attack,
    Chatter,
    Confirm,
    Dispute,
    Move,
    Reading,
    Result,
    Unclear,
    Withdraw,
    alike,
)
from rules.state.reader_view import Exchange, Scene, Utterance

_REPLY = re.compile(r"\s*((re|ats)\s*:\s*)+", re.IGNORECASE)


def read_in_context(
    utterance: Utterance,
    quotes: Sequence[str],
    scene: Scene,
    talk: Sequence[Exchange],
    reader: Reader,
) -> Reading:
    """What a message means after `talk`. `quotes` are those that the forum marked in it."""
    replied = [each for each in talk if each.sent]
    whole = utterance.text
    if replied:
        ours = [each.sent.text for each in reversed(replied) if each.sent]
        utterance = replace(utterance, text=own_words(whole, ours))
    alone = with_extras(reader(utterance, scene), utterance, scene, reader)
    quoted = [*quotes, whole] if whole != utterance.text else list(quotes)
    conversation = _Conversation(utterance, quoted, scene, talk, alone)
    reading = (conversation.reply(replied) or conversation.whole_move()) if talk else alone
    return beside_reports(reading, utterance, scene, talk)


@dataclass(frozen=True)
class _Conversation:
    utterance: Utterance
    quotes: list[str]
    scene: Scene
    talk: Sequence[Exchange]
    alone: Reading
    """What the message's own words mean by themselves."""

    def reply(self, replied: list[Exchange]) -> Reading | None:
        """The reading of the message as a reply to one of our texts, if it is one."""
        quoted = [each for each in replied if self._quotes(each)]
        if self.quotes and not quoted and self._quotes_another(replied):
            return None
        meant = quoted or replied
        asked = [each for each in meant if each.waiting]
        over = [each for each in meant if not each.waiting]
        if asked and (reading := self._to_questions(asked, is_last=meant[-1].waiting)):
            return reading
        receipts = [each for each in over if not _was_in_doubt(each)]
        if receipts and (reading := self._to_receipt(receipts[-1])):
            return reading
        ended = list(filter(_choices, over))
        return self._too_late(ended[-1]) if ended and not asked else None

    def whole_move(self) -> Reading:
        """The message's own reading, with the earlier messages that it ends."""
        if isinstance(self.alone, Chatter | Unclear):
            return self.alone
        return _with(self.alone, settles(self.alone, self.talk, self.scene))

    def _to_questions(self, asked: list[Exchange], is_last: bool) -> Reading | None:
        """Reads the message as an answer to open questions.

        `is_last` says that no receipt has followed, to which a yes or a no might belong.
        """
        # Of two questions that came together, the words must fit only one, or both alike.
        together = [each for each in asked if each.fresh] or asked[-1:]
        picks = [(each, self._choose(each)) for each in together]
        firm = [(e, c.move) for e, c in picks if c.move and (not c.by_yes or (is_last and e.fresh))]
        if firm and all(alike(move, firm[0][1]) for _, move in firm):
            return self._picked(*firm[-1], picks[-1][1].bare)
        return self._unpicked(*picks[-1], asked) if is_last or firm else None

    def _unpicked(self, last: Exchange, choice: Choice, asked: list[Exchange]) -> Reading | None:
        """The reading of words that follow a question and pick none of its choices by pointing."""
        if choice.bare and choice.answers and (_choices(last) or not self._is_move()):
            return Chatter(answer=Answer(to=last.ref))
        if self._is_move():
            return self._as_choice(asked)
        replies = self._quotes(last) or self._has_its_subject(last)
        if (replies or choice.answers) and _choices(last) and not choice.adds:
            # A second question would only be a worse one (I2).
            return Chatter(answer=Answer(to=last.ref))
        if replies or choice.answers or isinstance(self.alone, Unclear):
            return _with(self.alone, Answer(to=last.ref))
        return None

    def _choose(self, each: Exchange) -> Choice:
        text, author = without_question(self.utterance.text), self.utterance.author
        direct = self._is_direct(each)
        choice = choose(text, author, _choices(each), self.scene, direct, each.utterance.text)
        is_next_post = self.utterance.channel == "post" and each.fresh and not choice.by_yes
        return choice if direct or choice.bare or is_next_post else replace(choice, move=None)

    def _picked(self, each: Exchange, move: Move, bare: bool) -> Reading:
        alone = self.alone
        if not bare and isinstance(alone, Attack | Withdraw | Result) and not _same(alone, move):
            both = (move, alone)
            return Unclear(reason="several_moves", candidates=both, answer=Answer(to=each.ref))
        return _with(move, settles(move, self.talk, self.scene, each))

    def _as_choice(self, asked: list[Exchange]) -> Reading | None:
        """Reads a whole move that is one of the choices as picking it."""
        move = self.alone
        assert not isinstance(move, Chatter | Unclear)
        for each in reversed(asked):
            if any(_same(move, choice) for choice in _choices(each)):
                return _with(move, settles(move, self.talk, self.scene, each))
        return None

    def _to_receipt(self, each: Exchange) -> Reading | None:
        alone, direct = self.alone, self._is_direct(each)
        if isinstance(alone, Confirm | Dispute) and not direct and self._has_report_to_answer():
            return None
        said = stance(self.utterance.text, self.utterance.author, self.scene, direct)
        idle = isinstance(alone, Unclear) and direct and said.names <= _names(each.reading)
        if said.content and (said.bare or (idle and isinstance(each.reading, Attack | Withdraw))):
            return None if said.cancels else Chatter(answer=Answer(to=each.ref))
        near = direct or each.fresh or self.utterance.channel == "pm"
        return self._objection(each, said) if said.objects and near else None

    def _objection(self, each: Exchange, said: Stance) -> Reading:
        """An objection to a receipt: a new move if it holds one, or else the master's to settle."""
        alone, objection = self.alone, Answer(to=each.ref, objects=True)
        if isinstance(alone, Withdraw):
            is_new = said.cancels
        else:
            is_new = self._is_move() and not said.bare and not isinstance(alone, Confirm | Dispute)
        if is_new and not _same(alone, each.reading):
            whole = self.whole_move()
            return whole if whole.answer else _with(whole, objection)
        guesses = alone.candidates if isinstance(alone, Unclear) and said.names else ()
        return Unclear(reason="not_understood", candidates=guesses, answer=objection)

    def _too_late(self, each: Exchange) -> Reading | None:
        """Reads a choice from a question that is over. It is no move, but he may mean it as one."""
        choice = self._choose(each)
        if self._is_move() or choice.move is None or choice.by_yes or not choice.bare:
            if isinstance(self.alone, Unclear) and self._is_direct(each) and not choice.adds:
                # What is settled is not asked again, but the master sees his words.
                return _with(self.alone, Answer(to=each.ref, objects=True))
            return None
        if _same(choice.move, self.talk[-1].reading):
            return Chatter(answer=Answer(to=each.ref))
        evidence = choice.move.evidence
        return Unclear(reason="not_understood", candidates=(choice.move,), evidence=evidence)

    def _is_move(self) -> bool:
        return not isinstance(self.alone, Chatter | Unclear)

    def _is_direct(self, each: Exchange) -> bool:
        """Whether the message is plainly a reply to our text."""
        if self._quotes(each) or self._has_its_subject(each):
            return True
        subject = self.utterance.subject
        unnamed = not subject.strip() or _topic(subject) == _topic(each.utterance.subject)
        unknown = bool(_REPLY.match(subject)) and not (each.sent and each.sent.subject)
        return self.utterance.channel == "pm" and each.fresh and (unnamed or unknown)

    def _has_its_subject(self, each: Exchange) -> bool:
        ours = _topic(each.sent.subject) if each.sent else ""
        return self.utterance.channel == "pm" and "" != ours == _topic(self.utterance.subject)

    def _quotes(self, each: Exchange) -> bool:
        return any(each.sent and is_from(quote, each.sent.text) for quote in self.quotes)

    def _quotes_another(self, replied: list[Exchange]) -> bool:
        """Whether a post replies to someone else's words, where ours are known and not quoted."""
        known = all(each.sent and any(map(str.isalnum, each.sent.text)) for each in replied)
        own = any(is_from(quote, each.utterance.text) for each in replied for quote in self.quotes)
        return self.utterance.channel == "post" and known and not own

    def _has_report_to_answer(self) -> bool:
        author = self.utterance.author
        return any(
            author in b.sides and b.opponent(author) in b.reports for b in self.scene.battles
        )


def _choices(each: Exchange) -> tuple[Move, ...]:
    return each.sent.choices if each.sent else ()


def _was_in_doubt(each: Exchange) -> bool:
    """Whether our last text about the message was a question."""
    return each.sent is not None and (bool(each.sent.choices) or each.sent.key.startswith("quest"))


def _names(move: Reading) -> set[str | None]:
    targets = move.targets if isinstance(move, Attack) else ()
    return {name for target in targets for name in (target.player, target.resource)}


def _same(one: Reading, other: Reading) -> bool:
    if isinstance(one, Attack) and isinstance(other, Attack):
        return one.targets == other.targets and other.relation in (None, one.relation)
    return alike(one, other)


def _topic(subject: str) -> str:
    return _REPLY.sub("", subject, count=1).strip().casefold()


def _with(reading: Reading, answer: Answer | None) -> Reading:
    return reading.but(answer=answer) if answer else reading
