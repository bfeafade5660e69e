"""Mining Cataclysm. Enemies are left no Will, so that no secret standing order can matter."""

from collections.abc import Hashable, Iterator, Sequence
from heapq import heappop, heappush

from msgspec.structs import replace

from engine.cataclysm.content.grid import DISTANCE, NAMES
from engine.cataclysm.content.schema import HOSTILE, Ability
from engine.cataclysm.game import Cataclysm
from engine.cataclysm.players.common import cast_words
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import ENEMIES, State
from engine.core.act import Act
from engine.core.contract import Words
from engine.core.dice import ScriptedDice
from engine.core.edition import Edition
from engine.play.puzzles import Puzzle
from tools.puzzles.mining import Miner

_FARTHEST = 6
_MOST_POSITIONS = 1000
_DAMAGE_A_WILL = 3
_IDLE = frozenset({"heal", "shield", "cleanse", "regen", "guard", "inspire"})


class CataclysmMiner(Miner[State]):
    def __init__(self, edition: Edition) -> None:
        super().__init__(edition)
        assert isinstance(edition.rules, Cataclysm)
        self.rules, self.settings = edition.rules, edition.rules.settings

    def pose(self, state: State) -> Iterator[tuple[State, int]]:
        battle, seat = state.battle, state.battle.mover
        if battle.phase != "action" or battle.pending or not 4 <= battle.level < 10:
            return
        fighters = tuple(
            replace(f, will=0) if n in ENEMIES[seat] else f for n, f in enumerate(battle.fighters)
        )
        me = fighters[seat]
        for target in ENEMIES[seat] if me.will >= 7 else ():
            if fighters[target].hp and DISTANCE[me.tile][fighters[target].tile] <= _FARTHEST:
                yield State(replace(battle, fighters=fighters)), target

    def with_left(self, state: State, target: int, left: int) -> State | None:
        fighters = tuple(
            replace(f, hp=left) if n == target else f for n, f in enumerate(state.battle.fighters)
        )
        fits = left <= stats.max_hp(self.settings, fighters[target])
        return State(replace(state.battle, fighters=fighters)) if fits else None

    def solve(self, state: State, target: int) -> Sequence[Words]:
        """The most promising position first, since a long turn has too many to try them all."""
        lines: dict[State, tuple[Words, ...]] = {state: ()}
        queue, seat = [(0, 0, state)], state.battle.mover
        while queue and len(lines) < _MOST_POSITIONS:
            *_, before = heappop(queue)
            for words in self._worth_trying(before, target):
                after = self.rules.apply(before, seat, words, Act(ScriptedDice()))
                me, victim = after.battle.fighters[seat], after.battle.fighters[target]
                if not victim.hp:
                    return (*lines[before], words)
                if after not in lines and me.hp:
                    lines[after] = (*lines[before], words)
                    heappush(queue, (victim.hp - _DAMAGE_A_WILL * me.will, len(lines), after))
        return ()

    def _worth_trying(self, state: State, target: int) -> Iterator[Words]:
        board, seat = Board(self.settings, state.battle), state.battle.mover
        ready = board.ready(board.fighters[seat], reactions=False)
        attacks = [cost for ability, cost in ready if ability.effect("damage")]
        if not attacks:
            return
        for ability, _ in ready:
            for aim in self._aims(board, ability, target):
                yield cast_words(board, ability, aim)
        if board.can_move(seat):
            costs, spare = board.destinations(seat), board.fighters[seat].will - min(attacks)
            tiles = sorted((tile for tile in costs if costs[tile] <= spare), key=costs.__getitem__)
            yield from (("move", NAMES[tile]) for tile in _unlike(board, tiles, target))

    def _aims(self, board: Board, ability: Ability, target: int) -> list[int]:
        seat = board.battle.mover
        is_barred = ability.target == "self" and board.hindrance(seat, ability)
        if is_barred or all(effect.kind in _IDLE for effect in ability.effects):
            return []
        aims = list(board.aims(seat, ability))
        if ability.target == "tile":
            return _unlike(board, aims, target)
        if ability.target in HOSTILE:
            return [
                aim for aim in aims if target in board.affected(seat, ability, board.occupied[seat], aim)
            ][:1]
        return aims

    def theme(self, puzzle: Puzzle) -> Hashable:
        battle = puzzle.state.battle
        return battle.fighters[battle.mover].character, tuple(action.split()[0] for action in puzzle.solution)


def _unlike(board: Board, tiles: Sequence[int], target: int) -> list[int]:
    """Of those that see the target, the first of each height and distance."""
    at, found = board.occupied[target], dict[tuple[int, int], int]()
    for tile in tiles:
        kind = board.terrain.heights[tile], DISTANCE[tile][at]
        if kind not in found and kind[1] <= _FARTHEST and board.sees(tile, at):
            found[kind] = tile
    return list(found.values())
