"""Conversations with the real questions and receipts, without a forum."""

from rules.due import due
from rules.facts.readings import Unclear
from tests.support.table import Table, attack, target
from tests.templates.scenes import writer

OUTPOST, SUPPLY = attack("Aras"), attack(target("Aras", "Tiekimo linija"))


def doubt(*candidates, reason="no_resource"):
    return Unclear(reason=reason, candidates=candidates)


class Talk(Table):
    """A table at which our replies go out, and a text can be given a ready reading."""

    def says(self, text, reading):
        self._ready[text] = reading
        return text

    def reply(self, language="lt"):
        """Sends every question and receipt that is due, and returns the text of the last."""
        state = self.state
        for item in due(state, self.now):
            if item.about:
                text = writer(language).write(item, state)
                sent = {"key": item.key, "to": item.to, "subject": text.subject, "text": text.body}
                self.add(type="sent", about=item.about, choices=item.choices, **sent)
        return self.journal[-1]

    def reading(self, ref):
        return self.state.messages[ref].reading
