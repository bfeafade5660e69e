"""Seeded packs, from every combination of the vocabulary that passes the check."""

from functools import cache
from itertools import product
from random import Random
from typing import get_args

import msgspec

from engine.registry import read_pack
from engine.whisperer.content.card_checks import card_problems
from engine.whisperer.content.cards import ELEMENTS, TRAITS, Card, Chosen, Kind, Verb, When, Whom
from tests.engine.generating import pack_file
from tests.engine.whisperer.support import CONTENT

NAMES = ("W" * 22, "Zed, the Bold", "Spark", "Жар-птица", "Play Spark", "Eye of the Old Storm", "Ænon’s Ω")


def effect(rng, verb, whom, most=3, tokens=("wisp",)):
    details = {
        "buff": {"attack": rng.randint(-most, most), "health": rng.choice((-1, 1)) * rng.randint(1, most)}
        | ({"grant": rng.choice(list(TRAITS))} if rng.random() < 0.4 else {}),
        "summon": {"amount": rng.randint(1, most), "token": rng.choice(tokens)},
        **{
            each: {"amount": rng.randint(1, most), "element": rng.choice(("fire", "every"))}
            for each in ("devote", "regain")
        },
        **{each: {} for each in ("wake", "destroy", "vanquish", "return")},
    }
    return {"do": verb, "to": whom} | details.get(verb, {"amount": rng.randint(1, most)})


@cache
def sound_cards():
    """A card for each kind, trigger, effect and target that go together, under those four."""
    found, rng = {}, Random(0)
    for key in product(get_args(Kind), get_args(When), get_args(Verb), get_args(Whom)):
        kind, when, verb, whom = key
        aim = whom if whom in get_args(Chosen) else ""
        if kind != "swift" or when == "cast":
            ability = {"when": when, "aim": aim, "effects": [effect(rng, verb, "target" if aim else whom)]}
            row = {
                "id": "odd",
                "name": "Odd",
                "element": "fire",
                "kind": kind,
                "emblem": "imp ring",
                "number": 9000,
            }
            row |= {"abilities": [ability]} | ({"attack": 1, "health": 4} if kind == "soul" else {})
            card = msgspec.convert(row, Card)
            if not next(card_problems(CONTENT, card, ()), None):
                found[key] = card
    return found


@cache
def _by_trigger():
    found = {}
    for kind, when, verb, whom in sound_cards():
        found.setdefault(kind, {}).setdefault(when, {}).setdefault(verb, []).append(whom)
    return found


def _body(rng, kind, most, tokens, verbs):
    row, room = {"element": rng.choice(ELEMENTS[:2])}, 6
    if kind == "soul":
        row |= {
            "attack": rng.randint(0, most),
            "health": rng.randint(1, most),
            "flurry": rng.choice((1, 1, 2, 5)),
        }
        row |= {trait: True for trait in TRAITS if rng.random() < 0.2} | {
            "stasis": rng.choice((0, 0, 0, 0, 2))
        }
    if kind != "swift" and rng.random() < 0.2:
        row["aura"] = effect(rng, "buff", rng.choice(("allies", "enemies")), 2)
        del row["aura"]["do"]
    triggers, row["abilities"] = _by_trigger()[kind], []
    for when in rng.sample(list(triggers), min(len(triggers), rng.randint(1, 3))):
        chosen, effects = rng.choice(get_args(Chosen)), []
        for verb in rng.choices(verbs, k=min(room, rng.randint(1, 4))):
            whoms = [each for each in triggers[when][verb] if each == chosen or each not in get_args(Chosen)]
            effects.append(effect(rng, verb, rng.choice(whoms), most, tokens))
        room -= len(effects)
        row["abilities"] += [{"when": when, "effects": effects}] if effects else []
    return row


def generated_pack(seed):
    """Its starter Odd is all its own cards. Every other one is made of what feeds a loop."""
    rng = Random(seed)
    most, dearest = rng.choice((2, 4, 20)), rng.choice((0, 2, 5))
    verbs = (
        ("summon", "return", "gain", "buff", "revive", "recall", "regain", "destroy")
        if seed % 2
        else get_args(Verb)
    )
    tokens = ("Echo", "Mote", "Lord of Ash")
    summoned = [
        {"name": name} | _body(rng, "soul", most, tokens, verbs) for name in tokens[rng.randrange(2) :]
    ]
    cards = []
    names = [f"{NAMES[number % len(NAMES)]}{number + 2}" for number in range(14)]
    for name in names:
        kind, cost = rng.choice(("soul", "soul", "swift", "constant")), rng.randint(0, dearest)
        row = {"name": name, "kind": kind, "cost": cost} | _body(rng, kind, most, tokens, verbs)
        if cost > 1 and kind != "constant":
            row |= rng.choice(
                (
                    {},
                    {"high_tide": 1},
                    {"sequence": 1},
                    {"burst": 1},
                    {"recursion": True},
                    {"heavenborn": True},
                )
            )
        cards.append(row)
    starter = {"name": "Odd", "cards": {name: 3 if place else 1 for place, name in enumerate(names)}}
    left_out = [card.name for card in rng.sample(CONTENT.cards, rng.randrange(30))]
    return read_pack(pack_file("whisperer", left_out, token=summoned, card=cards, starter=[starter]))
