"""A campaign played line by line, for tests that are not about wording or HTTP."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from daemon.books.ingest import ingest
from parsers import moves
from parsers.pack import builtin_pack
from rules.facts.journal import entry_adapter
from rules.facts.messages import ReadingEntry
from rules.facts.readings import Attack, Result, Target
from rules.facts.setup import Seat, Setup

VILNIUS = ZoneInfo("Europe/Vilnius")
START = datetime(2011, 5, 2, 19, 0, tzinfo=VILNIUS)
RED_HAND = "Raudonoji ranka"
HANDS = {
    "Aras": ("Forpostas", "Tiekimo linija"),
    "Bitė": ("Teisėtos pretenzijos", "Ginkluotės gamykla"),
    "Cezaris": ("Strateginė pozicija", "Žvalgybos tinklas"),
    "Dundulis": ("Įtakos sfera", "Politinis užnugaris"),
    "Ežys": ("Sultono palankumas", "Apgaulingas planavimas"),
}


def target(player, resource=None):
    """By default the first resource of his usual hand."""
    return Target(player=player, resource=resource or HANDS[player][0])


def attack(*targets, **details):
    """Each target is a `Target`, or just a player's name."""
    return Attack(targets=[target(t) if isinstance(t, str) else t for t in targets], **details)


class Table:
    """Each line comes seven minutes after the one before, unless it is given an `at`."""

    def __init__(self, hands=HANDS, pack=None, **setup):
        players = [Seat(name=name, resources=resources) for name, resources in hands.items()]
        defaults = {"master": {"name": "null"}, "players": players, "pack": pack or builtin_pack()}
        self.journal = [Setup(**defaults | setup)]
        self.now = START
        self._ids = {"pm": 100, "post": 500}
        self._ready = {}

    def read(self, utterance, scene):
        """A reader that gives a ready reading again, however often it is asked."""
        return self._ready.get(utterance.text) or moves.read(utterance, scene)

    @property
    def state(self):
        return ingest(self.journal, self.read).state

    @property
    def verdict(self):
        """What came of the latest line."""
        last = max(n for n, e in enumerate(self.journal, 1) if not isinstance(e, ReadingEntry))
        return next(o.verdict for o in self.state.outcomes if o.entry == last)

    def wait(self, **time):
        self.now += timedelta(**time)

    def add(self, **line):
        """Returns the entry's number."""
        self.journal.append(entry_adapter().validate_python({"at": self.now} | line))
        self.wait(minutes=7)
        return len(self.journal)

    def do(self, do, **details):
        return self.add(type="master", do=do, **details)

    def steps(self, *steps):
        for step in steps:
            self.do(step)
        return self

    def pm(self, author, said, **details):
        """`said` is text for the reader, or a ready reading. Returns the message's ref."""
        return self._message("pm", author, said, details)

    def post(self, author, said, **details):
        return self._message("post", author, said, details)

    def edit(self, ref, said, **details):
        self._write(ref, said, type="edit", post=int(ref.partition(":")[2]), **details)

    def delete(self, ref):
        self.add(type="delete", post=int(ref.partition(":")[2]))

    def result(self, number, winner, score=None):
        battle = self.state.battles[number]
        sides = {"attacker": battle.attacker, "defender": battle.defender}
        return Result(battle=number, winner=winner, score=score, **sides)

    def _message(self, channel, author, said, details):
        self._ids[channel] += 1
        line = {"type": channel, "id": self._ids[channel], "author": author} | details
        ref = f"{channel}:{line['id']}"
        self._write(ref, said, **line)
        return ref

    def _write(self, ref, said, **line):
        if isinstance(said, str):
            self.add(text=said, **line)
            return
        text = f"... {len(self.journal)}"
        self._ready[text] = said
        entry = self.add(text=text, **line)
        self.journal.append(ReadingEntry(entry=entry, message=ref, reader=0, reading=said))
