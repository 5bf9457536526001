"""Registration."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.message import FEW_WORDS, AnalysedMessage, evidence, unclear
from parsers.moves.moods import Mood, Moods, having, is_hearsay, judge, plainly
from parsers.moves.terms import Term
from rules.facts.readings import Join, Unclear


def read_join(message: AnalysedMessage) -> Join | Unclear | None:
    registering = message.scene.phase == "registration"
    if message.by_player and not registering:
        return None
    moods = judge(message, _mood)
    meant = having(moods, Mood.MEANT)
    cues = [term for clause in meant for term in clause.saying(Cue.JOIN) if term.person != "other"]
    if not cues and (not registering or Mood.DENIED in moods.values()):
        return None
    if message.has(Cue.REGRET):
        return unclear("undecided", cues, [Join()]) if cues else None
    cues = cues or [term for clause in meant for term in _playing(clause)]
    named = [t for clause in meant for t in clause.terms if _is_choice(t)]
    terse = message.strays <= (FEW_WORDS if message.private and message.has(Cue.CAMPAIGN) else 0)
    terse = terse and not message.has(Cue.FORECAST)
    if cues or (named and terse and Mood.ASKED not in moods.values()):
        return _join(message, meant, cues, named)
    return _perhaps(message, moods, named)


def _is_choice(term: Term) -> bool:
    """Not „ne PanO“, nor „sėkmės nomadams“."""
    return (
        bool(term.names("faction"))
        and not (term.negated or term.follows(Cue.AGAINST))
        and not (term.follows(Cue.POLITE) and "dative" in term.cases)
    )


def _mood(clause: Clause) -> Mood | None:
    if is_hearsay(clause) or clause.has(Cue.ATTACKED) or _is_about_someone_else(clause):
        return Mood.ASIDE
    if clause.has(Cue.ELSEWHERE) and clause.has(Cue.JOIN):
        return Mood.ASIDE
    if clause.denying(Cue.JOIN, Cue.PLAY) or clause.has(Cue.DECLINE) or _is_unreal(clause):
        return Mood.DENIED
    return plainly(clause)


def _is_unreal(clause: Clause) -> bool:
    """„Dalyvaučiau, bet...“, and „jei“ with anything but a request for leave."""
    obstacle = clause.following
    if not clause.has(Cue.WOULD) or (obstacle and obstacle.has(Cue.ALLOWED)):
        return False
    return clause.sentence.has(Cue.ATTACKED) or bool(
        obstacle and obstacle.opens_with(Cue.BUT, Cue.IF)
    )


def _is_about_someone_else(clause: Clause) -> bool:
    """„Brolis žaidžia“, as against „Nomadai stoja į karą“."""
    verbs = [term for term in clause.terms if term.is_verb]
    if not verbs or any(verb.person != "other" for verb in verbs):
        return False
    has_subject = any(term.is_stray and term.start < verbs[0].start for term in clause.terms)
    return has_subject and not clause.sentence.terms[0].names("faction")


def _playing(clause: Clause) -> list[Term]:
    """„Žaisiu už Nomads“ joins; „žaisiu“ with no faction or campaign beside it does not."""
    sentence = clause.sentence
    if len(sentence.terms) == 1:
        return clause.saying(Cue.PLAY)
    playing = clause.saying(Cue.PLAY)
    bare = all(term.has(Cue.PLAY, Cue.PLAIN) for term in sentence.terms)
    if bare and any(term.person == "me" and term.has(Cue.FORECAST) for term in playing):
        return playing  # „Ir aš žaisiu“
    beside = [each for each in (clause.previous, clause, clause.following) if each]
    if not any(each.names("faction") or each.has(Cue.CAMPAIGN) for each in beside):
        return []
    by_army = bool(clause.sentence.terms[0].names("faction"))
    return [
        term
        for term in clause.saying(Cue.PLAY, Cue.JOIN)
        if by_army or term.person != "other"
        if clause.names("faction") or not (term.after and term.after.is_unknown)
    ]


def _join(
    message: AnalysedMessage, meant: list[Clause], cues: list[Term], named: list[Term]
) -> Join | Unclear:
    named = [term for term in named if term.is_sure_name] or named
    corrections = [term for clause in meant for term in clause.saying(Cue.CORRECTION)]
    named = [t for t in named if all(t.place > c.place for c in corrections[-1:])] or named
    wavers = message.has(Cue.UNDECIDED) and len(_factions(named)) > 1
    if wavers or any(term.follows(Cue.OR) for term in named):
        return Join(evidence=evidence(cues + named))  # He has joined, and has yet to choose.
    owned = {t for clause in meant if clause.has(Cue.OWN) for t in clause.terms}
    named = [term for term in named if term not in owned] or named
    stated = {
        term for clause in meant if clause.saying(Cue.JOIN, Cue.PLAY) for term in clause.terms
    }
    named = [term for term in named if term in stated] or named
    factions = _factions(named)
    if len(factions) > 1:
        return unclear("unsure_name", cues + named, (Join(faction=name) for name in factions))
    if not factions and (armies := _unknown_armies(meant)):
        return unclear("unsure_name", cues + armies, [Join()])
    return Join(faction=factions[0] if factions else None, evidence=evidence(cues + named))


def _unknown_armies(meant: list[Clause]) -> list[Term]:
    """Unknown words where a faction would stand: „už X“, „su X“, „armija – X“."""
    found = []
    for clause in meant:
        for term in (term for term in clause.terms if term.is_stray):
            lead = term.before
            labelled = lead is not None and lead.key in (":", "-")
            while lead and (lead.is_mark or lead.is_mine):
                lead = lead.before
            if lead is None or lead.negated:
                continue
            for_whom = lead.has(Cue.WITH, Cue.PREPOSITION) and clause.has(Cue.JOIN, Cue.PLAY)
            if for_whom or (lead.has(Cue.PLAY, Cue.ARMY) and (labelled or term.looks_like_a_name)):
                found.append(term)
    return found


def _perhaps(message: AnalysedMessage, moods: Moods, named: list[Term]) -> Unclear | None:
    """He may join, or speaks of an army and neither sells it nor asks about it."""
    hedged = [
        term
        for clause in having(moods, Mood.DOUBTED, Mood.SUPPOSED, Mood.ASKED)
        for term in clause.saying(Cue.JOIN)
        if term.person == "me" or clause.names("faction")
    ]
    # „Žaisiu“, with nothing to say what.
    hedged += [
        t
        for c in having(moods, Mood.MEANT)
        for t in c.saying(Cue.PLAY)
        if t.person == "me" and t.has(Cue.FORECAST)
    ]
    explained = message.has(Cue.ELSEWHERE) or Mood.ASKED in moods.values()
    if not hedged and (explained or not any(term.is_sure_name for term in named)):
        return None
    factions = _factions([term for term in message.terms if term.is_sure_name])
    return unclear("undecided", hedged + named, [*(Join(faction=f) for f in factions), Join()])


def _factions(terms: list[Term]) -> list[str]:
    """The last one named comes first."""
    return list(dict.fromkeys(name for term in reversed(terms) for name in term.names("faction")))
