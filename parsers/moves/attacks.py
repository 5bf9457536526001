"""Declarations: whether the author attacks, and which of the things that he names."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

from parsers.moves.aims import INTENT, Aim, elliptical_aims, find_aims, holdings, recalled_aims, rivals
from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.gestures import takes_back
from parsers.moves.message import MOST_CANDIDATES, Message, evidence, unclear
from parsers.moves.moods import Mood, Moods, having, is_hearsay, is_nominative, judge
from parsers.moves.terms import Term
from parsers.moves.turns import named_turn
from rules.readings import Attack, Doubt, Target, Unclear

_FEW_WORDS = 2


def read_attack(message: Message) -> Attack | Unclear | None:
    if not message.has(*INTENT) and not any(term.mention for term in message.terms):
        return None
    moods = judge(message, partial(_mood, message))
    meant, dropped = _after_correction(message, having(moods, Mood.MEANT))
    dropped += having(moods, Mood.DENIED)
    aims = find_aims(message, meant, dropped)
    if not aims and message.has(Cue.FALLBACK) and not message.has(Cue.IF) and not message.private:
        # In public, a second choice with no first one is what the outrun player now picks.
        meant = having(moods, Mood.MEANT, Mood.SUPPOSED)
        aims = find_aims(message, meant, dropped)
    aims = aims or elliptical_aims(message, meant, dropped + having(moods, Mood.ASIDE))
    unsettled = [c for c in having(moods, Mood.ASKED, Mood.DOUBTED) if not c.has(Cue.TAKEN)]
    aims = aims or recalled_aims(message, meant, unsettled)
    cues = [term for clause in meant for term in _intent(message, clause)]
    if not aims:
        return _without_aim(message, moods, meant, cues)
    if not _is_declaration(message, moods, aims, cues):
        return None
    chosen = _chosen(message, aims)
    grounds = [*cues, *(term for aim in chosen for term in aim.grounds)]
    if doubt := _doubt(message, moods, chosen, cues) or _afterthought(aims, chosen):
        return unclear(doubt, grounds, _candidates(chosen + aims))
    targets = tuple(aim.options[0] for aim in chosen)
    turn, turn_terms = named_turn(message, meant)
    replaced = [aim.target for aim in find_aims(message, dropped) if aim.target]
    instead = bool(replaced) or any(c.has(Cue.INSTEAD, Cue.INSTEAD_OF) for c in meant + dropped)
    as_well = any(aim.clause.sentence.has(Cue.AS_WELL) for aim in chosen)
    return Attack(
        targets=targets,
        turn=turn,
        relation="instead" if instead else "as_well" if as_well else None,
        instead_of=next((target for target in replaced if target not in targets), None),
        evidence=evidence(
            grounds + turn_terms, (n for t in targets for n in (t.player, t.resource))
        ),
    )


def _intent(message: Message, clause: Clause) -> list[Term]:
    """The words that make a clause a move. "Noriu paklausti" and "siūlau pulti" make none."""
    found = []
    for term in clause.saying(*INTENT):
        vague = not term.has(Cue.ATTACK) and not any(each.mention for each in clause.terms)
        governs = term.has(Cue.CHOOSE) and term.after is not None and term.after.is_unknown
        governed = term.person is None and any(t.is_stray and t.start < term.start for t in clause.terms)
        if not (vague and governs) and not (governed and not message.private and term.has(Cue.ATTACK, Cue.CHOOSE)):
            found.append(term)
    return found


def _mood(message: Message, clause: Clause) -> Mood | None:
    verbs = [term for term in clause.terms if term.has(Cue.ATTACK, Cue.CHOOSE)]
    own = [verb for verb in verbs if not _is_anothers(message, verb, clause)]
    if is_hearsay(clause) and clause.has(*INTENT):
        return Mood.ASIDE
    if _rejects(clause, own):
        return Mood.DENIED
    if clause.has(Cue.MAYBE):
        return Mood.DOUBTED
    if any(verb.person == "me" and not verb.negated for verb in own):
        return Mood.MEANT
    past = clause.has(Cue.EARLIER, Cue.ATTACKED, Cue.WON, Cue.BEAT, Cue.LOST, Cue.PLAYED, Cue.OWN)
    if (past and not clause.has(Cue.NOW)) or clause.saying(Cue.TAKEN) or len(own) < len(verbs):
        return Mood.ASIDE
    return Mood.MEANT if own or clause.has(Cue.ASSAULT, Cue.FINAL) else None


def _rejects(clause: Clause, verbs: list[Term]) -> bool:
    if clause.opens_with(Cue.INSTEAD_OF) or (verbs and all(verb.negated for verb in verbs)):
        return True
    if not verbs and any(term.negated and (term.mention or term.has(Cue.PLAIN)) for term in clause.terms[:3]):
        return True
    if clause.has(Cue.INSTEAD) and clause.following and clause.following.opens_with(Cue.TOWARDS):
        return True
    if clause.saying(Cue.CANCEL, Cue.WITHDRAW):
        return takes_back(clause)
    return clause.has(Cue.SPARE) and not any(verb.person == "me" for verb in verbs)


def _is_anothers(message: Message, verb: Term, clause: Clause) -> bool:
    """The author's own army may attack in the third person; anybody else's attack is news."""
    if verb.person in ("me", "you"):
        return verb.person == "you"
    if verb.person is None:
        return verb.before is not None and _is_other_subject(message, verb.before, verb) and (
            "nominative" in verb.before.cases or verb.before.cases == {"dative"}
        )
    if any(_is_other_subject(message, term, verb) for term in clause.terms):
        return True
    return not message.private and not any(_is_own_army(message, term) for term in clause.sentence.terms)


def _is_own_army(message: Message, term: Term) -> bool:
    mine = term.is_pronoun and term.person == "me" and "genitive" in term.cases
    faction = message.scene.factions.get(message.author)
    return mine or message.author in term.names("player") or faction in term.names("faction")


def _is_other_subject(message: Message, term: Term, verb: Term) -> bool:
    if term.is_pronoun:
        return ("accusative" if term.person == "me" else "nominative") in term.cases
    own_faction = message.scene.factions.get(message.author)
    if term.names("faction") and own_faction not in term.names("faction"):
        return is_nominative(term, verb)
    if rivals(message, [term]):
        return term.start < verb.start or is_nominative(term, verb)
    return term.has(Cue.ASKING)


def _after_correction(message: Message, meant: list[Clause]) -> tuple[list[Clause], list[Clause]]:
    """What stands after the author's last change of mind, and what he took back."""
    renamed = False
    for at in reversed(range(len(meant))):
        clause = meant[at]
        objects = [t for t in rivals(message, clause.sentence.terms) if t.start > clause.terms[0].start and t.cases <= {"accusative", "genitive"}]
        renamed = renamed or clause.names("resource")
        bare_no = len(clause.terms) == 1 and clause.has(Cue.NOT)
        if (clause.has(Cue.CORRECTION) or bare_no) and (renamed or objects):
            return meant[at:], meant[:at]
    return meant, []


def _is_declaration(message: Message, moods: Moods, aims: list[Aim], cues: list[Term]) -> bool:
    """Whether naming these things is a move at all. A post needs more to show than a letter."""
    if any(cue.has(Cue.ATTACK) for cue in cues):
        return True
    if not (message.in_planning and message.by_player):
        return False
    if not cues and Mood.ASKED in moods.values() and not any(aim.has_owner for aim in aims):
        return False  # The heading of a question about the rules.
    headed = message.has(Cue.TURN) and any(aim.has_owner for aim in aims)
    terse = not message.stray_words and (bool(cues) or len(message.clauses) <= _FEW_WORDS)
    return message.private or headed or terse or any(_stands_out(aim, cues) for aim in aims)


def _stands_out(aim: Aim, cues: list[Term]) -> bool:
    strays = aim.clause.strays
    if aim.has_owner and aim.target and strays < _FEW_WORDS:
        return True
    if _has_unknown_verb(aim):
        return True
    urged = any(term in cues for term in aim.clause.sentence.terms)
    exact = aim.grounds[0].mention is not None and aim.grounds[0].mention.exact
    return urged and (aim.has_owner or (exact and strays < _FEW_WORDS))


def _chosen(message: Message, aims: list[Aim]) -> list[Aim]:
    """Drops what is only mentioned in passing, and what only repeats another aim."""
    final = [aim for aim in aims if aim.clause.sentence.has(Cue.FINAL)]
    urged = [
        aim
        for aim in final or aims
        if aim.clause.sentence.has(*INTENT, Cue.RESOURCE, Cue.AS_WELL, Cue.DOUBLE)
        and not aim.clause.opens_with(Cue.BECAUSE)
    ]
    owned = [aim for aim in final or aims if aim.has_owner and aim.target]
    kept: list[Aim] = []
    pool = urged or owned or final or aims
    spoken = [c.index for c in message.clauses if any(t.person == "me" for t in c.saying(*INTENT))]
    if spoken and any(aim.clause.index >= spoken[0] for aim in pool):
        pool = [a for a in pool if a.clause.index >= spoken[0] or a.clause.has(*INTENT) or a.grounds[0].part == "subject" or a.clause.sentence.has(Cue.AND)]
    if message.has(Cue.DOUBLE) and len(owned) == 2:
        pool = owned
    for aim in sorted(pool, key=lambda aim: (aim.target is None, not aim.has_owner)):
        repeats = any(other.target in aim.options for other in kept) and aim.doubt != "not_held"
        if not repeats or (aim.has_owner and aim.span[0].has(Cue.AND)):
            kept.append(aim)
    return [aim for aim in aims if any(aim is other for other in kept)]


def _doubt(message: Message, moods: Moods, chosen: list[Aim], cues: list[Term]) -> Doubt | None:
    if any(clause.has(Cue.UNDECIDED) and _is_about_targets(clause) for clause in moods):
        return "undecided"
    if doubt := next((aim.doubt for aim in chosen if aim.doubt), None):
        return doubt
    if len(chosen) > 2 or (len(chosen) == 2 and not _is_double(message, chosen[1])):
        return "several_targets"
    players = {aim.options[0].player for aim in chosen}
    for term in (term for aim in chosen for term in rivals(message, aim.clause.terms)):
        if term.follows(Cue.AND, Cue.OR) and players.isdisjoint(term.names("player")):
            return "no_resource"
    return None if cues or _is_bare_declaration(message, chosen) else "not_understood"


def _afterthought(aims: list[Aim], chosen: list[Aim]) -> Doubt | None:
    """A later target with next to nothing said about it may be a change of mind."""
    targets = [aim.target for aim in chosen]
    for aim in aims:
        is_later = aim.clause.index > chosen[-1].clause.index
        if is_later and aim.has_owner and aim.target not in targets and not aim.clause.sentence.strays:
            return "several_targets"
    return None


def _is_about_targets(clause: Clause) -> bool:
    """Being unsure of a date or of one's army list leaves the target as it is."""
    start = clause.sentence.clauses.index(clause)
    rest = [term for each in clause.sentence.clauses[start:] for term in each.terms]
    return not any(t.has(Cue.FORECAST, Cue.PLAY) and not t.has(*INTENT) for t in rest) and (
        sum(term.is_unknown for term in rest) < _FEW_WORDS
    )


def _is_double(message: Message, second: Aim) -> bool:
    lead = second.span[: second.span.index(second.grounds[0])]
    if any(term.has(Cue.OR) for term in lead):
        return False
    used = any(message.names_ability(term, "double_attack") for term in message.terms)
    announced = message.has(Cue.DOUBLE) or (used and message.author_has("double_attack"))
    return announced or any(term.has(Cue.AND, Cue.AS_WELL) for term in lead)


def _is_bare_declaration(message: Message, chosen: list[Aim]) -> bool:
    """With no verb, the names must be nearly all that is said, or stand under a turn's heading."""
    first = chosen[0]
    clause, anchor = first.clause, first.grounds[0]
    headed = any(t.has(Cue.TURN, Cue.NOW, Cue.CORRECTION) or t.ordinal for t in message.terms)
    if clause.sentence.has(Cue.WRONG, Cue.ELSEWHERE) and not clause.sentence.has(Cue.CORRECTION):
        return False
    if _has_unknown_verb(first):
        return True
    if first.has_owner and message.private:
        return headed or clause.strays <= _FEW_WORDS
    if first.has_owner:
        return headed or not (clause.sentence.strays or message.stray_words > _FEW_WORDS)
    terse = clause.sentence.strays <= 1 and anchor.mention is not None
    return message.private and terse and (headed or not message.stray_words)


def _has_unknown_verb(aim: Aim) -> bool:
    """ "Claiminu X", "mano kariai apgula X": the only unknown word is what is done to the target."""
    clause = aim.clause
    verbs = [term for term in clause.terms if term.is_stray and term not in aim.grounds]
    if len(verbs) != 1 or any(term.is_verb for term in clause.terms):
        return False
    is_object = "accusative" in aim.grounds[0].cases or clause.has(Cue.TOWARDS, Cue.AGAINST)
    army = any(term.person == "me" and term.precedes(Cue.ARMY) for term in clause.terms)
    return is_object and (verbs[0].sounds_like_own_verb or army)


def _without_aim(
    message: Message, moods: Moods, meant: list[Clause], cues: list[Term]
) -> Unclear | None:
    """No resource is meant outright, yet the author may be trying to declare."""
    sealed_letter = message.private and message.in_planning and message.by_player
    for clause in meant:
        named = rivals(message, clause.sentence.terms)
        urged = clause.saying(*INTENT) if message.in_planning else clause.saying(Cue.ATTACK)
        if urged and clause.has(Cue.ELSEWHERE):
            continue
        pointed = [t for t in rivals(message, clause.terms) if t.cases != {"other"}]
        if named and (clause.saying(Cue.ATTACK) or (urged and pointed and message.in_planning)):
            options = holdings(message, pointed or named)
            return unclear("no_resource", urged + named, _attacks(options))
    hedged = having(moods, Mood.SUPPOSED, Mood.DOUBTED, *[Mood.ASKED] * sealed_letter)
    aims = find_aims(message, hedged)
    if aims and message.in_planning and any(clause.saying(*INTENT) for clause in hedged):
        return unclear("undecided", aims[0].grounds, _candidates(aims))
    plain = [
        term
        for clause in meant
        if not clause.has(Cue.ELSEWHERE)
        for term in clause.saying(*INTENT)
        if term.has(Cue.ATTACK) or clause.has(Cue.RESOURCE, Cue.NEUTRAL, Cue.ASSAULT)
    ]
    if message.in_planning and any(term.person == "me" for term in plain):
        neutral = [Target(player=None, resource=name) for name in message.scene.neutral]
        elsewhere = _candidates(find_aims(message, having(moods, Mood.ASIDE)))
        return unclear("no_target", plain, [*elsewhere, *_attacks(neutral)])
    named = [t for clause in meant for t in rivals(message, clause.terms) if t.is_sure_name]
    if sealed_letter and named and (cues or message.has(Cue.TURN) or not message.stray_words):
        return unclear("no_resource", named, _attacks(holdings(message, named)))
    return None


def attack_candidates(message: Message, clauses: list[Clause]) -> list[Attack]:
    """Whatever these clauses might be pointing at, likeliest first."""
    named = rivals(message, [term for clause in clauses for term in clause.terms])
    guesses = chain(_candidates(find_aims(message, clauses)), _attacks(holdings(message, named)))
    return list(islice(guesses, MOST_CANDIDATES - 1))


def _candidates(aims: list[Aim]) -> Iterator[Attack]:
    yield from _attacks(option for aim in aims for option in aim.options)
    settled = list(dict.fromkeys(aim.target for aim in aims if aim.target))
    if len(settled) == 2:
        yield Attack(targets=tuple(settled))


def _attacks(targets: Iterable[Target]) -> Iterator[Attack]:
    return (Attack(targets=(target,)) for target in targets)
