"""Monte Carlo tree search over the tree of choices, which plays any game from the contract alone.

It imagines whatever is hidden, and counts its work rather than its time, so it repeats exactly.
"""

from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from typing import Any

from engine.core.contract import Words
from engine.core.edition import Edition
from engine.core.game import Advice, Level
from engine.play.playout import Playout, verbs

EFFORT = {Level.EASY: (8, 500), Level.NORMAL: (150, 4000), Level.HARD: (2000, 15_000)}
"""The most playouts, and the most actions in them all, for one decision."""
_EXPLORATION = 0.7
_LONGEST_PLAYOUT = 600
_COMMIT = ""
"""The branch of a complete step that plays it as it stands."""


@dataclass
class _Node:
    """One choice, after those above it. It holds no state, since dice and hidden cards differ each visit."""

    visits: int = 0
    wins: float = 0
    offered: int = 0
    children: dict[tuple[int, str], "_Node"] = field(default_factory=dict)
    """By seat and token."""

    def promise(self) -> float:
        return self.wins / self.visits + _EXPLORATION * sqrt(log(self.offered) / self.visits)


def search(edition: Edition, level: Level, seat: int, table: Any, rng: Random) -> Advice:
    root, (playouts, work) = _Node(), EFFORT[level]
    while playouts > 0 and work > 0:
        playout = Playout.imagined(edition, table, rng)
        path = _descend(root, playout, seat)
        while not playout.status.outcome and playout.work < _LONGEST_PLAYOUT:
            playout.wander()
        for node, chooser in path:
            node.visits += 1
            node.wins += playout.result(chooser)
        playouts, work = playouts - 1, work - playout.work
    words, chance = _most_visited(root, edition, seat, edition.rules.imagine(table, rng))
    return Advice(words, f"This did best in imagined matches, winning about {chance:.0%} of them.")


def _descend(node: _Node, playout: Playout, seat: int) -> list[tuple[_Node, int]]:
    """Play whole actions down the tree, until one has grown it. Gives each node passed, and who chose it."""
    path: list[tuple[_Node, int]] = []
    words: Words = ()
    while True:
        branches = _branches(playout.edition, playout.state, seat, words)
        nodes = {token: node.children.setdefault((seat, token), _Node()) for token in branches}
        for child in nodes.values():
            child.offered += 1
        untried = [token for token, child in nodes.items() if not child.visits]
        token = playout.rng.choice(untried) if untried else max(nodes, key=lambda each: nodes[each].promise())
        node = nodes[token]
        path.append((node, seat))
        words = (*words, token) if token else words
        if branches[token]:
            playout.play(seat, (words,))
            if not node.visits or playout.status.outcome:
                return path
            seat, words = playout.status.waiting_on[0], ()


def _most_visited(node: _Node, edition: Edition, seat: int, state: Any) -> tuple[Words, float]:
    words: Words = ()
    while True:
        branches = _branches(edition, state, seat, words)
        nodes = {token: node.children.get((seat, token), _Node()) for token in branches}
        token = max(nodes, key=lambda each: (nodes[each].visits, nodes[each].wins))
        node = nodes[token]
        words = (*words, token) if token else words
        if branches[token]:
            return words, node.wins / node.visits if node.visits else 0.5


def _branches(edition: Edition, state: Any, seat: int, words: Words) -> dict[str, bool]:
    """Each token that may come next, and whether it finishes the action."""
    step = edition.rules.choices(state, seat, words)
    options = step.options if words else verbs(edition.game, step)
    return {option.token: option.final for option in options} | ({_COMMIT: True} if step.complete else {})
