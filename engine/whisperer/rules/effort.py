"""A bound on a search's work. With a pack, one action may cost as much as hundreds of the standard cards'."""

from engine.whisperer.rules.duel import Duel


class Effort:
    """One for each action tried, and one for each effect that it set off.

    Nothing is counted without a pack: each search's own count of actions bounds it then.
    """

    __slots__ = ("allowed", "used")

    def __init__(self, allowed: int) -> None:
        self.allowed = allowed
        self.used = 0

    def add(self, duel: Duel) -> None:
        if duel.settings.limited:
            self.used += 1 + duel.effects

    @property
    def is_spent(self) -> bool:
        return self.used >= self.allowed
