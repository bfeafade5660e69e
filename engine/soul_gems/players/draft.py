"""A turn being planned, which the rules check action by action."""

from engine.core.contract import IllegalAction, Words
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import actions
from engine.soul_gems.rules.compounds.batches import unseen
from engine.soul_gems.rules.effects.turn import carry_out
from engine.soul_gems.rules.state import State

_FORESEEABLE = ("summon", "move", "teleport")


class Draft:
    def __init__(self, state: State, settings: Settings) -> None:
        self.start = self.state = state
        self.settings = settings
        self.actions: list[Words] = []
        self.reasons: list[str] = []
        self.closed = False
        """The last action rolls dice or ends the turn, so `state` is from just before it."""

    def add(self, why: str, *words: str) -> bool:
        """Add an action, unless it is illegal: plans are estimates, and one can get in another's way."""
        try:
            actions.check_verb(self.state, words[0], self.settings)
            action = actions.read_action(self.state, words, self.settings)
        except IllegalAction:
            return False
        if words[0] not in _FORESEEABLE:
            return self.close(why, *words)
        self.actions.append(words)
        self.reasons.append(why)
        self.state = carry_out(self.state, action, self.settings, unseen())
        return True

    def mark(self) -> tuple[State, int]:
        return self.state, len(self.actions)

    def return_to(self, mark: tuple[State, int]) -> None:
        self.state = mark[0]
        del self.actions[mark[1] :], self.reasons[mark[1] :]

    def close(self, why: str, *words: str) -> bool:
        """Add a last action, which is known to be legal."""
        self.actions.append(words)
        self.reasons.append(why)
        self.closed = True
        return True
