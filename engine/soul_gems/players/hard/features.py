"""A position at the start of a turn, as the numbers that the network reads. Most lie between 0 and 1."""

from functools import lru_cache
from math import sqrt

from msgspec import Struct

from engine.soul_gems.content.board import (
    EMPTY,
    HOMES,
    SIGHT,
    TOUCHING,
    WHITE,
    armies,
    coloured,
    king_of,
    occupied,
    squares_in,
    squares_of,
    steps_to_promote,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.hard.threats import Thieves, Threats, Way, chance_of, sight
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.race import turns_to_win
from engine.soul_gems.rules.state import TRUCE_ENDS, State

Features = dict[str, float]

PRIZE = 25
"""About what a captive is worth in SP, for each point of its value."""


class _Prey(Struct, frozen=True, gc=False):
    piece: str
    run: int
    """The steps that a pawn with a clear run has yet to take; otherwise 0."""
    ways: tuple[Way, ...]
    thieves: Thieves


def features(state: State, settings: Settings) -> tuple[Features, Features, Features]:
    """The mover's, the other side's, and the options'."""
    options = {
        "few_summons": 1 / min(settings.summons, 4),
        "new_pieces_move": not settings.rests,
        "attacks_once": not settings.repeats,
        "attacks_unlimited": settings.unlimited,
    }
    return _side(state, state.mover, settings), _side(state, 1 - state.mover, settings), options


def has_clear_run(board: str, square: int) -> bool:
    """Whether nothing stands between a pawn and the last rank."""
    ahead = board[square + 8 :: 8] if board[square] == "P" else board[square - 8 :: -8]
    return not ahead.strip(EMPTY)


def truce_left(state: State, colour: int, settings: Settings) -> int:
    """The turns, of both sides, for which a colour's pieces must still wait when it next moves (SG28)."""
    turn = state.turn + (colour != state.mover)
    return max(0, TRUCE_ENDS - turn) if settings.truce and colour == WHITE else 0


def threats_of(board: str, colour: int, settings: Settings, truce: bool) -> Threats:
    return Threats(board, colour, settings, ~(1 << king_of(board, colour)) if truce else 0)


def _side(state: State, colour: int, settings: Settings) -> Features:
    me, board, numbers = state.guardians[colour], state.board, settings.numbers
    sp = me.sp + (costs.income(me, settings) if colour != state.mover and state.turn > 1 else 0)
    captives, race = costs.worth(me.captives, settings) / 20, turns_to_win(state, colour, settings)
    frailty = max(0, 1 - (numbers.cracks_to_break - me.cracks) / 5)
    truce = truce_left(state, colour, settings)
    army = _army(board, colour, settings)
    reserves = costs.worth(me.souls.rstrip("P"), settings) / numbers.king_health
    needed = numbers.king_health - state.damage_on(king_of(board, 1 - colour))
    damage, assault, prey, (on_queen, on_home) = _targets(board, colour, settings, truce > 0, needed)
    return {
        "funds": sqrt((me.lp + sp) / 200),
        "purse": min(1, (me.lp + sp) / 150),
        "race_run": max(0, 1 - race / 25),
        "race_ending": 3 / (2 + race),
        "lp": min(1, me.lp / 20),
        "sp": min(1, sp / 200),
        "souls": costs.worth(me.souls, settings) / 39,
        "captives": captives,
        "first_captives": sqrt(captives),
        "frailty": frailty,
        "great_frailty": frailty**2,
        "captives_at_risk": frailty * captives,
        "broken": me.broken,
        "mends_to_go": me.broken * (numbers.mends_to_repair - me.mends) / 3,
        "cannot_repair": me.broken and me.lp < numbers.repair_price,
        "queen_in_gem": "Q" in me.souls,
        "knights_in_gem": me.souls.count("N") / 2,
        "pawns_in_gem": min(1, me.souls.count("P") / 4),
        "queen_captive": "Q" in me.captives,
        "queen_barred": "Q" in me.souls and HOMES[coloured("Q", colour)] & occupied(board) != 0,
        "whole_strength": min(1.5, army["strength"] + reserves),
        "king_wound": state.damage_on(king_of(board, colour)) / numbers.king_health,
        "truce": truce / 4,
        "king_damage": min(1, damage / needed),
        "takes_king": chance_of(assault, me.lp + sp, settings) if damage >= needed else 0,
        "reaches_king": damage >= needed,
        "lines_on_queen": on_queen / 3,
        "lines_on_home": on_home / 3 * ("Q" in state.guardians[1 - colour].souls),
        **army,
        **_raids(prey, me.lp, sp, settings),
    }


@lru_cache(maxsize=256)
def _army(board: str, colour: int, settings: Settings) -> Features:
    mine, taken, king = armies(board)[colour], occupied(board), king_of(board, colour)
    queens, rooks, bishops, knights, pawns = (
        squares_in(squares_of(board, piece)) for piece in coloured("QRBNP", colour)
    )
    runs = [(steps_to_promote(board[pawn], pawn), has_clear_run(board, pawn)) for pawn in pawns]
    strength = sum(settings.value[board[square]] for square in queens + rooks + bishops + knights)

    def gaps(square: int) -> int:
        return (TOUCHING[square] & ~mine).bit_count()

    return {
        "queen": bool(queens),
        "more_queens": min(2, len(queens[1:])),
        "rooks": len(rooks) / 2,
        "bishops": len(bishops) / 2,
        "knights": len(knights) / 2,
        "two_knights": len(knights) > 1,
        "pawns": len(pawns) / 4,
        "strength": min(1.5, strength / settings.numbers.king_health),
        "promoting": min(2, sum(steps <= 2 and clear for steps, clear in runs)),
        "running": min(3, sum(2 < steps <= 4 and clear for steps, clear in runs)) / 2,
        "blocked": min(2, sum(steps <= 2 and not clear for steps, clear in runs)) / 2,
        "king_gaps": gaps(king) / 4,
        "king_jumps": (SIGHT["N"][king] & ~mine).bit_count() / 4,
        "king_in_the_open": TOUCHING[king].bit_count() / 8,
        "king_by_queen": any(TOUCHING[king] >> square & 1 for square in queens),
        "king_by_home": TOUCHING[king] & HOMES[coloured("Q", colour)] != 0,
        "queen_gaps": max(map(gaps, queens), default=0) / 8,
        "queen_moves": max(((sight("Q", s, taken) & ~taken).bit_count() for s in queens), default=0) / 20,
        "piece_gaps": sum(map(gaps, rooks + bishops + knights)) / 16,
    }


@lru_cache(maxsize=256)
def _targets(
    board: str, colour: int, settings: Settings, truce: bool, needed: int
) -> tuple[int, Way, list[_Prey], tuple[int, int]]:
    """The damage to the King and the way to deal it, and the other pieces that could be captured.

    Last come a queen's lines on the other queen, and on the square that she is summoned from.
    """
    threats, prey = threats_of(board, colour, settings, truce), []
    for square in squares_in(threats.prey):
        piece = board[square]
        ways, thieves = tuple(threats.ways(square, piece)), threats.thieves(square, piece)
        if ways or thieves.count:
            run = steps_to_promote(piece, square) if piece in "Pp" and has_clear_run(board, square) else 0
            prey.append(_Prey(piece, run, ways, thieves))
    queen = coloured("Q", 1 - colour)
    lines = threats.queen_lines(squares_of(board, queen)), threats.queen_lines(HOMES[queen])
    return *threats.on_king(needed), prey, lines


def _raids(prey: list[_Prey], lp: int, sp: int, settings: Settings) -> Features:
    attacks_queen = steals_queen = reaches_queen = pawn_gains = stops_pawn = stops_runners = exposed = 0.0
    gains = [0.0, 0.0]
    for each in prey:
        value, thieves = settings.value[each.piece], each.thieves
        steal, attack = thieves.chance(lp, sp, settings), 0.0
        gain = max(0, steal * PRIZE * value - thieves.travel - 2 * costs.steal_cost(thieves.count, settings))
        for way in each.ways:
            chance = chance_of(way, lp + sp, settings)
            attack = max(attack, chance)
            gain = max(gain, chance * PRIZE * value - sum(chance * b.effort + b.travel for b in way))
        if each.piece in "Qq":
            attacks_queen, steals_queen = max(attacks_queen, attack), max(steals_queen, steal)
            reaches_queen = max(reaches_queen, bool(each.ways))
        elif each.piece in "Pp":
            pawn_gains += gain
            stops_pawn = max(stops_pawn, attack, steal) if 0 < each.run <= 2 else stops_pawn
            stops_runners += max(attack, steal) if 2 < each.run <= 4 else 0
        else:
            exposed += max(attack, steal) * value
            gains.append(gain)
    gains.sort()
    return {
        "attacks_queen": attacks_queen,
        "steals_queen": steals_queen,
        "reaches_queen": reaches_queen,
        "best_raid": gains[-1] / 50,
        "second_raid": gains[-2] / 50,
        "pawn_raids": pawn_gains / 25,
        "stops_pawn": stops_pawn,
        "stops_runners": stops_runners / 2,
        "pieces_in_reach": exposed / 10,
    }
