"""Simulated matches a turn at a time: each danger figure against what followed, and each certain win."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random
from time import process_time

from msgspec.structs import replace

from benchmarks.whisperer.field import drawn_plan
from engine import Match
from engine.core.act import Act
from engine.core.game import Level
from engine.play.simulation import opening, play_as
from engine.whisperer.content.decks import Deck
from engine.whisperer.content.settings import HIDDEN
from engine.whisperer.game import Whisperer
from engine.whisperer.players.normal import best_action
from engine.whisperer.rules.actions import End
from engine.whisperer.rules.danger import Danger, danger
from engine.whisperer.rules.lethal import Verdict, certain_win
from engine.whisperer.rules.state import State


@dataclass(frozen=True)
class Warned:
    """What a seat was told as it ended its turn, and what came of it."""

    danger: Danger
    seconds: float
    lost: int
    """The most life that it was down by before it next played."""
    played_cards: bool
    lost_without_hand: int
    """The same, in a replay where the opponent could play no card."""


def positions(decks: Sequence[Deck], seed: str, number: int, level: Level) -> list[Match]:
    """One match between decks drawn at random, after each action from the first turn on."""
    match, rng = opening(drawn_plan(decks, seed, number, level), number)[0], Random(f"{seed}:{number}")
    found = []
    while not match.outcome:
        before, seat = match, match.waiting_on[0]
        match = play_as(level, match, seat, rng)
        for entry in match.log[len(before.log) :]:
            before = before.redo(entry)
            found.append(before)
    return [each for each in found if each.turn]


def _by_turn(matches: list[Match]) -> list[list[Match]]:
    return [list(turn) for _, turn in groupby(matches, lambda match: match.turn)]


def _rules(match: Match) -> Whisperer:
    rules = match.edition.rules
    assert isinstance(rules, Whisperer)
    return rules


def warnings(matches: list[Match]) -> Iterator[Warned]:
    turns = _by_turn(matches)
    for place, turn in enumerate(turns[:-1]):
        last, rules = turn[-1], _rules(turn[-1])
        seat, began = last.state.active, process_time()
        found = None if last.state.stack else danger(rules.field(last.table(seat).state))
        seconds = process_time() - began
        if found:
            following = [*turns[place + 1], *(later[0] for later in turns[place + 2 : place + 3])]
            least = min(match.state.sides[seat].life for match in following)
            played = any(match.last_entry.action.startswith("play") for match in following)
            yield Warned(found, seconds, found.life - least, played, _lost_without_hand(rules, last.state))


def _lost_without_hand(rules: Whisperer, start: State) -> int:
    seat, act = start.active, Act.imagined(Random(start.turn))
    own, foe = start.sides[seat], start.sides[1 - seat]
    foe = replace(foe, hand=(HIDDEN,) * len(foe.hand), deck=(HIDDEN,) * len(foe.deck))
    state = rules.after(replace(start, sides=(foe, own) if seat else (own, foe)), End(), act)
    least = state.sides[seat].life
    while not state.is_over and state.turn <= start.turn + 1:
        other = replace(state.sides[1 - seat], hand=())
        state = replace(state, sides=(other, state.sides[1]) if seat else (state.sides[0], other))
        state = rules.after(state, best_action(rules, state, act), act)
        least = min(least, state.sides[seat].life)
    return own.life - least


def certain_wins(matches: list[Match], most_trials: int) -> Iterator[tuple[Verdict, bool]]:
    """For the start of each turn: what a search finds, and whether its player then won at once."""
    turns, outcome = _by_turn(matches), matches[-1].outcome
    for turn in turns:
        if not turn[0].outcome:
            seat = turn[0].state.active
            # A turn's last action can win as the next turn opens.
            is_last = turn is turns[-1] or (turn is turns[-2] and bool(turns[-1][0].outcome))
            won = is_last and outcome is not None and outcome.winners == (seat,)
            yield certain_win(_rules(turn[0]).field(turn[0].table(seat).state), most_trials), won
