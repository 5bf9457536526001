"""What a reading carries besides its kind: reasons, candidates, turns and evidence."""

from dataclasses import replace

import pytest

from parsers.moves import alias_to_learn, read
from parsers.pack import builtin_pack
from rules.facts.battle import Battle
from rules.facts.pack import Effects, Named, Resource
from rules.facts.readings import Attack, Join, Result, Target
from rules.state.reader_view import Utterance
from tests.parsers.moves.club import brief, hear, scene


@pytest.mark.parametrize(
    ("phase", "text", "reason", "likeliest"),
    [
        ("sealed", "Puolu Stasį.", "no_resource", "Stasys/Sandėris su velniu"),
        ("sealed", "Puolu Forpostą.", "several_targets", "Magyar/Forpostas"),
        ("sealed", "Puolu Bonio kioską.", "not_held", "Mindaugas/Kebabų kioskas"),
        ("sealed", "Puolu Vytauto restoraną.", "unsure_name", "bonis/Prancūzų restoranas"),
        ("sealed", "Gal pulsiu Stasio forpostą.", "undecided", "Stasys/Forpostas"),
        ("sealed", "Puolu neutralų resursą.", "no_target", "neutral/Strateginė pozicija"),
        ("sealed", "Laimėjau prieš Stasį 5:2.", "no_battle", None),
        ("execution", "Laimėjau 5:2.", "several_battles", "Živilė-Rytas 2:5 Rytas"),
        ("execution", "Laimėjau prieš Stasį 5:2.", "no_battle", "Živilė-Rytas 2:5 Rytas"),
    ],
)
def test_a_doubt_has_a_reason_and_ranked_candidates(phase, text, reason, likeliest):
    reading = hear(phase, "Rytas", text)
    assert reading.reason == reason
    assert [brief(each) for each in reading.candidates[:1]] == ([likeliest] if likeliest else [])
    assert len(set(reading.candidates)) == len(reading.candidates) <= 6


@pytest.mark.parametrize(
    ("text", "reason"),
    [("Dėl posto sužaidėm 5:2.", "no_winner"), ("Dėl posto lygiosios 5:2.", "score_conflict")],
)
def test_a_score_with_no_winner_is_offered_both_ways(text, reason):
    reading = hear("execution", "Rytas", text)
    assert reading.reason == reason
    offered = {brief(each) for each in reading.candidates[:2]}
    assert offered == {"Živilė-Rytas 5:2 Živilė", "Živilė-Rytas 2:5 Rytas"}


@pytest.mark.parametrize(
    ("subject", "lead", "turn"),
    [
        ("3-ias ėjimas", "", 3),
        ("Ėjimas Nr. 4", "", 4),
        ("IV ėjimas", "", 4),
        ("Turn 2", "", 2),
        ("3. ėjimas", "", 3),
        ("Ketvirtas", "", 4),
        ("", "Antruoju ėjimu", 2),
        ("Trečias ėjimas", "Ketvirtas ėjimas.", 4),
        ("RE: Antras ėjimas", "", None),
        ("", "Antrą ėjimą pralaimėjau, tad", None),
        ("", "Antras bandymas:", None),
    ],
)
def test_the_turn_that_is_named(subject, lead, turn):
    assert hear("sealed", "Rytas", f"{lead} puolu Stasio forpostą.", subject).turn == turn


def test_a_replys_subject_is_read_only_if_there_is_no_text():
    subject = "RE: 2 ėjimas, puolu Stasio forpostą"
    assert hear("sealed", "Rytas", "Ačiū!", subject).kind == "chatter"
    alone = hear("sealed", "Rytas", "", subject)
    assert (brief(alone), alone.turn) == ("Stasys/Forpostas", None)


def test_the_target_that_is_given_up_is_kept():
    reading = hear("sealed", "Magyar", "Vietoj Bonio restorano puolu Stasio forpostą.")
    assert reading.relation == "instead"
    assert reading.instead_of == Target(player="bonis", resource="Prancūzų restoranas")


def test_evidence_says_what_each_name_was_taken_for():
    reading = hear("sealed", "Rytas", "Sveikas! Puolu Mindę, gamyklą.", "3 ėjimas")
    assert [(found.words, found.role, found.means) for found in reading.evidence] == [
        ("3", "turn", None),
        ("Puolu", "cue", None),
        ("Mindę", "player", "Mindaugas"),
        ("gamyklą", "resource", "Ginkluotės gamykla"),
    ]


@pytest.mark.parametrize(
    ("text", "battle"),
    [
        ("Patvirtinu.", None),
        ("Patvirtinu Dariaus rezultatą.", "3.7"),
        ("Dėl kiosko nesutinku.", "3.1"),
    ],
)
def test_a_reply_names_a_battle_only_if_its_words_do(text, battle):
    assert hear("execution", "Mindaugas", text).battle == battle


@pytest.mark.parametrize(
    ("phase", "text", "step"),
    [
        ("registration", "1 ĖJIMAS. Planavimo fazė prasideda! Pvz.: „Puolu Bonį“.", "open_turn"),
        ("between", "Pradedam 4 ėjimą. Laukiu jūsų žinučių.", "open_turn"),
        ("between", "Kampanija baigta! Ačiū visiems.", "finish"),
        ("sealed", "Liko be taikinio: Rytas, Stasys.", "close_sealed"),
        ("sealed", "Magyar puola Mindaugą\nStarfish puola Bonį", "close_sealed"),
        ("between", "Turn 3 begins! Send me your targets by Friday.", "open_turn"),
        ("open", "Planning is over. Play by the 20th.", "close_planning"),
        ("open", "Planavimas baigtas – į mūšį!", "close_planning"),
        ("open", "3.1 Magyar - Mindaugas\n3.2 Starfish - bonis", "close_planning"),
        ("execution", "3 ĖJIMAS BAIGTAS. Stasys laimėjo 5:2.", "close_turn"),
        ("execution", "Magyar - Mindaugas 5:2\nStarfish - bonis 1:4", None),
        ("between", "3 ĖJIMAS BAIGTAS. Stasys laimėjo 5:2.", None),
        ("open", "Planavimo fazė baigiasi, kai tai paskelbia KM.", None),
        ("sealed", "Primenu: planavimo fazė prasidėjo, iki ketvirtadienio laukiu žinučių.", None),
    ],
)
def test_the_masters_own_announcement_is_noticed_and_is_no_move(phase, text, step):
    reading = hear(phase, "null", text)
    assert (reading.kind, reading.announces) == ("chatter", step)


@pytest.mark.parametrize(
    ("phase", "text", "expected"),
    [
        ("open", "Puolu Bonio restoraną.", "bonis/Prancūzų restoranas"),
        ("open", "Šį ėjimą nieko nepuolu.", "withdraw"),
        ("open", "Pavyzdys. Puolu Bonio restoraną.", "chatter"),
        ("open", "Planavimas baigtas. Puolu Bonio restoraną.", "chatter"),
        ("execution", "Laimėjau 5:2.", "Stasys-Jogaila 5:2 Stasys"),
        ("execution", "Patvirtinu.", "confirm"),
        ("execution", "Magyar įveikė Mindaugą 3:1.", "Magyar-Mindaugas 3:1 Magyar"),
    ],
)
def test_a_master_who_also_plays_makes_his_own_moves(phase, text, expected):
    base = scene(phase)
    playing = replace(base, cast=replace(base.cast, master=Named(name="Stasys")))
    assert brief(read(Utterance("post", "Stasys", "", text), playing)) == expected


def test_a_question_to_an_opponent_who_has_just_reported_is_not_let_pass():
    base = scene("execution")
    reported = replace(base.battles[5], reports={"Jogaila": "his report"})
    utterance = Utterance("post", "Stasys", "", "Jogaila, tu rimtai?")
    assert read(utterance, base).kind == "chatter"
    assert read(utterance, replace(base, battles=[reported])).candidates[0].kind == "dispute"


def test_a_stakes_name_outweighs_another_battles_scenario_of_that_name():
    base = scene("execution")
    catalogue = base.cast.pack.catalogue
    line = "Tiekimo linija"
    staged = next(r for r in catalogue.values() if r.scenario == line and r.name != line)
    battles = [
        Battle(3, "3.1", "Stasys", "Jogaila", Target(player="Jogaila", resource=line)),
        Battle(3, "3.2", "Jogaila", "Stasys", Target(player="Stasys", resource=staged.name)),
    ]
    text = f"Mūšis prieš Jogailą dėl resurso „{line}“. Laimėjau 5:2."
    reading = read(Utterance("post", "Stasys", "", text), replace(base, battles=battles))
    assert brief(reading) == "Stasys-Jogaila 5:2 Stasys"


def test_nothing_depends_on_the_built_in_packs_names():
    smoke = Resource(
        name="Dūmų uždanga", points=1, scenario="Rūkas", effects=Effects(ability="deflection")
    )
    changes = {
        "name": "Kita",
        "red_hand": Named(name="Piratai"),
        "resources": (smoke,),
        "painted_bonus": 3,
    }
    pack = type(builtin_pack())(army_points=0, hand_size=1, **changes)
    base = scene("execution")
    battle = replace(base.battles[4], defender="Piratai", stake=None)
    other = replace(
        base,
        cast=replace(base.cast, pack=pack),
        hands={"kazak_77": []},
        neutral=[],
        battles=[battle],
    )

    def said(text):
        return brief(read(Utterance("post", "kazak_77", "", text), other))

    assert said("Naudoju dūmų uždangą.") == "deflect"
    assert said("Naudoju Apgaulingą planavimą.") in ("chatter", "unclear")
    assert said("Piratus įveikiau 2:1 be bonusų. Aš dažytas.") == "kazak_77-Piratai 5:1 kazak_77"


def attack(player, resource):
    return Attack(targets=[Target(player=player, resource=resource)])


WIN = Result(battle="3.7", attacker="Mindaugas", defender="Darius", winner="Mindaugas")


@pytest.mark.parametrize(
    ("text", "move", "learnt"),
    [
        ("Puolu Senuką, forpostą", attack("Stasys", "Forpostas"), ("Stasys", "Senuką")),
        (
            "Šiandien puolu Bonio varlinę",
            attack("bonis", "Prancūzų restoranas"),
            ("Prancūzų restoranas", "varlinę"),
        ),
        ("Laimėjau prieš Daktarą", WIN, ("Darius", "Daktarą")),
        ("Dalyvauju su skardinėm", Join(faction="ALEPH"), ("ALEPH", "skardinėm")),
        ("Puolu Stasio forpostą, nekantrauju", attack("Stasys", "Forpostas"), None),
        ("Gavau į skudurus 1:5", WIN, None),
        ("I try to steal it from Stasys", attack("Stasys", "Forpostas"), None),
        ("Puolu Stasį dėl pinigų", attack("Stasys", "Forpostas"), None),
        ("puolu senuka, forposta", attack("Stasys", "Forpostas"), ("Stasys", "senuka")),
        ("Nekantrauju. Puolu forpostą", attack("Stasys", "Forpostas"), None),
    ],
)
def test_a_correction_offers_the_unknown_word_as_an_alias(text, move, learnt):
    assert alias_to_learn(Utterance("pm", "Mindaugas", "", text), scene("sealed"), move) == learnt


def test_an_alias_that_was_learnt_in_one_case_is_known_in_the_others():
    base = scene("sealed")
    players = [
        Named(name=p.name, aliases=["Senuką"] * (p.name == "Stasys")) for p in base.cast.players
    ]
    taught = replace(base, cast=replace(base.cast, players=tuple(players)))
    for text in ("Puolu Senuką, forpostą", "puolu senuko forposta"):
        assert brief(read(Utterance("pm", "Rytas", "", text), taught)) == "Stasys/Forpostas"
