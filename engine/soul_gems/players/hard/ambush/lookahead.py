"""Drafts the turn in many ways, and weighs how each could turn out, through the reply."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.hard.ambush import tactics, variations
from engine.soul_gems.players.hard.ambush.evaluation import prospects
from engine.soul_gems.players.hard.outcomes import outcomes
from engine.soul_gems.players.normal import plan
from engine.soul_gems.players.style import Style
from engine.soul_gems.players.styles import style_for
from engine.soul_gems.rules.state import MAIN_1, State

STYLES: tuple[dict[str, float], ...] = (
    {"nerve": 0.25},
    {"nerve": 0.95},
    {"greed": 45, "reluctance": 2},
    {"greed": 25, "reluctance": 1, "siege": 70},
    {"greed": 6, "reluctance": 16, "retreat": 1, "rivalry": 0},
    {"life": 0, "retreat": 0},
    {"life": 2},
    {"runners": 4},
)
"""Changes to `normal`'s style."""
TACTICS: tuple[tuple[tactics.Tactic, dict[str, float]], ...] = (
    (tactics.steal_guard, {"nerve": 0.3}),
    (tactics.block_queen, {}),
    (tactics.bar_knights, {}),
    (tactics.wall, {}),
    (tactics.pass_turn, {}),
)
_KEEN = {"journeys": 4, "refuges": 8, "retreat": 0.9}
_CONFIDENCE = 1.2
"""It expects to win a level position, so it turns down an even gamble, such as a long shot at a queen."""
_SLIM = 0.2
"""A turn of events less likely than this is followed only along its likeliest outcomes."""
_WORK = 130
"""No further line is weighed once this many plans have been made. Few decisions come near it."""
_HEAD_START, _LEAST_GAIN = 0.15, 0.003
"""How much likelier to win another line must be than the usual one: in log-odds, and then outright."""


def best_line(state: State, settings: Settings) -> Draft:
    keen = replace(style_for(settings), **_KEEN)
    usual = plan(Draft(state, settings), keen)
    # Whether to strike or repair pays off too far ahead to see, and the search follows it anyway.
    if usual.actions in ([("break",)], [("repair",)]):
        return usual
    lines = {tuple(usual.actions): (usual, keen)}
    for draft, style in _other_lines(usual, replace(keen, sabotage=0)):
        lines.setdefault(tuple(draft.actions), (draft, style))
    if len(lines) == 1:
        return usual
    ahead = _LookAhead(state, settings)
    best, chance = usual, ahead.after(*lines.pop(tuple(usual.actions)))
    chance += _HEAD_START * chance * (1 - chance) + _LEAST_GAIN
    for draft, style in lines.values():
        if chance >= 1 or ahead.work >= _WORK:
            break
        if (other := ahead.after(draft, style)) > chance:
            best, chance = draft, other
    return best


def _other_lines(usual: Draft, keen: Style) -> Iterator[tuple[Draft, Style]]:
    """Each with the style in which the rest of its turn is played."""
    state, settings = usual.start, usual.settings
    for draft in (
        *variations.other_targets(usual),
        *variations.other_refuges(usual),
    ):
        yield plan(draft, keen), keen
    for changes in STYLES:
        style = replace(keen, **changes)
        yield plan(Draft(state, settings), style), style
    for tactic, changes in TACTICS if state.phase <= MAIN_1 else ():
        draft, style = Draft(state, settings), replace(keen, **changes)
        tactic(draft)
        if draft.actions:
            yield plan(draft, style), style


class _LookAhead:
    """The mover's chance of winning, averaged over the outcomes of this turn and of `normal`'s reply."""

    def __init__(self, start: State, settings: Settings) -> None:
        self.start, self.settings = start, settings
        self.reply = replace(style_for(settings), sabotage=0)
        self.replies: dict[State, float] = {}
        self.work = 0

    def after(self, draft: Draft, style: Style, likelihood: float = 1) -> float:
        self.work += 1
        found = outcomes(draft.state, draft.actions[-1], self.settings)
        if likelihood < _SLIM and all(state.winner is None for _, state in found):
            found = [(1.0, max(found, key=lambda outcome: outcome[0])[1])]
        return sum(
            chance * self._value(state, style, chance * likelihood) for chance, state in found if chance
        )

    def _value(self, state: State, style: Style, likelihood: float) -> float:
        if state.winner is not None or state.turn == self.start.turn + 2:
            return prospects(state, self.settings, self.start.mover, _CONFIDENCE)
        if state.turn == self.start.turn:
            style = replace(style, sabotage=0)
            return self.after(plan(Draft(state, self.settings), style), style, likelihood)
        if state not in self.replies:
            self.replies[state] = self.after(
                plan(Draft(state, self.settings), self.reply), self.reply, likelihood
            )
        return self.replies[state]
