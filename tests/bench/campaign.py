"""A seeded campaign of any size, in the words of the demo's players."""

import re
from datetime import datetime, timedelta
from functools import cache
from itertools import count, cycle, product
from random import Random
from zoneinfo import ZoneInfo

from daemon.demo.players import WAVES, Players
from daemon.demo.voices import club
from parsers import moves
from parsers.pack import builtin_pack
from rules import fold
from rules.due.schedule import next_step
from rules.facts.actions import Acknowledge, Announce, RuleOnBattle
from rules.facts.journal import Entry
from rules.facts.messages import Message
from rules.facts.setup import Seat, Setup
from rules.facts.timeline import Event
from rules.master.deal import next_neutral
from rules.state.reader_view import Utterance

SIZES, TURNS = (40, 400), 9
"""A club, and ten times that."""
START = datetime(2027, 1, 4, 19, 0, tzinfo=ZoneInfo("Europe/Vilnius"))
THREADS = {"rules": 1101, "discussion": 1102, "results": 1103}

# Old Lithuanian names are two stems, which gives any number that decline and are easy to confuse.
_HEADS = "Al Ar Bar Dau Ei Gai Ged Gin Jo Kan Man Min Nor Rad Rim Sau Skir Tau Vai Vy Vis Žy"
_TAILS = (
    "mantas tautas gaudas vydas minas girdas kantas butas gailas vilas "
    "rimas tartas dota gunda mina tautė vilė gailė rūna milė"
)


def personas(players: int):
    """The demo's eight, and then others with their voices."""
    dice, pack = Random(1), builtin_pack()
    names = [head + tail for head, tail in product(_HEADS.split(), _TAILS.split())]
    dice.shuffle(names)
    cast = list(club().players[:players])
    for name, voice in zip(names[: players - len(cast)], cycle(club().players)):
        hand = tuple(dice.sample(sorted(pack.catalogue), pack.hand_size))
        cast.append(voice.but(name=name, resources=hand))
    assert len(cast) == players, "there are not that many names"
    return cast


@cache
def _played(players, turns):
    campaign = _Campaign(personas(players))
    for _ in range(4 * turns):
        campaign.announce()
        for number in range(WAVES):
            campaign.write(number)
            campaign.settle()
    return campaign.entries


def journal(players: int, turns: int) -> list[Entry]:
    """Raw text with no stored readings. It ends with the last turn's summary."""
    return list(_played(players, turns))


class _Campaign:
    """It folds each entry as it comes, since the players look at the state before they write."""

    def __init__(self, cast):
        seats = [
            Seat(name=p.name, faction=p.faction, resources=p.resources, account=account)
            for account, p in enumerate(cast, 3)
        ]
        setup = Setup(master={"name": "Meistras"}, players=seats, pack=builtin_pack())
        self.entries, self.state, self.now = [setup], fold.begin(setup), START
        self._players, self._ids = Players(cast, seed=1), count(1)

    def announce(self):
        step, self.now = next_step(self.state), self.state.deadline or self.now + timedelta(hours=1)
        self._do(Announce, do=step, neutral=next_neutral(self.state) if step == "open_turn" else ())

    def write(self, number):
        remarks = self._players.wave(self.state, number)
        for remark in remarks:
            self.now += (self.state.deadline - self.now) / (2 * len(remarks))
            message = Message(
                type="pm" if remark.place == "pm" else "post",
                id=next(self._ids),
                at=self.now.replace(second=0, microsecond=0),
                author=remark.author,
                author_id=self.state.players[remark.author].account,
                subject=remark.subject,
                text=re.sub(r"\[/?b]| [:;][()]", "", remark.text),
                thread=THREADS.get(remark.place),
            )
            self.entries.append(message)
            fold.introduce(self.state, len(self.entries), message)
            utterance = Utterance(message.type, message.author, message.subject, message.text)
            reading = moves.read(utterance, self.state.scene())
            fold.apply_message(self.state, Event(len(self.entries), message), reading)

    def settle(self):
        self.now += timedelta(minutes=1)
        for ref in list(self.state.questions):
            self._do(Acknowledge, message=ref)
        for battle in self.state.current:
            if battle.status == "disputed":
                self._do(
                    RuleOnBattle,
                    battle=battle.number,
                    winner=battle.defender,
                    reason="Perskaičiuota",
                )
        self.now += timedelta(minutes=1)

    def _do(self, action, **details):
        self.entries.append(action(at=self.now.replace(second=0, microsecond=0), **details))
        fold.apply_action(self.state, len(self.entries), self.entries[-1])
