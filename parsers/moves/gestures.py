"""The moves that need no target: withdrawing, deflecting and joining."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.message import Message, evidence, unclear
from parsers.moves.moods import Mood, having, is_hearsay, judge, plainly
from parsers.moves.terms import Term
from rules.readings import Deflect, Join, Unclear, Withdraw

_FEW_WORDS = 2


def read_withdrawal(message: Message) -> Withdraw | Unclear | None:
    if not message.has(Cue.WITHDRAW, Cue.CANCEL, Cue.ATTACK, Cue.JOIN):
        return None
    moods = judge(message, plainly)
    for clause, mood in moods.items():
        if terms := _withdrawing(message, clause):
            if mood is Mood.MEANT:
                return Withdraw(evidence=evidence(terms))
            if mood is not Mood.ASIDE and message.private:
                return unclear("undecided", terms, [Withdraw()])
    return None


def takes_back(clause: Clause) -> bool:
    """ "Atsiimu puolimą" takes a move back, but "atsiimu Forpostą" is one."""
    terms = [t for t in clause.saying(Cue.CANCEL, Cue.WITHDRAW) if t.person != "you"]
    of_move = clause.has(Cue.ASSAULT, Cue.TURN) or len(clause.terms) == 1
    return any(of_move or not term.has(Cue.CHOOSE) for term in terms)


def _withdrawing(message: Message, clause: Clause) -> list[Term]:
    if clause.has(Cue.ELSEWHERE):
        return []
    named = any(term.names("player") or term.names("resource") for term in clause.terms)
    bare = message.in_planning and not any(term.is_unknown for term in clause.terms)
    of_turn = clause.has(Cue.TURN, Cue.NOW) and message.in_planning
    if (terms := clause.saying(Cue.WITHDRAW)) and (message.in_planning or clause.has(Cue.TURN)):
        return terms
    cancels = clause.saying(Cue.CANCEL) if takes_back(clause) else []
    if cancels and (clause.has(Cue.ASSAULT, Cue.TURN, Cue.ATTACK) or of_turn or bare):
        return cancels
    refusals = [t for t in clause.denying(Cue.ATTACK, Cue.JOIN) if t.person in ("me", None)]
    return refusals if not named and (of_turn or bare) else []


def read_deflection(message: Message) -> Deflect | Unclear | None:
    cards = [term for term in message.terms if message.names_ability(term, "deflection")]
    if not cards and not message.has(Cue.DEFLECT):
        return None
    moods = judge(message, plainly)
    uses = [
        (term, mood)
        for clause, mood in moods.items()
        for term in clause.terms
        if (term.has(Cue.USE) and term.person in ("me", None)) or (term.sounds_like_own_verb and term.after in cards and message.author_has("deflection"))
        if _uses_card(message, clause)
    ]
    refusals = (t for c in moods for t in c.denying(Cue.USE) if not c.names("resource"))
    if any(term.negated for term, _ in uses) or any(term.person == "me" for term in refusals):
        return None
    orders = [term for clause in having(moods, Mood.MEANT) for term in clause.saying(Cue.DEFLECT)]
    # In the sealed round "if anyone attacks me" is just what the rule says (F2).
    sure = (Mood.MEANT, Mood.SUPPOSED) if message.scene.phase == "sealed" else (Mood.MEANT,)
    used = [t for t, mood in uses if mood in sure and (mood is Mood.MEANT or (message.private and t.person == "me"))]
    if cards and (used or orders):
        return Deflect(evidence=evidence([*used, *orders, *cards]))
    if not (message.author_has("deflection") and message.in_planning):
        return None
    if orders and (used or message.has(Cue.ABILITY)):
        return Deflect(evidence=evidence(used + orders))
    hedged = [term for term, mood in uses if mood in (Mood.SUPPOSED, Mood.DOUBTED)]
    shouted = [
        card
        for clause in having(moods, Mood.MEANT)
        for card in cards
        if card in clause.terms and card.part == "text" and (card.is_sure_name or not clause.strays)
    ]
    hints = orders or hedged or shouted
    return unclear("undecided", hints, [Deflect()]) if hints else None


def _uses_card(message: Message, clause: Clause) -> bool:
    if clause.has(Cue.ATTACK) and not clause.has(Cue.AGAINST):
        return False
    named = any(message.names_ability(term, "deflection") for term in clause.sentence.terms)
    return named or clause.has(Cue.ABILITY, Cue.RESOURCE)


def read_join(message: Message) -> Join | Unclear | None:
    registering = message.scene.phase == "registration"
    if message.by_player and not registering:
        return None
    moods = judge(message, _joining_mood)
    meant = having(moods, Mood.MEANT)
    asked = [term for clause in meant for term in clause.saying(Cue.JOIN) if term.person != "other"]
    if not asked and (not registering or Mood.DENIED in moods.values()):
        return None
    named = [t for clause in meant for t in clause.terms if t.names("faction") and not t.negated]
    playing = [term for clause in meant for term in _playing(clause)]
    if message.has(Cue.REGRET):
        return unclear("undecided", asked, [Join()]) if asked else None
    if asked or playing:
        return _join(moods, asked or playing, named)
    hedged = [
        term
        for clause in having(moods, Mood.DOUBTED, Mood.SUPPOSED, Mood.ASKED)
        for term in clause.saying(Cue.JOIN)
        if term.person == "me"
    ]
    if named and not message.stray_words:
        return _join(moods, [], named)
    if hedged or (any(term.is_sure_name for term in named) and not message.has(Cue.ELSEWHERE) and Mood.ASKED not in moods.values()):
        factions = [name for term in named for name in term.names("faction")]
        return unclear("undecided", hedged + named, [Join(faction=f) for f in [*factions, None]])
    return None


def _playing(clause: Clause) -> list[Term]:
    """ "Žaisiu už Nomads" joins; "žaisiu" with no faction or campaign beside it does not."""
    sentence = clause.sentence
    beside = [each for each in (clause.previous, clause, clause.following) if each]
    if not any(each.names("faction") or each.has(Cue.CAMPAIGN) for each in beside):
        return []
    own_army = bool(sentence.terms[0].names("faction"))
    return [
        term
        for term in clause.saying(Cue.PLAY, Cue.JOIN)
        if (term.person != "other" or own_army) and not (term.after and term.after.is_unknown and not clause.names("faction"))
    ]


def _joining_mood(clause: Clause) -> Mood | None:
    verbs = [term for term in clause.terms if term.is_verb]
    someone_else = verbs and all(v.person == "other" for v in verbs) and clause.terms[0].is_unknown
    if is_hearsay(clause) or clause.has(Cue.ATTACKED) or (someone_else and not clause.sentence.terms[0].mention):
        return Mood.ASIDE
    if clause.denying(Cue.JOIN) or clause.has(Cue.DECLINE):
        return Mood.DENIED
    if clause.has(Cue.ELSEWHERE) and clause.has(Cue.JOIN):
        return Mood.ASIDE
    if clause.denying(Cue.PLAY):
        return Mood.DENIED
    return plainly(clause)


def _join(moods: dict[Clause, Mood], cues: list[Term], named: list[Term]) -> Join | Unclear:
    named = [term for term in named if term.is_sure_name] or named
    if any(term.follows(Cue.OR) for term in named):
        return Join(evidence=evidence(cues + named))  # He has joined, and has yet to choose.
    stated = {t for clause in moods if clause.saying(Cue.JOIN, Cue.PLAY) for t in clause.terms}
    named = [term for term in named if term in stated] or named
    factions = list(dict.fromkeys(name for term in named for name in term.names("faction")))
    if len(factions) > 1:
        return unclear("unsure_name", cues + named, [Join(faction=f) for f in reversed(factions)])
    return Join(faction=next(iter(factions), None), evidence=evidence(cues + named))
