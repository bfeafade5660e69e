"""Pairing the largest league, round after round, with made-up results."""

import time
from dataclasses import replace
from random import Random

from bot.tournament import Format, Pairing, Result, next_round, standings

RESULTS = [(Result.WIN, Result.LOSS), (Result.LOSS, Result.WIN)] * 4 + [(Result.DRAW, Result.DRAW)]


def main(players: float = 256, rounds: float = 9) -> None:
    for format in Format:
        for shape in ((1, 1), (3, 1)):
            rng, slowest = Random(0), 0.0
            history: list[Pairing] = []
            for number in range(int(rounds)):
                # One enters late, which makes a round robin leave its schedule and use the matching too.
                entrants = range(int(players) - (number == 0 and format is not Format.KNOCKOUT))
                began = time.process_time()
                pairings = next_round(format, shape, entrants, history)
                slowest = max(slowest, time.process_time() - began)
                history += [p if p.is_over else replace(p, results=rng.choice(RESULTS)) for p in pairings]
            began = time.process_time()
            standings(format, entrants, history)
            ranking = time.process_time() - began
            print(
                f"{format}, {shape[0]} v {shape[1]}: slowest round {slowest:.2f} s, standings {ranking:.3f} s"
            )
