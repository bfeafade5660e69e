"""The mover's chance of winning, were its turn to end in a given position."""

from collections.abc import Iterable
from math import exp
from typing import TypeVar

from engine.soul_gems.content.board import coloured, squares_in, squares_of
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.hard.features import Features, features
from engine.soul_gems.players.hard.network import Network
from engine.soul_gems.rules.danger import king_assault, their_turn, threat_to
from engine.soul_gems.rules.state import State

Choice = TypeVar("Choice")

EDGE = 1.0
"""How much better it takes itself to be. In training this is 0 against itself, and 1 against the others."""
_OVERLOOKED = 0.1
"""A threat that the estimates put this much too low is corrected."""
_MOST_CHECKED = 5
_SURE = 500
"""Log-odds beyond this would overflow."""


def inputs(mover: Features, other: Features, options: Features, edge: float) -> list[float]:
    """For the network. `edge` is the mover's."""
    return [*map(float, (*mover.values(), *other.values(), *options.values())), edge]


def input_names(state: State, settings: Settings) -> list[str]:
    """They are the same in any position."""
    side, _, options = features(state, settings)
    return [*side, *(f"their_{name}" for name in side), *options, "edge"]


def chance_to_win(state: State, settings: Settings, network: Network) -> float:
    """The mover's, at the start of its turn, between equal players."""
    return _logistic(network.log_odds(inputs(*features(state, settings), 0)))


def _logistic(log_odds: float) -> float:
    return 1 / (1 + exp(min(_SURE, -log_odds)))


class Judge:
    """For one decision: it remembers the positions that it has seen."""

    def __init__(self, settings: Settings, network: Network, edge: float = EDGE) -> None:
        self.settings, self.network, self.edge = settings, network, edge
        self._seen: dict[State, tuple[float, tuple[Features, Features, Features]]] = {}

    def estimate(self, state: State) -> float:
        return 1.0 if state.winner is not None else self._look(their_turn(state, self.settings))[0]

    def to_move(self, theirs: State) -> float:
        """The same from the start of the other side's turn."""
        return self._look(theirs)[0]

    def checked(self, state: State) -> float:
        """The estimate, or less if the search for assaults finds more danger to the King or a queen."""
        if state.winner is not None:
            return 1.0
        settings, theirs = self.settings, their_turn(state, self.settings)
        estimate, (foe, *rest) = self._look(theirs)
        found: Features = {}
        if (assault := king_assault(theirs, settings)) and assault.chance > foe["takes_king"] + _OVERLOOKED:
            found |= {"takes_king": assault.chance, "king_damage": 1, "reaches_king": 1}
        for square in squares_in(squares_of(state.board, coloured("Q", state.mover)))[:2]:
            threat = threat_to(theirs, settings, square)
            if threat.assault and threat.chance > (foe | found)["attacks_queen"] + _OVERLOOKED:
                found |= {"attacks_queen": threat.chance, "reaches_queen": 1}
        return min(estimate, self._chance(foe | found, *rest)) if found else estimate

    def best(self, choices: Iterable[tuple[Choice, State]], floor: float) -> tuple[Choice | None, float]:
        """The choice that leads to the best position, if that beats `floor`, and its checked chance."""
        rated = sorted(((self.estimate(s), choice, s) for choice, s in choices), key=lambda each: -each[0])
        best = None
        for estimate, choice, state in rated[:_MOST_CHECKED]:
            if estimate > floor and (chance := self.checked(state)) > floor:
                best, floor = choice, chance
        return best, floor

    def _look(self, theirs: State) -> tuple[float, tuple[Features, Features, Features]]:
        if theirs not in self._seen:
            found = features(theirs, self.settings)
            self._seen[theirs] = self._chance(*found), found
        return self._seen[theirs]

    def _chance(self, foe: Features, me: Features, options: Features) -> float:
        return _logistic(-self.network.log_odds(inputs(foe, me, options, -self.edge)))
