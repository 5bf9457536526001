"""Clubs dealt at random, of players whose names are awkward to read."""

import random

from parsers.pack import builtin_pack

RED_HAND = "Raudonoji ranka"
PLAYERS = """
    Aras>Arą, Bitė>Bitę, Cezaris>Cezarį, Dundulis>Dundulį, Ežys>Ežį, Tadas>Tadą, Rytas>Rytą,
    Lina>Liną, Darius>Darių, Marius>Marių, bonis>bonį, Starfish>Starfishą, Magyar>Magyar,
    Geležinis Vilkas>Geležinį Vilką, Vilkas>Vilką, tauras>taurą, Kęstutis>Kęstutį,
    Rūta>Rūtą, kazak_77>kazak_77, Iron Duke>Iron Duke'ą, Sultonas>Sultoną, Nomadas>Nomadą,
    Vakaras>Vakarą, Karas>Karą, Ūla>Ūlą, Ona>Oną, Jonas>Joną, Ąžuolas>Ąžuolą,
    Perkūnas>Perkūną, Gynėjas>Gynėją, Lapė>Lapę, Žaltys>Žaltį, Riteris>Riterį, Akmuo>Akmenį,
    Audra>Audrą, Vėjas>Vėją, Kovas>Kovą, Liepa>Liepą, Pirmas>Pirmą,
    Žaidėjas 12>Žaidėją 12, Žaidėjas 1>Žaidėją 1, P3>P3, Ugnius>Ugnių, Nerijus>Nerijų,
    Neo>Neo, Meška>Mešką, Imperatorius>Imperatorių, Auka>Auką, Ronin88>Ronin88
"""
ACCUSATIVES = dict(pair.strip().split(">") for pair in PLAYERS.split(","))
RESOURCES = [resource.name for resource in builtin_pack().resources]


def deal(seed):
    chance = random.Random(seed)
    names = chance.sample(sorted(ACCUSATIVES), 8)
    hands = {name: chance.sample(RESOURCES, 4) for name in names}
    a, b, c, d, e = names[:5]
    neutral = chance.sample([r for r in RESOURCES if r not in hands[d]], 2)
    battles = [
        (a, b, hands[b][0]),
        (b, a, next(r for r in hands[a] if r != hands[b][0])),
        (c, d, neutral[0]),
        (e, RED_HAND, neutral[1]),
        (RED_HAND, e, next(r for r in hands[e] if r != neutral[1])),
        (names[5], RED_HAND, None),
    ]
    world = {
        "master": "null",
        "master_aliases": ["Balys"],
        "turn": 2,
        "players": [{"name": name, "resources": hand} for name, hand in hands.items()],
        "neutral": neutral,
        "extra_resources": [],
        "battles": [
            dict(zip(("attacker", "defender", "resource"), b, strict=True)) for b in battles
        ],
    }
    return chance, names, world
