"""Squares, pieces and chess geometry.

A board is 64 characters from a1 to h8: upper case for White, lower case for Black, "." for empty.
A set of squares is an integer with one bit for each.
"""

from collections.abc import Iterable
from functools import lru_cache

WHITE, BLACK = 0, 1
COLOURS = ("White", "Black")
EMPTY = "."
EVERYWHERE = (1 << 64) - 1
KNIGHT_DISTANCE = 3

NAMES = tuple(file + rank for rank in "12345678" for file in "abcdefgh")
SQUARES = {name: square for square, name in enumerate(NAMES)}
KINDS = "QRBNP"
PROMOTIONS = "QRBN"
LETTERS = ("KQRBNP", "kqrbnp")
_WORDS = ("King", "queen", "rook", "bishop", "knight", "pawn")
WORD = {letter: word for letters in LETTERS for letter, word in zip(letters, _WORDS, strict=True)}
CAMP = ((1 << 32) - 1, ((1 << 32) - 1) << 32)


def mask_of(squares: Iterable[int]) -> int:
    return sum(1 << square for square in set(squares))


@lru_cache(maxsize=4096)
def squares_in(mask: int) -> tuple[int, ...]:
    squares = []
    while mask:
        lowest = mask & -mask
        squares.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(squares)


def coloured(kind: str, colour: int) -> str:
    return kind.lower() if colour else kind


def _ray(square: int, across: int, up: int, length: int = 7) -> tuple[int, ...]:
    places = ((square % 8 + across * step, square // 8 + up * step) for step in range(1, length + 1))
    return tuple(rank * 8 + file for file, rank in places if 0 <= file < 8 and 0 <= rank < 8)


_STRAIGHT = ((0, 1), (1, 0), (0, -1), (-1, 0))
_DIAGONAL = ((1, 1), (1, -1), (-1, -1), (-1, 1))
_JUMPS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
_LINES = {"K": _STRAIGHT + _DIAGONAL, "Q": _STRAIGHT + _DIAGONAL, "R": _STRAIGHT, "B": _DIAGONAL, "N": _JUMPS}


def _rays(piece: str, square: int, attacking: bool) -> tuple[tuple[int, ...], ...]:
    if piece in "Pp":
        up, second_rank = (1, 1) if piece == "P" else (-1, 6)
        if attacking:
            rays = [_ray(square, across, up, 1) for across in (-1, 1)]
        else:
            rays = [_ray(square, 0, up, 2 if square // 8 == second_rank else 1)]
    else:
        rays = [_ray(square, *line, 1 if piece in "KkNn" else 7) for line in _LINES[piece.upper()]]
    return tuple(filter(None, rays))


RAYS = {piece: tuple(_rays(piece, square, False) for square in range(64)) for piece in WORD}
FIRST_STEPS = {piece: tuple(mask_of(ray[0] for ray in rays) for rays in RAYS[piece]) for piece in WORD}
SIGHT = {piece: tuple(mask_of(sum(_rays(piece, square, True), ())) for square in range(64)) for piece in WORD}
"""The squares that a piece would attack on an empty board."""
TOUCHING = SIGHT["K"]
_BESIDE = tuple(mask_of(_ray(square, -1, 0, 1) + _ray(square, 1, 0, 1)) for square in range(64))


def _between(origin: int) -> tuple[int, ...]:
    masks = {target: mask_of(ray[:step]) for ray in RAYS["Q"][origin] for step, target in enumerate(ray)}
    return tuple(masks.get(target, 0) for target in range(64))


BETWEEN = tuple(map(_between, range(64)))

_WHITE_HOMES = {"Q": (3,), "R": (0, 7), "B": (2, 5), "N": (1, 6), "P": tuple(range(8, 16))}
HOMES = {
    coloured(kind, colour): mask_of(square ^ 56 * colour for square in squares)
    for kind, squares in _WHITE_HOMES.items()
    for colour in (WHITE, BLACK)
}

_DIGITS = tuple(
    bytes(ord("1" if chr(code) in letters else "0") for code in range(256)) for letters in LETTERS
)


@lru_cache(maxsize=256)
def armies(board: str) -> tuple[int, int]:
    """The squares that White and Black stand on."""
    backwards = board.encode()[::-1]
    return int(backwards.translate(_DIGITS[WHITE]), 2), int(backwards.translate(_DIGITS[BLACK]), 2)


def squares_of(board: str, piece: str) -> int:
    squares, square = 0, board.find(piece)
    while square >= 0:
        squares, square = squares | 1 << square, board.find(piece, square + 1)
    return squares


def occupied(board: str) -> int:
    white, black = armies(board)
    return white | black


def put(board: str, square: int, piece: str) -> str:
    return f"{board[:square]}{piece}{board[square + 1 :]}"


def promotes(piece: str, target: int) -> bool:
    return target >= 56 if piece == "P" else piece == "p" and target < 8


def jump_rings(origin: int, taken: int, most: int = 64) -> list[int]:
    """The empty squares that a knight first reaches in 1, 2, … `most` jumps."""
    rings: list[int] = []
    ring, free = 1 << origin, EVERYWHERE & ~taken & ~(1 << origin)
    while len(rings) < most:
        one = (ring >> 1) & 0x7F7F7F7F7F7F7F7F | (ring << 1) & 0xFEFEFEFEFEFEFEFE
        two = (ring >> 2) & 0x3F3F3F3F3F3F3F3F | (ring << 2) & 0xFCFCFCFCFCFCFCFC
        ring = (one << 16 | one >> 16 | two << 8 | two >> 8) & free
        if not ring:
            break
        free ^= ring
        rings.append(ring)
    return rings


def targets(piece: str, origin: int, enemies: int, taken: int, passant: int = 0) -> list[int]:
    """The enemies that a piece could capture in chess (SG20)."""
    seen = SIGHT[piece][origin]
    if passant and piece in "Pp":
        seen |= _BESIDE[origin] & passant
    if not seen & enemies:
        return []
    between = BETWEEN[origin]
    return [target for target in squares_in(seen & enemies) if not between[target] & taken]


def distance(piece: str, origin: int, target: int) -> int:
    return KNIGHT_DISTANCE if piece in "Nn" else BETWEEN[origin][target].bit_count() + 1


def king_of(board: str, colour: int) -> int:
    return board.index(LETTERS[colour][0])


def shelter(king: int) -> int:
    """The squares on which a piece closes a way to the King."""
    return TOUCHING[king] | SIGHT["N"][king]


def named(board: str, square: int) -> str:
    """Such as "queen on d7"."""
    return f"{WORD[board[square]]} on {NAMES[square]}"


def steps_to_promote(piece: str, square: int) -> int:
    return 7 - square // 8 if piece == "P" else square // 8
