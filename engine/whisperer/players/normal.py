"""The normal player: tries each move, and makes the one that gains most while leaving devotion well spent."""

from random import Random

from engine.act import Act
from engine.game import Advice
from engine.whisperer.effects.moves import End, Move, Play, Raid, Use, words_of
from engine.whisperer.field import Field
from engine.whisperer.players.candidates import candidates, explain, set_up
from engine.whisperer.players.evaluation import score
from engine.whisperer.rules import Whisperer
from engine.whisperer.state import State, Table

_PER_COST = 2.4
"""About what playing a card gains for each point of its cost."""
_FREE_FIRST = 2.0
"""Puts a constant's free effect ahead of the attacks that it could help."""


def normal(rules: Whisperer, table: Table, rng: Random) -> Advice:
    if not table.state.turn:
        return set_up(rules.content, table, rng)
    state = rules.imagine(table, rng)
    move = best_move(rules, state, Act.imagined(rng))
    field = rules.field(state)
    return Advice(words_of(field, move), explain(field, move, rules.fatal))


def best_move(rules: Whisperer, state: State, act: Act) -> Move:
    field, seat = rules.field(state), state.active
    moves = candidates(field)
    if not moves:
        return End()
    blows = sum(soul.attack * (soul.card.flurry - soul.piece.used) for soul in field.raiders())
    if blows >= state.sides[1 - seat].life and not state.stack:
        return Raid()
    now, spendable = score(rules.cards, state, seat), _spendable(field)
    best: Move = End()
    highest = float("-inf")
    for move in moves:
        gain = score(rules.cards, rules.after(state, move, act), seat) - now
        if gain <= 0 and not state.stack:
            continue
        if isinstance(move, Play):
            gain += _PER_COST * (_spendable(field, move) + move.card.cost - spendable)
        elif isinstance(move, Use):
            gain += _FREE_FIRST
        if gain > highest:
            best, highest = move, gain
    return best


def _spendable(field: Field, after: Play | None = None) -> int:
    """The most printed cost that the hand could still put into play this turn."""
    hand, available = list(field.side.hand), list(field.side.available)
    if after:
        hand.remove(after.card.id)
        available = [
            max(0, min(have, total - 1)) for have, total in zip(available, field.side.total, strict=True)
        ]
        available[after.card.pool] = field.side.available[after.card.pool] - after.price
    best: dict[int, list[int]] = {}
    for held in hand:
        card = field.cards[held]
        have, price = available[card.pool], card.sequence if after and card.sequence else card.cost
        if price <= have:
            row = best.setdefault(card.pool, [0] * (have + 1))
            for spent in range(have, price - 1, -1):
                row[spent] = max(row[spent], row[spent - price] + card.cost)
    return sum(row[-1] for row in best.values())
