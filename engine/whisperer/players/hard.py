"""The hard player: finds good ways to play the turn, and tries each against hands the opponent may hold."""

from random import Random

from msgspec import Struct

from engine.core.act import Act
from engine.core.contract import Words
from engine.core.game import Advice
from engine.whisperer.game import Whisperer
from engine.whisperer.players.candidates import candidates, set_up, winning
from engine.whisperer.players.evaluation import score
from engine.whisperer.players.normal import best_action, is_spare
from engine.whisperer.rules.actions import Action, End, words_of
from engine.whisperer.rules.effort import Effort
from engine.whisperer.rules.lookahead import likeness
from engine.whisperer.rules.state import State, Table
from engine.whisperer.text.hints import explain

_BEAM = 12
_MAX_POSITIONS = 1500
_LINES_EFFORT = 6000
_TRIAL_EFFORT = 1200
_PLANS = 8
_WORLDS = 16
"""Guesses at the hidden cards in each round of trials. After a round, the worse half is dropped."""
_WORK = 6000
"""A round ends early after this much, so that a crowded field does not make a turn slow."""
_TURNS_AHEAD = 2
_DECIDED = 60.0
"""What a win counts for in a trial, so that one lucky guess does not outweigh all the others."""


class _Line(Struct, frozen=True):
    state: State
    worth: float
    steps: tuple[tuple[State, Action], ...] = ()


def hard(rules: Whisperer, table: Table, rng: Random) -> Advice:
    if not table.state.turn:
        return set_up(rules.content, table, rng)
    if advice := winning(rules.field(table.state)):
        return advice
    state = rules.imagine(table, rng)
    lines = _lines(rules, state, rng)
    plans: dict[tuple[Words, ...], _Line] = {}
    for line in _varied(lines):
        plans.setdefault(_until_a_card(_plan(rules, line)), line)
    plan = _best_in_trials(rules, table, list(plans), rng)
    action = plans[plan].steps[0][1] if plans[plan].steps else End()
    field = rules.field(state)
    if isinstance(action, End):
        idle = best_action(rules, state, Act.imagined(Random(0)))
        if is_spare(idle, field):
            return Advice(words_of(field, idle), explain(field, idle))
    return Advice(plan[0], explain(field, action), plan[1:])


def _lines(rules: Whisperer, start: State, rng: Random) -> list[_Line]:
    """Ways to play the rest of the turn, the best-looking first, by beam search."""
    seat, act = start.active, Act.imagined(rng)
    beam = [_Line(start, score(rules.cards, start, seat))]
    found, seen, budget = list(beam), set(), _MAX_POSITIONS
    effort = Effort(_LINES_EFFORT)
    while beam and budget > 0 and not effort.is_spent:
        following = []
        for line in beam:
            for action in candidates(rules.field(line.state)):
                if effort.is_spent:
                    break
                budget -= 1
                state = rules.after(line.state, action, act, effort)
                if (key := likeness(state)) not in seen:
                    seen.add(key)
                    steps = (*line.steps, (line.state, action))
                    following.append(_Line(state, score(rules.cards, state, seat), steps))
        following.sort(key=lambda line: -line.worth)
        found += following
        beam = [line for line in following if not line.state.is_over and line.state.turn == start.turn][
            :_BEAM
        ]
    settled = [line for line in found if not line.state.stack] or found[1:]
    return sorted(settled, key=lambda line: -line.worth)


def _varied(lines: list[_Line]) -> list[_Line]:
    """The best lines, with no more than three that play the same cards."""
    chosen: list[_Line] = []
    hands: list[tuple[str, ...]] = []
    for line in lines:
        hand = line.state.sides[line.state.active].hand
        if hands.count(hand) < 3:
            hands.append(hand)
            chosen.append(line)
        if len(chosen) == _PLANS:
            break
    return chosen


def _plan(rules: Whisperer, line: _Line) -> tuple[Words, ...]:
    actions = tuple(words_of(rules.field(state), action) for state, action in line.steps)
    ended = line.steps and line.steps[0][0].turn != line.state.turn
    return actions if ended or line.state.stack or line.state.is_over else (*actions, ("end",))


def _until_a_card(plan: tuple[Words, ...]) -> tuple[Words, ...]:
    """Playing a card cannot be undone, so what follows it is thought out afresh and needs no trial now."""
    length = next((place + 1 for place, words in enumerate(plan) if words[0] == "play"), len(plan))
    return plan[:length]


def _best_in_trials(
    rules: Whisperer, table: Table, plans: list[tuple[Words, ...]], rng: Random
) -> tuple[Words, ...]:
    results = dict.fromkeys(plans, 0.0)
    while len(plans) > 1:
        work = 0
        for _ in range(_WORLDS):
            world, dice = rules.imagine(table, rng), rng.random()
            for plan in plans:
                result, effort = _trial(rules, world, plan, Random(dice))
                results[plan] += result
                work += effort
            if work > _WORK:
                break
        plans = sorted(plans, key=lambda plan: -results[plan])[: len(plans) // 2]
    return plans[0]


def _trial(rules: Whisperer, state: State, plan: tuple[Words, ...], rng: Random) -> tuple[float, int]:
    """How things stand after the plan, the opponent's reply and our next turn; and the work that took."""
    seat, turn, act, work = state.active, state.turn, Act.imagined(rng), 0
    for words in plan:
        # A draw or a roll may turn out otherwise than in the plan, which is then dropped.
        if act.sealed or state.is_over:
            break
        state = rules.apply(state, seat, words, act)
    effort = Effort(_TRIAL_EFFORT)
    while not state.is_over and state.turn <= turn + _TURNS_AHEAD and not effort.is_spent:
        state = rules.after(state, best_action(rules, state, act, effort), act, effort)
        work += 3 + len(state.pieces)
    return max(-_DECIDED, min(_DECIDED, score(rules.cards, state, seat))), max(work, effort.used)
