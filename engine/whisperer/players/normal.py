"""The normal player: takes the action that gains most while leaving devotion well spent."""

from random import Random
from typing import TypeGuard

from engine.core.act import Act
from engine.core.game import Advice
from engine.whisperer.game import Whisperer
from engine.whisperer.players.candidates import candidates, set_up, winning
from engine.whisperer.players.evaluation import held_worth, score
from engine.whisperer.rules.actions import Action, Attack, Charge, End, Play, Raid, Use, words_of
from engine.whisperer.rules.effort import Effort
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.lethal import MOST_TRIALS
from engine.whisperer.rules.state import State, Table
from engine.whisperer.text.hints import explain
from engine.whisperer.tree.attacks import teams

_PER_COST = 2.4
"""About what playing a card gains for each point of its cost."""
_FREE_FIRST = 2.0
"""Puts a constant's free effect ahead of the attacks that it could help."""
_MOST_EFFORT = 2500
_SHORT_DECK = 12


def normal(rules: Whisperer, table: Table, rng: Random, most_trials: int = MOST_TRIALS) -> Advice:
    if not table.state.turn:
        return set_up(rules.content, table, rng)
    if advice := winning(rules.field(table.state), most_trials):
        return advice
    state, effort = rules.imagine(table, rng), Effort(_MOST_EFFORT)
    action = best_action(rules, state, Act.imagined(rng), effort)
    if isinstance(action, Attack):
        action = _compound(rules, state, action, Act.imagined(rng), effort)
    field = rules.field(state)
    return Advice(words_of(field, action), explain(field, action))


def _compound(rules: Whisperer, state: State, first: Attack, act: Act, effort: Effort) -> Action:
    """An attack together with those that would follow it on the same target, where the tree offers that."""
    field, defender = rules.field(state), first.defender
    target = defender and defender.piece.uid
    blows = sum(soul.attacks_left for soul in (field.attackers() if defender else field.raiders()))
    planned, action = [], first
    while True:
        planned.append(action.attacker.piece.uid)
        if len(planned) == blows:
            break
        state = rules.after(state, action, act, effort)
        stops = state.is_over or state.stack or effort.is_spent
        following = None if stops else best_action(rules, state, act, effort)
        if (
            not isinstance(following, Attack)
            or (following.defender and following.defender.piece.uid) != target
        ):
            break
        action = following
    if defender is None:
        return Raid() if len(planned) == blows else first
    offered = teams(field, defender) if len(planned) > 1 else []
    same = (team for team in offered if sorted(soul.piece.uid for soul in team) == sorted(planned))
    return Charge(defender, next(same, (first.attacker,)))


def best_action(rules: Whisperer, state: State, act: Act, effort: Effort | None = None) -> Action:
    field, seat, effort = rules.field(state), state.active, effort or Effort(_MOST_EFFORT)
    actions = candidates(field)
    if not actions:
        return End()
    blows = sum(soul.attack * soul.attacks_left for soul in field.raiders())
    if blows >= state.sides[1 - seat].life and not state.stack:
        return Raid()
    now, spendable = score(rules.cards, state, seat), _spendable(field)
    best: Action = End()
    highest = float("-inf")
    for place, action in enumerate(actions):
        if place and effort.is_spent:
            break
        after = rules.after(state, action, act, effort)
        gain = score(rules.cards, after, seat) - now
        if isinstance(action, Use) and after.sides[seat].available != field.side.available:
            gain += _PER_COST * (_spendable(Field(rules.settings, after)) - spendable)
        elif isinstance(action, Play) and action.card.refills and action.card.kind == "swift":
            gain += _PER_COST * (_spendable(Field(rules.settings, after)) - _spendable(field, action))
        if gain <= 0 and not state.stack:
            if isinstance(best, End) and is_spare(action, field) and gain + held_worth(action.card) >= 0:
                best = action
            continue
        if isinstance(action, Play):
            gain += _PER_COST * (_spendable(field, action) + action.card.cost - spendable)
        elif isinstance(action, Use):
            gain += _FREE_FIRST
        if gain > highest:
            best, highest = action, gain
    return best


def is_spare(action: Action, field: Field) -> TypeGuard[Play]:
    """A swift whose good the score hardly sees. It is played when there is nothing else to do."""
    if not (isinstance(action, Play) and action.card.only_provides and not action.offered):
        return False
    milled = sum(effect.amount for effect in action.card.effects if effect.do == "mill")
    return not milled or len(field.side.deck) - milled >= _SHORT_DECK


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
