from msgspec import Struct

from engine.core.contract import Outcome, Status, player
from engine.core.open_rules import ListedRules
from engine.core.words import counted
from tests.example_game.events import Picked

TREES = "abcdefgh"


class State(Struct, frozen=True):
    trees: tuple[int, ...]
    baskets: tuple[int, ...] = (0, 0)
    turn: int = 1


class Orchard(ListedRules[None, State]):
    def start(self, act):
        return State(tuple(act.roll(6) for _ in TREES))

    def status(self, state):
        turn, most = state.turn, max(state.baskets)
        if any(state.trees):
            return Status(((turn - 1) % 2,), turn, (turn + 1) // 2)
        winner = state.baskets.index(most)
        won = Outcome((winner,), f"{player(winner)} picked the most apples.", "most apples")
        outcome = Outcome((), "The baskets are level.", "level") if most == min(state.baskets) else won
        return Status((), turn, turn // 2, outcome=outcome)

    def actions(self, state, seat):
        trees = zip(TREES, state.trees, strict=True)
        return {("pick", tree): f"{tree}: {counted(apples, 'apple')}" for tree, apples in trees if apples}

    def after(self, state, seat, words, act):
        place, baskets = TREES.index(words[1]), list(state.baskets)
        trees = [apples and apples + 2 * (abs(at - place) == 1) for at, apples in enumerate(state.trees)]
        act.report(Picked(seat, words[1], trees[place]))
        baskets[seat] += trees[place]
        trees[place] = 0
        return State(tuple(trees), tuple(baskets), state.turn + 1)

    def word(self, event):
        return f"{player(event.seat)} picks {counted(event.apples, 'apple')} from tree {event.tree}."

    def describe(self, table):
        trees = ", ".join(f"{tree} {apples}" for tree, apples in zip(TREES, table.trees, strict=True))
        return f"Apples on the trees: {trees}. In the baskets: {table.baskets[0]} and {table.baskets[1]}."
