"""Reports and the answers to them, by family of wording."""

# ruff: noqa: E501

from tests.parsers.moves.club import brief, hear, table


@table("""
    Stasys | Laimėjau 2:5 | Stasys-Jogaila 5:2 Stasys
    Stasys | Jogailai pralaimėjau penki du | Stasys-Jogaila 2:5 Jogaila
    Stasys | Jogaila buvo stipresnis, 5:2. | Stasys-Jogaila 2:5 Jogaila
    Stasys | Deja, nepavyko laimėti, 2:5. | Stasys-Jogaila 2:5 Jogaila
    Stasys | Pavyko nugalėti Jogailą 5:2 | Stasys-Jogaila 5:2 Stasys
    Stasys | Gavau nuo Jogailos 1:6 | Stasys-Jogaila 1:6 Jogaila
    Stasys | Buvau sutriuškintas Jogailos, 0:7 | Stasys-Jogaila 0:7 Jogaila
    Stasys | Pergalė atiteko Jogailai, 5:2 | Stasys-Jogaila 2:5 Jogaila
    Stasys | Mūšis baigėsi Jogailos pergale 5:2 | Stasys-Jogaila 2:5 Jogaila
    Stasys | Nugalėtojas: Jogaila. Rezultatas: 5:2 | Stasys-Jogaila 2:5 Jogaila
    Stasys | Stasys 5, Jogaila 2 | Stasys-Jogaila 5:2 Stasys
    Stasys | Ariadna 5 : 2 Nomads | Stasys-Jogaila 5:2 Stasys
    Stasys | Aš surinkau penkis taškus, Jogaila du. | Stasys-Jogaila 5:2 Stasys
    Stasys | 5 SPT man, 2 SPT Jogailai | Stasys-Jogaila 5:2 Stasys
    Stasys | Laimėjau 5:2. Kas galėjo pagalvoti? | Stasys-Jogaila 5:2 Stasys
    Stasys | Laimėjau 5:2, kitą kartą būsiu švelnesnis | Stasys-Jogaila 5:2 Stasys
    Stasys | Jei kam įdomu, laimėjau 5:2. | Stasys-Jogaila 5:2 Stasys
    Stasys | Pranešu, kad Jogaila laimėjo 5:2. | Stasys-Jogaila 2:5 Jogaila
    Stasys | Po dviejų ėjimų pralaiminėjau 0:2, bet galiausiai laimėjau 4:3 | Stasys-Jogaila 4:3 Stasys
    Stasys | Laimėjau iniciatyvą. Jogaila nušovė leitenantą. Pralaimėjau 1:4. | Stasys-Jogaila 1:4 Jogaila
    Stasys | Pralaimėjau 1:4. Iniciatyvą laimėjau, bet tai nepadėjo. | Stasys-Jogaila 1:4 Jogaila
    Stasys | Laimėjau 5:2, nors po antro ėjimo buvo 0:2. | Stasys-Jogaila 5:2 Stasys
    Stasys | Laimėjau 5:2, ačiū Mariui už stalą. Revanšas 18:30. | Stasys-Jogaila 5:2 Stasys
    Stasys | Laimėjau 5:2. Pernai jam pralaimėjau 0:6. | Stasys-Jogaila 5:2 Stasys
    Stasys | 3:3, vadinasi laimi besiginantysis | Stasys-Jogaila 3:3 Jogaila
    Stasys | Jogaila pasidavė antrame ėjime. | Stasys-Jogaila - Stasys
    Stasys | Jogaila, gg, tavo pergalė 5:2 | Stasys-Jogaila 2:5 Jogaila
    Magyar | Kiosko paimti nepavyko, 2:4 | Magyar-Mindaugas 2:4 Mindaugas
    Magyar | Kioskas dabar mano, 4:2 | Magyar-Mindaugas 4:2 Magyar
    Darius | Gamyklos neapgyniau, 2:4 | Mindaugas-Darius 4:2 Mindaugas
    Darius | Mindaugo puolimas žlugo, 1:5 | Mindaugas-Darius 1:5 Darius
    Rytas | Apsigyniau 4:1 | Živilė-Rytas 1:4 Rytas
    Rytas | Mūšyje, kur aš puoliau, laimėjau 4:1 | Rytas-Živilė 4:1 Rytas
    Rytas | Živilės puolimą atrėmiau 4:1 | Živilė-Rytas 1:4 Rytas
    kazak_77 | Balys mane sumušė 6:0 | kazak_77-Raudonoji ranka 0:6 Raudonoji ranka
    null | Laimėjau prieš kazak_77 4:1. | kazak_77-Raudonoji ranka 1:4 Raudonoji ranka
    null | Stasys - Jogaila 3:5 | Stasys-Jogaila 3:5 Jogaila
""")
def test_the_winner_and_the_score_are_found(author, text, expected):
    assert brief(hear("execution", author, text)) == expected


@table("""
    Stasys | Laimėjau 4:2, plius man +1 už dažymą. | Stasys-Jogaila 5:2 Stasys
    Stasys | Laimėjau 4:2 be bonusų. Abu dažyti ir be proxy. | Stasys-Jogaila 6:4 Stasys
    Stasys | Ant stalo 3:3, bet aš gaunu tašką už dažymą, o jis ne. | Stasys-Jogaila 4:3 Stasys
    Stasys | 4:3 man, bet Jogaila +1 už dažymą ir +1 be proxy | Stasys-Jogaila 4:5 Jogaila
    Stasys | Laimėjau 6:3 (4+1+1 prieš 2+1) | Stasys-Jogaila 6:3 Stasys
    Stasys | Aš 4+1=5, Jogaila 2+2=4 | Stasys-Jogaila 5:4 Stasys
    Stasys | Laimėjau 4:2, su bonusais 6:3 | Stasys-Jogaila 6:3 Stasys
    Stasys | Laimėjau 5:2, +1 KPT man | Stasys-Jogaila 5:2 Stasys
    Stasys | Laimėjau 5:2. Jogailos armija labai gražiai nudažyta. | Stasys-Jogaila 5:2 Stasys
    Stasys | Laimėjau 5:2 (3 SPT už leitenantą, +1 už dažymą, +1 be proxy) | Stasys-Jogaila 5:2 Stasys
""")
def test_bonuses_are_added_once(author, text, expected):
    assert brief(hear("execution", author, text)) == expected


@table("""
    Stasys | Sužaidėm su Jogaila, 5:2. | unclear
    Stasys | Laimėjau 3:3 | unclear
    Stasys | Lygiosios 4:2 | unclear
    Stasys | Laimėjau prieš Darių 5:2 | unclear
    Stasys | Laimėjau prieš Vytautą 5:2 | unclear
    Stasys | Laimėjau 5:2 dėl Kebabų kiosko | unclear
    Mindaugas | Magyarą įveikiau 5:2, o Dariui pralaimėjau 1:4 | unclear
    Stasys | Tikiuosi laimėti bent 5:2 | chatter
    Stasys | Jei laimėsiu 5:2, statau alaus | chatter
    Stasys | Laimėjau aukcione naują dėžę dažų | chatter
    Stasys | Sveikinu Magyarą su pergale! | chatter
    Stasys | Jogaila, žaidžiam 10:10 ar 12:15? | chatter
    Stasys | Lygiosios reiškia besiginančiojo pergalę, skaityk taisykles. | chatter
    Stasys | Sėkmės, tegul laimi stipresnis | chatter
    Stasys | Pergalė bus mano, Jogaila! | chatter
""")
def test_what_is_no_clear_report(author, text, expected):
    assert brief(hear("execution", author, text)) == expected


@table("""
    Stasys | Patvirtinu, 5:2. | confirm
    Stasys | Taip, viskas teisingai. Ačiū už žaidimą, buvo smagu pažaisti. | confirm
    Stasys | Rezultatui neprieštarauju | confirm
    Stasys | Patvirtinu, pralaimėjau 2:5 | Stasys-Jogaila 2:5 Jogaila
    Stasys | Nesutinku! Jogaila nelaimėjo, mes dar net nežaidėm. | dispute
    Stasys | Jogaila parašė, kad laimėjo 5:2, bet tai netiesa. | dispute
    Stasys | Nepatvirtinu šito rezultato. | dispute
    Stasys | Patvirtinu, šeštadienį 12:00 tinka. | chatter
    Stasys | Sutinku, kad Nomadai per stiprūs šitoje redakcijoje. | chatter
""")
def test_confirmations_and_disputes(author, text, expected):
    assert brief(hear("execution", author, text)) == expected
