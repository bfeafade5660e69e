"""`hard`: drafts the turn in many ways, and plays each on with made-up dice to see which does best."""

from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from engine.act import Act
from engine.game import Advice
from engine.soul_gems.planning.king import THOROUGH
from engine.soul_gems.planning.style import Style
from engine.soul_gems.players import tactics
from engine.soul_gems.players.advice import advice
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.evaluation import prospects
from engine.soul_gems.players.normal import normal, plan
from engine.soul_gems.players.styles import style_for
from engine.soul_gems.rules import SoulGems
from engine.soul_gems.state import MAIN_1, UPKEEP, State

_NO_STRIKES = {"strike_reserve": 10_000.0}
_ANY_MATCH: tuple[dict[str, float], ...] = (
    {},
    _NO_STRIKES | {"nerve": 0.25},
    {"nerve": 0.95},
    {"greed": 45, "reluctance": 2},
    {"greed": 25, "reluctance": 1, "siege": 70},
    {"greed": 6, "reluctance": 16, "retreat": 1, "rivalry": 0},
    {"life": 0, "retreat": 0},
    {"life": 2},
    {"runners": 4},
)
"""Changes to `normal`'s style. The first is none."""
_WHERE_PIECES_WAIT: tuple[dict[str, float], ...] = (
    {"army": 34, "growth": 34, "delay": 0, "daring": 25},
    {"army": 34, "growth": 34, "delay": 0, "daring": 6, "shelter": 0},
    {"army": 0, "pressure": 0, "plenty": 10_000},
    {"shelter": 5, "shelter_delay": 0, "army_first": 0},
    {"rivalry": 400},
)
_TACTICS: tuple[tuple[tactics.Tactic, dict[str, float]], ...] = (
    (tactics.steal_guard, _NO_STRIKES | {"nerve": 0.3}),
    (tactics.block_queen, {}),
    (tactics.bar_knights, {}),
    (tactics.wall, {}),
    (tactics.strike, {}),
    (tactics.pass_turn, {}),
)
_WORK = {UPKEEP: 400, MAIN_1: 160}
"""How many plans a decision may draft while looking ahead, by phase."""
_LATE_WORK = 80
_TURNS_AHEAD = 2
_HEAD_START = 0.25
"""In matches won. Another line must beat the first by this much in all, lest a few lucky rolls decide."""


@dataclass
class _Line:
    draft: Draft
    style: Style
    """How the rest of the turn is played."""
    wins: float = 0


def hard(rules: SoulGems, state: State, rng: Random) -> Advice:
    if state.phase < UPKEEP:
        return normal(rules, state, rng)
    lines = _lines(rules, state, rng)
    lines[0].wins = _HEAD_START
    # Successive halving: each round has an equal share of the work, and drops the worse half.
    rounds = (len(lines) - 1).bit_length()
    for _ in range(rounds):
        work = 0
        while work < _WORK.get(state.phase, _LATE_WORK) / rounds:
            # Every line meets the same dice, so that luck does not pass for merit.
            seed = rng.getrandbits(48)
            work += sum(_play_on(rules, state, line, seed) for line in lines)
        lines = sorted(lines, key=lambda line: -line.wins)[: (len(lines) + 1) // 2]
    return advice(lines[0].draft)


def _lines(rules: SoulGems, state: State, rng: Random) -> list[_Line]:
    """The different ways to go on, with the usual one first."""
    keen = replace(style_for(rules.variant), second_looks=THOROUGH, journeys=4, strike_reserve=0)
    styles = [replace(keen, **changes) for changes in _ANY_MATCH + _WHERE_PIECES_WAIT * rules.variant.waits]
    lines = [_Line(plan(Draft(state, rules.variant), style), style) for style in styles]
    for tactic, changes in _TACTICS if state.phase <= MAIN_1 else ():
        style = replace(keen, **changes)
        draft = Draft(state, rules.variant)
        tactic(draft)
        if draft.actions:
            lines.append(_Line(plan(draft, style), style))
    distinct: dict[object, _Line] = {}
    for line in lines:
        distinct.setdefault(tuple(line.draft.actions), line)
    return list(distinct.values())


def _play_on(rules: SoulGems, state: State, line: _Line, seed: int) -> int:
    """Add one result to the line, with `normal` playing the turns that follow. Returns the work done."""
    colour, start, draft, work = state.mover, state.turn, line.draft, 1
    # Each turn and verb has dice of its own, so that an extra attack does not shift a later strike's luck.
    acts: dict[tuple[int, str], Act] = {}
    while True:
        words = draft.actions[-1]
        key = state.turn, words[0]
        if key not in acts:
            acts[key] = Act.imagined(Random(f"{seed} {key}"))
        state = rules.apply(draft.state, state.seat_of(state.mover), words, acts[key])
        if state.winner is not None or state.turn == start + _TURNS_AHEAD:
            line.wins += prospects(state, rules.variant, colour)
            return work
        draft = plan(
            Draft(state, rules.variant), line.style if state.turn == start else style_for(rules.variant)
        )
        work += 1
