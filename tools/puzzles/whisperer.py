"""Mining Whisperer. Cards that draw or roll are left out, so that no line at all can meet chance."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine import IllegalAction
from engine.core.contract import Words
from engine.core.edition import Edition
from engine.play.puzzles import Puzzle
from engine.whisperer.content.cards import Ability
from engine.whisperer.content.settings import HIDDEN
from engine.whisperer.game import Whisperer
from engine.whisperer.rules.actions import Attack, Charge, words_of
from engine.whisperer.rules.ceiling import most_damage
from engine.whisperer.rules.checks import read_action
from engine.whisperer.rules.lethal import certain_win
from engine.whisperer.rules.lookahead import face_down
from engine.whisperer.rules.state import STARTING_LIFE, State
from tools.puzzles.mining import Miner

_MOST_TRIALS = 500
_MOST_SOULS = 4
"""On each side, which is one row of the picture."""
_RAID = "charge player"


class WhispererMiner(Miner[State]):
    def __init__(self, edition: Edition) -> None:
        super().__init__(edition)
        assert isinstance(edition.rules, Whisperer)
        self.rules = edition.rules

    def pose(self, state: State) -> Iterator[tuple[State, int]]:
        if state.turn < 7 or state.stack:
            return
        seat, field = state.active, self.rules.field(state)
        sides = list(face_down(state).sides)
        own, foe = sides[seat], sides[1 - seat]
        hand, fresh, buried = (
            tuple(card for card in zone if not self._is_chancy(card))
            for zone in (own.hand, own.fresh, own.graveyard)
        )
        sides[seat] = replace(own, hand=hand, fresh=fresh, graveyard=buried)
        sides[1 - seat] = replace(foe, hand=(HIDDEN,) * len(foe.hand), fresh=())
        pieces = tuple(piece for piece in state.pieces if not self._is_chancy(piece.card, piece.seat != seat))
        if any(self.rules.cards[piece.card].aura for piece in state.pieces if piece not in pieces):
            return  # A soul might owe its life to it.
        is_quiet = foe.deck and len(foe.hand) < 7  # Their next draw neither hurts them nor is shown.
        if is_quiet and len(hand) >= 2 and max(len(field.own), len(field.defenders())) <= _MOST_SOULS:
            yield replace(state, sides=(sides[0], sides[1]), pieces=pieces), 1 - seat

    def _is_chancy(self, card: str, is_enemy: bool = False) -> bool:
        return any(self._meets_chance(ability, is_enemy) for ability in self.rules.cards[card].abilities)

    def _meets_chance(self, ability: Ability, is_enemy: bool) -> bool:
        if is_enemy and ability.when in ("introduce", "once-a-turn", "attacks", "turn-end"):
            return False
        # The dice aim a trigger of the seat whose turn it is not.
        return (is_enemy and bool(ability.aim)) or any(
            effect.do in ("draw", "mill")
            or effect.to == "random-enemy"
            or (effect.token and self._is_chancy(effect.token, is_enemy))
            or (is_enemy and effect.do in ("revive", "recall"))
            for effect in ability.effects
        )

    def with_left(self, state: State, target: int, left: int) -> State | None:
        first, second = (replace(s, life=left) if n == target else s for n, s in enumerate(state.sides))
        return replace(state, sides=(first, second)) if left <= STARTING_LIFE else None

    def solve(self, state: State, target: int) -> Sequence[Words]:
        return certain_win(self.rules.field(state), _MOST_TRIALS).line

    def is_hopeless(self, state: State, target: int) -> bool:
        return most_damage(self.rules.field(state)) < state.sides[target].life

    def theme(self, puzzle: Puzzle) -> Hashable:
        cards = sorted(action.split()[1] for action in puzzle.solution if action.startswith(("play", "use")))
        return tuple(cards), len(puzzle.solution)

    def tidy(self, puzzle: Puzzle) -> Sequence[str]:
        """Attacks begin with their target, as the first screen has them, and a raid ends it if it can."""
        attempt = puzzle.attempt()
        for action in puzzle.solution:
            with suppress(IllegalAction):
                if attempt.play(tuple(_RAID.split())).is_solved:
                    return [*attempt.line, _RAID]
            field, words = self.rules.field(attempt.state), tuple(action.split())
            read = read_action(field, words)
            if isinstance(read, Attack) and read.defender:
                words = words_of(field, Charge(read.defender, (read.attacker,)))
            attempt = attempt.play(words)
        return attempt.line
