"""Seeded packs that reach into every corner of the vocabulary, and a way to play one to its end."""

from functools import partial
from random import Random
from typing import get_args

from msgspec import convert

from engine import Match
from engine.cataclysm import GAME
from engine.cataclysm.content.maps import flaws
from engine.cataclysm.content.packs import problems
from engine.cataclysm.content.schema import LASTING, MEASURED, POWERED, SKILLS, Ability, Content, Emblem
from engine.cataclysm.text.card_text import SPECIALS
from engine.play.players import advise
from engine.registry import edition, read_pack
from tests.engine.generating import pack_file

_NAMES = (
    "Fire",
    "Bolt",
    "Charge",
    "Pick Davin",
    "Move e5",
    "Orders 12",
    "Жар",
    "Ωμέγα",
    "a/b",
    "{0} *x*",
    "W" * 20,
)


file_of = partial(pack_file, "cataclysm")


class Designer:
    """It knows the vocabulary and the limits, but not which words go together: the check tells it."""

    def __init__(self, seed):
        self.rng = Random(seed)
        self.wildness = self.rng.choice((0, 0.1, 0.5))
        self.names = iter([*self.rng.sample(_NAMES, len(_NAMES)), *(f"Thing no. {n}" for n in range(9999))])

    def number(self, least, usual, most):
        return (
            self.rng.choice((least, most))
            if self.rng.random() < self.wildness
            else self.rng.randint(least, usual)
        )

    def effect(self, kind):
        amount = self.number(1, 4, 10) if kind in problems.SMALL else self.number(1, 20, 100)
        turns = self.number(1, 2, 5) if kind in LASTING else 0
        return {"kind": kind, "amount": amount if kind in LASTING | MEASURED else 0, "turns": turns}

    def ability(self, is_alone=False):
        rng, name = self.rng, next(self.names)
        while True:
            first = rng.choice([*sorted(problems.TARGETS), *["damage"] * 12])
            target = rng.choice(problems.TARGETS[first])
            others = [kind for kind in sorted(problems.TARGETS) if target in problems.TARGETS[kind]]
            kinds = [first, *rng.choices(others, k=rng.randrange(3))]
            row = {
                "name": name,
                "cost": self.number(1, 5, 12),
                "target": target,
                "effects": [self.effect(kind) for kind in rng.sample(kinds, len(kinds))],
                "reach": 0 if target == "self" else self.number(1, 7, 10),
                "radius": rng.randint(1, 2) if target == "area" else 0,
                "power": self.number(1, 12, 100) if POWERED.intersection(kinds) else 0,
                "skills": rng.sample(SKILLS, rng.randint(1, 3)),
                "scaling": rng.choice((0, 25, 50, 100)),
                "trigger": rng.choice(("", "", "", "", "self", "ally", "either")),
            }
            card = convert(row | {"id": "card"}, Ability)
            alone = Content((card,), (), ())
            faults = [each for each in problems.find(alone) if each.path]
            if not faults and not (is_alone and card.needs_ally):
                return row

    def character(self, villain):
        rng = self.rng
        kind = rng.choice(sorted(SPECIALS.keys() - (problems.FOR_ALLIES if villain else set())))
        amount = self.number(1, 4, 10 if kind in problems.SMALL else 100)
        limit = self.number(1, 4, problems.LIMITS[kind][1]) if kind in problems.LIMITS else 0
        return {
            "name": next(self.names),
            "villain": villain,
            "hp": self.number(25, 250 if villain else 90, 999),
            "recovery": self.number(0, 3, 100),
            "emblem": rng.choice(get_args(Emblem)),
            "title": rng.choice(("", "W" * 30)),
            "story": rng.choice(("", "W" * 500, "Word " * 99)),
            "special": {"name": "W" * 20, "kind": kind, "amount": amount, "limit": limit},
            "talents": [self.ability(villain), self.ability(villain)],
        }

    def map(self):
        while True:
            tiles = self.rng.choice(("....11#", "1122223", "33333332#", "." * 30 + "#"))
            rows = ["".join(self.rng.choices(tiles, k=15)) for _ in range(15)]
            if not any(flaws("".join(reversed(rows)))):
                return {"name": "W" * 24, "rows": rows}

    def pack(self):
        """Half of them leave out nearly all that is standard, so that their own things must be played."""
        standard = GAME.content()
        names = [each.name for each in (*standard.abilities, *standard.characters, *standard.maps)]
        return read_pack(
            file_of(
                leave_out=self.rng.sample(names, self.rng.choice((5, 30, len(names) - 2, len(names)))),
                ability=[self.ability() for _ in range(self.rng.randint(5, 9))],
                character=[self.character(villain) for villain in (False, False, False, True)],
                map=[self.map()],
            )
        )


def positions(pack, level, seed):
    """Each of one match, with the pack's own characters and cards where it has them."""
    rng = Random(seed)
    lineup = GAME.packs.trial_picks(pack.content, pack.changes, rng)
    options = {option.key: rng.choice(option.values).key for option in GAME.options_for(pack.content)}
    match = Match.begin(edition("cataclysm", options | {"storm": "share"}, pack.content_json), b"%d" % seed)
    planned = dict.fromkeys(lineup.actions)
    while not match.outcome:
        yield match
        seat = rng.choice(match.waiting_on)
        offered = [option.token for option in match.choices(seat).options]
        words = next((words for own, words in planned if own == seat and words[0] in offered), None)
        planned.pop((seat, words), None)
        if not words and rng.random() < 0.05:
            words = ("orders", rng.choice(match.choices(seat, ("orders",)).options).token, "ask")
        match = match.play_words(
            seat, words or advise(match.edition, level, seat, match.table(seat), rng).words
        )
    yield match
