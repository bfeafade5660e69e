"""Pairing the largest league, round after round, with made-up results."""

import time
from dataclasses import replace
from random import Random

from bot.tournament import Format, Pairing, Result, champions, next_round, standings
from bot.tournament.values import DUEL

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
    _whole_round_robin(int(players))


def _whole_round_robin(players: int) -> None:
    rng, format, entrants = Random(0), Format.ROUND_ROBIN, range(players)
    history: list[Pairing] = []
    while pairings := next_round(format, DUEL, entrants, history):
        history += [p if p.is_over else replace(p, results=rng.choice(RESULTS)) for p in pairings]
    began = time.process_time()
    standings(format, entrants, history)
    ranking = time.process_time() - began
    last_wave = [replace(p, results=()) if p.round > history[-1].round - 4 else p for p in history]
    began = time.process_time()
    champions(format, entrants, last_wave)
    title = time.process_time() - began
    print(
        f"{len(history)} pairings: standings {ranking:.2f} s; the title, with four rounds live, {title:.2f} s"
    )
