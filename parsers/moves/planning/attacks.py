"""Declarations: whether naming a target is an attack, and what else is said of it."""

from typing import Literal, NamedTuple

from parsers.moves.clauses import Clause
from parsers.moves.cues import INTENT, Cue
from parsers.moves.message import FEW_WORDS, Message, evidence, unclear
from parsers.moves.moods import Mood, Moods, having
from parsers.moves.opinion import is_sure
from parsers.moves.planning.aims import (
    Aim,
    as_attacks,
    attacks_on,
    elliptical_aims,
    find_aims,
    points_back,
    recalled_aims,
)
from parsers.moves.planning.choice import choose, doubt_about
from parsers.moves.planning.intent import after_correction, attack_moods, intent
from parsers.moves.terms import Term
from parsers.moves.turns import named_turn
from rules.readings import Attack, Target, Unclear


class _Plan(NamedTuple):
    """A message as far as attacks go."""

    moods: Moods
    meant: list[Clause]
    dropped: list[Clause]
    """Denied, or taken back."""
    cues: list[Term]
    aims: list[Aim]


def read_attack(message: Message) -> Attack | Unclear | None:
    if not (message.in_planning or message.has(Cue.ATTACK)):
        return None
    if not (message.has(*INTENT) or any(term.mention for term in message.terms)):
        return None
    plan = _plan(message)
    if not plan.aims:
        return _no_resource(message, plan) or _hedged(message, plan) or _no_target(message, plan)
    if not _may_declare(message, plan):
        return None
    chosen = choose(message, plan.aims)
    grounds = plan.cues + [term for aim in chosen for term in aim.grounds]
    doubt = doubt_about(message, plan.aims, chosen)
    if _is_dropped_later(plan, chosen[-1]) or _is_disowned(message, chosen[-1]):
        doubt = doubt or "undecided"
    if doubt or not _is_outright(message, plan, chosen[0]):
        return unclear(doubt or "not_understood", grounds, as_attacks(chosen + plan.aims))
    targets = tuple(aim.options[0] for aim in chosen)
    turn = named_turn(message, having(plan.moods, Mood.MEANT))
    if turn and _is_threat(message, turn, chosen[0], plan.cues):
        return (
            unclear("undecided", grounds, as_attacks(chosen)) if message.has(Cue.ATTACK) else None
        )
    given_up = [aim.target for aim in find_aims(message, plan.dropped) if aim.target]
    names = [name for target in targets for name in (target.player, target.resource)]
    return Attack(
        targets=targets,
        turn=turn.count if turn else None,
        relation="instead" if given_up else _relation(plan, chosen),
        instead_of=next((target for target in given_up if target not in targets), None),
        evidence=evidence([*grounds, turn] if turn else grounds, names),
    )


def _plan(message: Message) -> _Plan:
    moods = attack_moods(message)
    meant, dropped = after_correction(message, having(moods, Mood.MEANT))
    dropped += having(moods, Mood.DENIED)
    aims = find_aims(message, meant, dropped)
    if not aims and message.has(Cue.FALLBACK) and not (message.has(Cue.IF) or message.private):
        # In public, a second choice with no first one is what the outrun player now picks.
        meant = having(moods, Mood.MEANT, Mood.SUPPOSED)
        aims = find_aims(message, meant, dropped)
    if len(aims) == 1 and _is_disowned(message, aims[0]):
        later = [clause for clause in meant if clause.index > aims[0].clause.index]
        aims = elliptical_aims(message, later, [aims[0].clause]) or aims
    aims = aims or elliptical_aims(message, meant, dropped + having(moods, Mood.ASIDE))
    aims = aims or elliptical_aims(message, [c for c in meant if c.saying(*INTENT)], meant)
    aims = aims or recalled_aims(message, meant, having(moods, Mood.ASKED, Mood.DOUBTED))
    if not aims and any(map(points_back, meant)):
        aims = recalled_aims(message, meant, having(moods, Mood.ASIDE))
    # A verb outlives the correction of its object.
    spoken = dict.fromkeys([*having(moods, Mood.MEANT), *meant])
    cues = [term for clause in spoken for term in intent(message, clause)]
    return _Plan(moods, meant, dropped, cues, aims)


def _is_dropped_later(plan: _Plan, aim: Aim) -> bool:
    """„Puolu X tinklą. ... Tinklo nereikia.“"""
    later = (c for c in plan.dropped if c.index > aim.clause.index and not c.names("player"))
    spared = (t for c in later if c.has(Cue.SPARE) and not c.strays for t in c.terms)
    return any(aim.options[0].resource in term.names("resource") for term in spared)


def _is_disowned(message: Message, aim: Aim) -> bool:
    """„Puolu Domo postą. ... Ne Domo, o Jurgio.“"""
    owners = {name for owner in aim.owners for name in owner.names("player")}
    last = max(term.place for term in aim.grounds)
    denied = (t for t in message.terms if t.negated and t.follows(Cue.NOT) and t.place > last)
    bare = (term for term in denied if term.after is None or term.after.is_mark)
    return any(not owners.isdisjoint(term.names("player")) for term in bare)


def _is_threat(message: Message, turn: Term, aim: Aim, cues: list[Term]) -> bool:
    """In public, a later turn in the very clause of the attack is more often talk than a slip."""
    is_later = (turn.count or 0) > message.scene.turn
    home = next(clause for clause in message.clauses if turn in clause.terms)
    of_attack = home is aim.clause or any(cue.person and cue in home.terms for cue in cues)
    return is_later and not message.private and of_attack


def _relation(plan: _Plan, chosen: list[Aim]) -> Literal["instead", "as_well"] | None:
    if any(clause.has(Cue.INSTEAD, Cue.INSTEAD_OF) for clause in plan.meant + plan.dropped):
        return "instead"
    # "Puolu ir X" with nothing for the "ir" to join.
    adds = len(chosen) == 1 and any(
        cue.has(Cue.ATTACK) and cue.precedes(Cue.AND) for cue in plan.cues
    )
    return (
        "as_well" if adds or any(aim.clause.sentence.has(Cue.AS_WELL) for aim in chosen) else None
    )


def _may_declare(message: Message, plan: _Plan) -> bool:
    """Whether naming these things may be a move at all. A post needs more to show than a letter."""
    if any(cue.has(Cue.ATTACK) for cue in plan.cues):
        return True
    if not (message.in_planning and message.by_player):
        return False
    owned = any(aim.owners for aim in plan.aims)
    if not (plan.cues or owned) and Mood.ASKED in plan.moods.values():
        return False  # The heading of a question about the rules.
    terse = not message.strays and (bool(plan.cues) or len(message.clauses) <= FEW_WORDS)
    if message.private or terse or (owned and message.has(Cue.TURN)):
        return True
    return any(_stands_out(aim, plan.cues) or _sounds_declared(message, aim) for aim in plan.aims)


def _sounds_declared(message: Message, aim: Aim) -> bool:
    return bool(aim.owners or aim.anchor.is_sure_name) and is_sure(message, "attack")


def _stands_out(aim: Aim, cues: list[Term]) -> bool:
    after = aim.anchor.after
    if aim.anchor.cases == {"genitive"} and after and after.is_unknown:
        return False  # „Forposto maketas“ is no resource.
    plain = aim.clause.strays < FEW_WORDS and not aim.clause.has(Cue.SEEMED)
    if ((aim.owners or aim.anchor.follows(Cue.THEN)) and aim.target and plain) or _has_unknown_verb(
        aim
    ):
        return True
    urged = not set(cues).isdisjoint(aim.clause.sentence.terms)
    return urged and (bool(aim.owners) or (aim.anchor.is_exact and plain))


def _is_outright(message: Message, plan: _Plan, aim: Aim) -> bool:
    """In public, „einam į klubą“ is an attack only if little else is said, or with the owner."""
    is_slight = not (aim.owners or aim.anchor.is_sure_name or any(map(points_back, plan.meant)))
    if is_slight and aim.clause.strays > aim.anchor.is_stray and not aim.clause.has(*INTENT):
        return False  # One word of a name, among other talk.
    if not plan.cues:
        return _needs_no_verb(message, aim)
    if _is_only_discussed(message, plan, aim):
        return False
    if aim.clause.has(Cue.ELSEWHERE) and not message.private:
        return False
    if message.private or any(cue.has(Cue.ATTACK, Cue.ASSAULT) for cue in plan.cues):
        return True
    owned = any(owner in aim.clause.terms for owner in aim.owners)
    plain = aim.clause.strays < FEW_WORDS and not aim.clause.has(Cue.DAY)
    return owned or plain or _sounds_declared(message, aim)


def _is_only_discussed(message: Message, plan: _Plan, aim: Aim) -> bool:
    """„Visi galvoja, kad puolu X“, and in public „pulti X būtų kvaila“."""
    clause, lead = aim.clause, aim.clause.previous
    if lead and clause.opens_with(Cue.THAT) and clause.has(Cue.ATTACK):
        vouched = lead.has(Cue.STATE, *INTENT) or any(_is_speaker(t) for t in lead.terms)
        passed_on = lead.names("player") or not message.private
        return passed_on and not vouched and not lead.names("resource")
    if message.private or any(
        c.person or " " in c.typed or not c.has(Cue.ATTACK) for c in plan.cues
    ):
        return False
    judged = clause.sentence.strays or clause.has(Cue.FORECAST)
    own = any(term.is_first_person for term in clause.sentence.terms)
    return bool(judged) and not own and not _sounds_declared(message, aim)


def _is_speaker(term: Term) -> bool:
    """Not „mano“, which before „kad“ is „they think“."""
    return term.person == "me" and not (term.is_mine and term.after and term.after.is_mark)


def _needs_no_verb(message: Message, aim: Aim) -> bool:
    """The names must be nearly all that is said, or stand under a turn's heading."""
    sentence = aim.clause.sentence
    if sentence.has(Cue.WRONG, Cue.ELSEWHERE) and not sentence.has(Cue.CORRECTION):
        return False
    if aim.clause.has(Cue.POINTS, Cue.WROTE):
        return False  # A remark on the tables.
    if not message.private and sentence.has(Cue.ALLOWED, Cue.STAYS) and not sentence.has(Cue.IF):
        return False  # A list of what is still free.
    if _has_unknown_verb(aim) or _sounds_declared(message, aim):
        return True
    headed = message.has(Cue.TURN, Cue.NOW, Cue.CORRECTION) or any(t.ordinal for t in message.terms)
    if aim.anchor.is_sure_name and aim.anchor.follows(Cue.THEN) and not aim.anchor.after:
        return True  # „Tada Forpostas“
    if not aim.owners:
        return message.private and sentence.strays <= 1 and (headed or not message.strays)
    if message.private:
        return headed or aim.clause.strays <= FEW_WORDS
    return not aim.clause.strays and (
        message.strays <= FEW_WORDS or (headed and not sentence.strays)
    )


def _has_unknown_verb(aim: Aim) -> bool:
    """„Claiminu X“, „mano kariai apgula X“: an unknown word is what is done to the target."""
    clause = aim.clause
    strays = [term for term in clause.terms if term.is_stray and term not in aim.grounds]
    if not 1 <= len(strays) <= 1 + bool(aim.owners) or any(term.is_verb for term in clause.terms):
        return False
    is_object = "accusative" in aim.anchor.cases or clause.has(Cue.TOWARDS, Cue.AGAINST)
    by_army = any(term.is_mine and term.precedes(Cue.ARMY) for term in clause.terms)
    return is_object and (by_army or any(term.sounds_like_own_verb for term in strays))


def _no_resource(message: Message, plan: _Plan) -> Unclear | None:
    """A player is attacked, but for what?"""
    for clause in plan.meant:
        cues = clause.saying(*INTENT) if message.in_planning else clause.saying(Cue.ATTACK)
        of_own = any(t.is_mine and t.after and t.after.names("resource") for t in clause.terms)
        if not cues or clause.has(Cue.ELSEWHERE) or of_own:
            continue
        named = [term for term in message.rivals(clause.terms) if term.cases != {"other"}]
        if clause.saying(Cue.ATTACK):
            named = named or message.rivals(clause.sentence.terms)
        if named:
            said = {name for term in message.terms for name in term.names("resource")}
            held = sorted(message.holdings(named), key=lambda target: target.resource not in said)
            return unclear("no_resource", cues + named, attacks_on(held))
    return None


def _hedged(message: Message, plan: _Plan) -> Unclear | None:
    """The only target hangs on an „if“ or a „maybe“, or a player's letter asks for it."""
    if not message.in_planning:
        return None
    moods = [Mood.SUPPOSED, Mood.DOUBTED]
    own = any(term.person == "me" and term.says(Cue.ATTACK) for term in message.terms)
    wonders = message.has(Cue.ASKING, Cue.IF, Cue.MAYBE)
    if message.by_player and (message.private or (own and not wonders)):
        moods.append(Mood.ASKED)
    clauses = [c for c in having(plan.moods, *moods) if not _only_frames(c)]
    aims = find_aims(message, clauses)
    cues = INTENT if any(aim.owners for aim in aims) else (Cue.ATTACK, Cue.CHOOSE)
    if aims and any(clause.saying(*cues) for clause in clauses):
        return unclear("undecided", aims[0].grounds, as_attacks(aims))
    return None


def _only_frames(clause: Clause) -> bool:
    """„Jei pulčiau X, koks būtų scenarijus?“ and „ar X veikia, kai puolu?“ only ask."""
    return clause.sentence.question and (clause.has(Cue.IF) or clause.opens_with(Cue.BECAUSE))


def _no_target(message: Message, plan: _Plan) -> Unclear | None:
    cues = [
        term
        for clause in plan.meant
        if message.in_planning and not clause.has(Cue.ELSEWHERE)
        for term in clause.saying(*INTENT)
        if term.person == "me" and clause.has(Cue.ATTACK, Cue.RESOURCE, Cue.NEUTRAL, Cue.ASSAULT)
        if message.private or not term.has(Cue.ASKING)  # „Spėkit, ką puolu“
    ]
    if not cues:
        return None
    passed_over = as_attacks(find_aims(message, having(plan.moods, Mood.ASIDE)))
    neutral = attacks_on(Target(player=None, resource=name) for name in message.scene.neutral)
    return unclear("no_target", cues, [*passed_over, *neutral])
