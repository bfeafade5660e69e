"""Each game's board against python-chess's SVG through CairoSVG at 1024 px."""

import time
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from random import Random

import cairosvg
import chess
import chess.svg
from PIL import Image

import images
from benchmarks.positions import unrelated
from engine.registry import GAMES

WARM_UP, POSITIONS = 100, 200


def chess_boards() -> Iterator["chess.Board"]:
    board, rng = chess.Board(), Random(0)
    while True:
        if board.is_game_over() or board.ply() >= 80:
            board = chess.Board()
        board.push(rng.choice(list(board.legal_moves)))
        yield board


def main() -> None:
    views = {game: [m.view(None) for m in islice(unrelated(game), WARM_UP + POSITIONS)] for game in GAMES}
    spent = dict.fromkeys(("chess", *GAMES), 0.0)
    drawn: dict[str, list[bytes]] = {game: [] for game in GAMES}
    # Taking turns picture by picture gives every contender the same machine.
    for number, board in enumerate(islice(chess_boards(), WARM_UP + POSITIONS)):
        for name in spent:
            began = time.process_time()
            if name in GAMES:
                drawn[name].append(images.board(views[name][number]).data)
            elif number >= WARM_UP - 3:
                cairosvg.svg2png(chess.svg.board(board, lastmove=board.peek(), size=1024).encode())
            spent[name] += time.process_time() - began if number >= WARM_UP else 0
    print(f"python-chess with CairoSVG: {1000 * spent['chess'] / POSITIONS:.1f} ms")
    for game, pictures in drawn.items():
        ratio, width = spent["chess"] / spent[game], Image.open(BytesIO(pictures[0])).width
        print(
            f"{game}: {1000 * spent[game] / POSITIONS:.1f} ms, {ratio:.1f} times as fast, "
            f"{width} px wide, at most {max(map(len, pictures)) / 1000:.0f} KB"
        )
