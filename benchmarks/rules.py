"""Choosing a random legal action and applying it, against python-chess's random plies."""

import time
from collections.abc import Iterator
from itertools import count, islice
from random import Random

import chess

from benchmarks.positions import any_action
from engine import Match
from engine.registry import GAMES

ROUNDS, BATCH = 10, 2000


def chess_plies() -> Iterator[None]:
    board, rng = chess.Board(), Random(0)
    while True:
        moves = list(board.legal_moves)
        if moves and board.ply() < 400:
            board.push(rng.choice(moves))
            yield
        else:
            board = chess.Board()


def actions(game: str) -> Iterator[None]:
    rng = Random(0)
    for number in count():
        match = Match.new(game, b"bench %d" % number)
        while not match.outcome:
            seat, words = any_action(match, rng)
            match = match.play(seat, " ".join(words))
            yield


def main() -> None:
    players = {"python-chess": chess_plies()} | {game: actions(game) for game in GAMES}
    spent = dict.fromkeys(players, 0.0)
    for _ in range(ROUNDS):
        for name, steps in players.items():
            began = time.process_time()
            sum(1 for _ in islice(steps, BATCH))
            spent[name] += time.process_time() - began
    for name, seconds in spent.items():
        print(
            f"{name}: {ROUNDS * BATCH / seconds:,.0f} a second, ratio {spent['python-chess'] / seconds:.2f}"
        )
