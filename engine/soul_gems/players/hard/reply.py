"""A second opinion of the end of a turn: the judge's, once the other side has answered as `normal` would."""

from msgspec.structs import replace

from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.hard import supposed
from engine.soul_gems.players.hard.judge import Judge
from engine.soul_gems.players.hard.outcomes import outcomes
from engine.soul_gems.players.normal import plan
from engine.soul_gems.players.styles import style_for
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.danger import their_turn
from engine.soul_gems.rules.state import State

_SLIM = 0.15
"""A turn of events less likely than this is followed only along its likeliest outcomes."""
_WORK = 40
"""After this many of `normal`'s plans no reply is begun, and after twice as many none is finished."""


class Replies:
    def __init__(self, judge: Judge) -> None:
        self.judge, self.settings, self.style = judge, judge.settings, style_for(judge.settings)
        self._theirs = Judge(judge.settings, judge.network, -judge.edge)
        self._seen: dict[State, float] = {}
        self._work = 0

    @property
    def exhausted(self) -> bool:
        return self._work >= _WORK

    def surprise(self, end: State) -> float:
        """By how much the reply shows the judge to have underrated the mover's chance."""
        if end.winner is None and end not in self._seen:
            self._seen[end] = 1 - self._playing(their_turn(end, self.settings), 1) - self.judge.checked(end)
        return self._seen.get(end, 0)

    def _playing(self, state: State, likelihood: float) -> float:
        """The chance of the side that replies, from some point in its turn."""
        if state.winner is not None or self._work >= 2 * _WORK:
            return self._theirs.estimate(state)
        self._work += 1
        settings, draft = self.settings, plan(Draft(state, self.settings), self.style)
        words = draft.actions[-1]
        if words == ("break",):
            paid = supposed.paying(state, costs.break_cost(state, settings))
            return self._playing(replace(paid, used=(*state.used, "break")), likelihood)
        if words[0] in ("pass", "end", "convert-end"):
            # A strike's dice are left until now, so that the turn is planned only once.
            cracks = supposed.CRACKS if "break" in state.used else (1,)
            ends = (outcomes(supposed.cracked(draft.state, n, settings), words, settings) for n in range(3))
            return sum(p * self._ended(end[0][1]) for p, end in zip(cracks, ends, strict=False))
        found = outcomes(draft.state, words, settings)
        if likelihood < _SLIM and all(after.winner is None for _, after in found):
            found = [(1.0, max(found, key=lambda outcome: outcome[0])[1])]
        return sum(p * self._playing(after, p * likelihood) for p, after in found if p)

    def _ended(self, state: State) -> float:
        return 1.0 if state.winner is not None else self._theirs.to_move(state)
