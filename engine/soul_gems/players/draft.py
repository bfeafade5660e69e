"""A turn being planned, which the rules check action by action."""

from random import Random

from engine.act import Act
from engine.contract import IllegalAction, Words
from engine.game import Advice
from engine.soul_gems import actions
from engine.soul_gems.effects.turn import carry_out
from engine.soul_gems.options import Variant
from engine.soul_gems.state import State

_OPEN_ENDED = ("break", "repair", "steal", "attack", "convert", "pass", "end")


class Draft:
    def __init__(self, state: State, variant: Variant) -> None:
        self.state, self.variant = state, variant
        self.actions: list[Words] = []
        self.why = ""
        """The reason for the first action."""
        self.closed = False
        """The last action rolls dice or ends the turn, so `state` is from just before it."""
        self._act = Act.imagined(_NO_CHANCE)

    def add(self, why: str, *words: str) -> bool:
        """Add an action, unless it is illegal: plans are estimates, and one can get in another's way."""
        try:
            actions.check_verb(self.state, words[0])
            action = actions.read_action(self.state, words, self.variant.repeats)
        except IllegalAction:
            return False
        self.actions.append(words)
        self.why = self.why or why
        self.closed = words[0] in _OPEN_ENDED
        if not self.closed:
            self.state = carry_out(self.state, action, self.variant, self._act)
        return True

    def advice(self) -> Advice:
        return Advice(self.actions[0], self.why, tuple(self.actions[1:]))


# Never drawn from, as a draft stops at the first roll.
_NO_CHANCE = Random(0)
