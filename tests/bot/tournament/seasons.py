"""Ways to write a league down, and to play one."""

from dataclasses import replace

from bot.tournament import Pairing, Result, next_round

DUEL, TEAM = (1, 1), (3, 1)
WON, LOST = (Result.WIN, Result.LOSS), (Result.LOSS, Result.WIN)
DRAWN, BOTH_LOST = (Result.DRAW,) * 2, (Result.LOSS,) * 2
_SIGNS = {">": WON, "<": LOST, "=": DRAWN, "x": BOTH_LOST, "?": ()}


def written(*rounds):
    """Each round is like "1>2 3=4 5<6! 7": 1 beat 2, a draw, 6 won by forfeit, and a bye. 123>4 is a team."""
    history = []
    for number, tables in enumerate(rounds, 1):
        for table in tables.split():
            sign = next((sign for sign in _SIGNS if sign in table), None)
            sides = tuple(tuple(map(int, side)) for side in table.rstrip("!").split(sign))
            history.append(Pairing(number, sides, _SIGNS.get(sign, ()), table.endswith("!")))
    return history


def decided(pairings, rng, results=(WON, WON, LOST, LOST, DRAWN)):
    return [each if each.is_over else replace(each, results=rng.choice(results)) for each in pairings]


def played(format, shape, entrants, rng, rounds=1000, history=(), **how):
    history = list(history)
    for _ in range(rounds):
        if not (pairings := next_round(format, shape, entrants, history)):
            break
        history += decided(pairings, rng, **how)
    return history


def tables(pairings):
    return [pairing.sides for pairing in pairings]


def meetings(pairings):
    return [frozenset(pairing.entrants) for pairing in pairings if not pairing.is_bye]


def sides_of(entrant, history):
    return [p.side_of(entrant) for p in history if entrant in p.entrants and not p.is_bye and not p.unplayed]


def imbalance(entrant, history):
    sides = sides_of(entrant, history)
    return abs(2 * sum(sides) - len(sides))
