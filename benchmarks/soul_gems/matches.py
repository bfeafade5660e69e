"""Quick simulated matches, without a log, and the figures that they add up to."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from random import Random
from statistics import median

from engine.core.act import Act
from engine.core.events import Event
from engine.core.game import Advice, Level
from engine.match import TURN_LIMIT
from engine.play.players import advise
from engine.play.simulation import rate
from engine.registry import edition
from engine.soul_gems.content.board import EMPTY
from engine.soul_gems.content.settings import PRESETS
from engine.soul_gems.game import SoulGems
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.normal import normal, plan
from engine.soul_gems.players.style import Style
from engine.soul_gems.rules import events
from engine.soul_gems.rules.state import KINGS, UPKEEP, State

Player = Callable[[SoulGems, State, Random], Advice]
_AFTER_FOURTH_TURNS = 9


class Preset(StrEnum):
    CAMPAIGN = "campaign"
    DUEL = "duel"
    AMBUSH = "ambush"


@dataclass(frozen=True)
class Result:
    winner: int | None
    """A colour."""
    turns: int
    captured: bool
    by_new_piece: bool
    """A piece that was summoned or promoted that turn attacked in the turn that captured the King."""
    pieces: int | None
    """On the board after each side's fourth turn, if the match got that far."""
    first_queen: int | None
    """The colour that first took a queen."""


def rules_for(preset: Preset, changes: Iterable[str] = ()) -> SoulGems:
    """Each change is "key=value"."""
    options = next(each.options for each in PRESETS if each.key == preset)
    rules = edition("soul-gems", {**options, **dict(change.split("=") for change in changes)}).rules
    assert isinstance(rules, SoulGems)
    return rules


def level_player(level: Level) -> Player:
    return lambda rules, state, rng: advise(
        edition("soul-gems", rules.options), level, state.seat, state, rng
    )


def play_styled(style: Style, rules: SoulGems, state: State, rng: Random) -> Advice:
    if state.phase < UPKEEP:
        return normal(rules, state, rng)
    first, *rest = plan(Draft(state, rules.settings), style).actions
    return Advice(first, "", tuple(rest))


def styled(style: Style) -> Player:
    return partial(play_styled, style)


def play(
    rules: SoulGems, white: Player, black: Player, seed: str, watch: Callable[[State], object] = id
) -> Result:
    """`watch` sees the start of each turn."""
    rng, dice = Random(f"players {seed}"), [Random(f"dice {colour} {seed}") for colour in (0, 1)]
    state, pieces, first_queen, act = State(0, KINGS), None, None, Act.imagined(dice[0])
    while state.winner is None and state.turn <= 2 * TURN_LIMIT:
        turn, mover, act = state.turn, state.mover, Act.imagined(dice[state.mover])
        if turn:
            watch(state)
        if turn == _AFTER_FOURTH_TURNS:
            pieces = 64 - state.board.count(EMPTY)
        while state.winner is None and (state.turn, state.mover) == (turn, mover):
            advice = (black if mover else white)(rules, state, rng)
            for words in (advice.words, *advice.then):
                state = rules.apply(state, mover, words, act)
        if first_queen is None and "Q" in state.guardians[mover].captives:
            first_queen = mover
    captured = (
        state.winner is not None and state.guardians[state.winner].lp < rules.settings.numbers.winning_lp
    )
    by_new_piece = captured and uses_new_piece(act.events)
    return Result(state.winner, (state.turn + 1) // 2, captured, by_new_piece, pieces, first_queen)


def uses_new_piece(turn: Iterable[Event]) -> bool:
    new: set[int] = set()
    for event in turn:
        if isinstance(event, events.Summoned):
            new.add(event.target)
        elif isinstance(event, events.Moved) and (event.becomes or event.origin in new):
            new = new - {event.origin} | {event.target}
        elif isinstance(event, events.Attacked) and event.origin in new:
            return True
    return False


def share(count: int, total: int) -> str:
    """With its 95% interval."""
    if not total:
        return "none"
    low, high = rate(count, total)["interval"]
    return f"{count / total:.0%} ({100 * low:.0f}–{100 * high:.0f})"


def duel(rules: SoulGems, player: Player, other: Player, seed: str, games: int) -> int:
    """How many the first player wins, taking each colour in turn on the same dice."""
    wins = 0
    for number in range(games):
        colour = number % 2
        white, black = (other, player) if colour else (player, other)
        wins += play(rules, white, black, f"{seed} {number // 2}").winner == colour
    return wins


def figures(results: list[Result]) -> dict[str, str]:
    captures = [result for result in results if result.captured]
    boards = [result.pieces for result in results if result.pieces is not None]
    queens = [result.first_queen == result.winner for result in results if result.first_queen is not None]
    return {
        "pieces": f"{median(boards):g}" if boards else "none",
        "new piece": share(sum(result.by_new_piece for result in captures), len(captures)),
        "White": share(sum(result.winner == 0 for result in results), len(results)),
        "a queen falls": share(len(queens), len(results)),
        "her captor wins": share(sum(queens), len(queens)),
        "captures": share(len(captures), len(results)),
        "turns": f"{median(result.turns for result in results):g}",
    }
