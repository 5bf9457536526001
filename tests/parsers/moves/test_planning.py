"""Attacks, withdrawals and deflections, by family of wording."""

# ruff: noqa: E501

from tests.parsers.moves.club import brief, hear, table


@table("""
    Rytas | Bonio restoraną puolu aš. | bonis/Prancūzų restoranas
    Rytas | Restoraną iš Bonio atimsiu. | bonis/Prancūzų restoranas
    Rytas | Mano moratai puola Stasį dėl forposto. | Stasys/Forpostas
    Rytas | Rytas puola Stasį, resursas Forpostas | Stasys/Forpostas
    Rytas | Rytas vs Stasys, Forpostas | Stasys/Forpostas
    Rytas | Forpostas (Stasys) | Stasys/Forpostas
    Rytas | Puolu Stasiui priklausantį forpostą | Stasys/Forpostas
    Rytas | Puolu forpostą, kurį valdo Darius. | Darius/Forpostas
    Rytas | Puolu Darių, nes jis turi Androidų gamyklą. | Darius/Androidų gamykla
    Rytas | Puolu Darių. Mindaugas sakė, kad jo forpostas silpnas. | Darius/Forpostas
    Rytas | Darius turi forpostą. Jį ir puolu. | Darius/Forpostas
    Rytas | Jei dar ne vėlu, puolu Stasio forpostą. | Stasys/Forpostas
    Rytas | Jei niekas dar nepuola Stasio, puolu jo forpostą. | Stasys/Forpostas
    Rytas | Puolu Stasio forpostą, gerai? | Stasys/Forpostas
    Rytas | Puolu Stasio forpostą. Dar nežinau, kada galėsiu žaisti. | Stasys/Forpostas
    Rytas | Puolu Stasio forpostą, o kitą ėjimą eisiu ant Bonio restorano. | Stasys/Forpostas
    Rytas | Magyar puola Bonio restoraną, o aš Stasio forpostą. | Stasys/Forpostas
    Rytas | Bonio restorano nepuolu, puolu Stasio forpostą | Stasys/Forpostas
    Rytas | Norėjau Bonio restorano, bet imu Stasio forpostą | Stasys/Forpostas
    Rytas | Puolu Stasio forpostą, ne Dariaus. | Stasys/Forpostas
    Rytas | Puolu ne Dariaus, o Stasio forpostą. | Stasys/Forpostas
    Rytas | Bonio restoranas vilioja, Mariaus tinklas irgi. Puolu Stasio forpostą. | Stasys/Forpostas
    Rytas | Prašau užregistruoti mano puolimą prieš Stasį dėl Forposto. | Stasys/Forpostas
    Rytas | Puolu Darių, scenarijus Pramoninis šnipinėjimas | Darius/Androidų gamykla
    Rytas | Puolu Tadą, tiekimo liniją | kazak_77/Tiekimo linija
    Rytas | tada puolu tiekimo linija | unclear
    Rytas | puolu kazak77 tiekimo linija | kazak_77/Tiekimo linija
    Rytas | puolu ironduko itakos sfera | Iron Duke/Įtakos sfera
    Rytas | Puolu Boniuko sutartį | bonis/Sutartis su nomadais
    Rytas | Puolu Strateginę poziciją, kuri niekam nepriklauso | neutral/Strateginė pozicija
    Rytas | Puolu Strateginę poziciją (neutralią, ne Gedo) | neutral/Strateginė pozicija
    Rytas | Puolu Strateginę poziciją | unclear
    Darius | Puolu Stasio forpostą. Savo Androidų gamyklos neatiduosiu! | Stasys/Forpostas
    Darius | Man trūksta taškų, todėl Teisėtos pretenzijos. | neutral/Teisėtos pretenzijos
""")
def test_a_target_is_found_in_any_word_order(author, text, expected):
    assert brief(hear("sealed", author, text, "3 ėjimas")) == expected


@table("""
    Rytas | Atšaukiu puolimą prieš Bonį. Puolu Stasio forpostą. | Stasys/Forpostas
    Rytas | Puolu Stasio forpostą vietoj Bonio restorano | Stasys/Forpostas
    Rytas | Keičiu Bonio restoraną į Stasio forpostą. | Stasys/Forpostas
    Rytas | Keičiu taikinį iš Bonio restorano į Stasio forpostą. | Stasys/Forpostas
    Rytas | Puolu Bonio restoraną. Nors ne, Stasio forpostą. | Stasys/Forpostas
    Rytas | Puolu Dariaus forpostą. Oi, ne Dariaus, o Stasio. | Stasys/Forpostas
    Rytas | Puolu Stasio forpostą, o jei nepavyks, Bonio restoraną | Stasys/Forpostas
    Rytas | Puolu Stasio forpostą arba, jei jis užimtas, Bonio restoraną | Stasys/Forpostas
    Rytas | Puolu Stasio forpostą (arba Bonio restoraną, jei Stasys užimtas) | Stasys/Forpostas
    Rytas | Puolu Stasio forpostą, o jei užimtas, tai nieko nepuolu. | Stasys/Forpostas
    Rytas | Puolu Stasio forpostą arba Bonio restoraną | unclear
    Rytas | Jei Magyar puls mane, puolu jo forpostą, jei ne - Bonio restoraną | unclear
    Rytas | Puolu Stasio forpostą. EDIT: atšaukiu puolimą. | withdraw
    Magyar | Puolu Bonio restoraną. Taip pat puolu Stasio forpostą. | bonis/Prancūzų restoranas + Stasys/Forpostas
    Magyar | Naudoju užnugarį: 1) Bonio restoranas 2) Stasio forpostas | bonis/Prancūzų restoranas + Stasys/Forpostas
    Magyar | Turiu Politinį užnugarį, tad puolu Bonio restoraną bei Stasio forpostą | bonis/Prancūzų restoranas + Stasys/Forpostas
    Magyar | Su Politiniu užnugariu puolu Bonio restoraną ir Stasio forpostą | bonis/Prancūzų restoranas + Stasys/Forpostas
    Magyar | Pirmas taikinys Bonio restoranas, antras taikinys Stasio forpostas | bonis/Prancūzų restoranas + Stasys/Forpostas
    Magyar | Politinio užnugario nenaudoju, puolu tik Bonio restoraną | bonis/Prancūzų restoranas
    Magyar | Puolu Bonio restoraną ir Stasį | unclear
""")
def test_changes_of_mind_fallbacks_and_second_targets(author, text, expected):
    assert brief(hear("sealed", author, text)) == expected


@table("""
    Rytas | Kas puola Stasio forpostą? | chatter
    Rytas | Jei būčiau spėjęs, būčiau puolęs Stasio forpostą. | chatter
    Rytas | Tavo vietoje pulčiau Stasio forpostą. | chatter
    Rytas | Siūlau kam nors pulti Stasio forpostą. | chatter
    Rytas | Mane puola Stasys dėl Prekybos posto, bus linksma. | chatter
    Rytas | Stasio forposto tikrai nepulsiu, ten minos. | chatter
    Rytas | Stasio forpostas man visada atrodė gražiai nudažytas. | chatter
    Rytas | Darius rašė: „Puolu Stasio forpostą“. Drąsu. | chatter
    Rytas | Bonio restoranas jau užimtas, gaila. | chatter
    Rytas | Noriu paklausti, kiek taškų duoda Teisėtos pretenzijos | chatter
    Rytas | Stasy, ginsiu savo Prekybos postą iki galo! | chatter
    Rytas | Atšaukiu rytojaus susitikimą. | chatter
    Rytas | Puolimo neatšaukiu. | chatter
    Rytas | Praleidau tavo žinutę, atleisk. | chatter
    Jogaila | Apgaulingo planavimo kol kas nenaudosiu. | chatter
    Jogaila | Apgaulingą planavimą pasilieku kitam kartui. | chatter
    Rytas | Živilė panaudojo Apgaulingą planavimą, tai puolu Stasio forpostą. | Stasys/Forpostas
    Rytas | Galvoju pulti Stasio forpostą, bet dar nežinau. | unclear
""")
def test_talk_about_attacks_is_no_attack(author, text, expected):
    assert brief(hear("open", author, text)) == expected


@table("""
    Rytas | Šį mėnesį nedalyvauju, sesija. | withdraw
    Rytas | pass | withdraw
    Rytas | Šįkart pulti nenoriu. | withdraw
    Rytas | Nusprendžiau šį ėjimą nepulti. | withdraw
    Rytas | Stasio forposto nebepuolu. | withdraw
    Rytas | Mano ankstesnė žinutė nebegalioja, nieko nepulsiu | withdraw
    Rytas | Prašau atšaukti mano puolimą prieš Stasio forpostą. | withdraw
    Rytas | Šį ėjimą teks praleisti. | withdraw
    Rytas | Not attacking this turn. | withdraw
    Jogaila | Apgaulingas planavimas! Mindaugai, ieškokis kito taikinio. | deflect
    Jogaila | Jei mane kas nors puls, naudoju Apgaulingą planavimą. | deflect
    Jogaila | Mindaugas puola mano Bažnyčios paramą, tai naudoju apgaulingą | deflect
    Jogaila | Naudoju Apgaulingą planavimą ir puolu Stasio forpostą. | unclear
    Rytas | Naudoju Apgaulingą planavimą. | deflect
""")
def test_withdrawing_and_deflecting(author, text, expected):
    assert brief(hear("sealed", author, text)) == expected


@table("""
    Naujokas | Dalyvauju! Frakciją pasakysiu vėliau. | join None
    Naujokas | Aš su Bakuninu. | join Nomads
    Naujokas | Ar dar galima prisijungti? Žaisčiau už ALEPH. | join ALEPH
    Naujokas | Registruojuosi, Nomads arba Ariadna, dar nežinau. | join None
    Naujokas | Dalyvausiu. Anksčiau žaidžiau PanO, dabar žaisiu Yu-Jing. | join Yu Jing
    Naujokas | Norėčiau dalyvauti, bet neturiu laiko. | unclear
    Naujokas | Iki kada galima registruotis? | chatter
    Naujokas | Parduodu Ariadnos starterį. | chatter
    Naujokas | Gal dalyvausiu, dar nežinau. | unclear
""")
def test_registration(author, text, expected):
    assert brief(hear("registration", author, text)) == expected
