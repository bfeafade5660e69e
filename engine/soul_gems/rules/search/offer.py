"""An assault that the rules have checked, with its exact odds."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from engine.core.contract import IllegalAction, Words
from engine.soul_gems.content.board import BETWEEN, NAMES
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules.compounds import odds
from engine.soul_gems.rules.compounds.assault import WITH, Assault, Part, prepare
from engine.soul_gems.rules.compounds.batches import unseen
from engine.soul_gems.rules.state import State

USEFUL_ODDS = (0.5, 0.75, 0.9, 0.99)
_LIKELY = 0.9


class Offer(Struct, frozen=True, gc=False):
    target: int
    parts: tuple[Part, ...]
    """None at all means every piece that can attack from where it stands."""
    assault: Assault
    chances: Sequence[float]
    """By how much the cap exceeds the least cost, up to all that the mover has."""

    @property
    def words(self) -> Words:
        named = (WITH, *(part.token for part in self.parts)) if self.parts else ()
        return ("assault", NAMES[self.target], *named)

    @property
    def chance(self) -> float:
        return self.chances[-1]

    @property
    def captures(self) -> bool:
        return self.assault.stages[-1].captures

    @property
    def squares(self) -> int:
        """Those on which another piece would be in its way."""
        board, used = self.assault.ready.board, 0
        for part in self.parts:
            used |= 0 if board[part.square] in "Nn" else BETWEEN[part.start][part.square]
        for stage in self.assault.stages:
            for attacker in stage.attackers:
                used |= 1 << attacker.square | BETWEEN[attacker.square][stage.target]
        return used

    def chance_at(self, cap: int) -> float:
        return self.chances[min(cap - self.assault.least_cost, len(self.chances) - 1)]

    def usual_cap(self, caps: Sequence[int]) -> int:
        """The least of them that makes a capture likely; against the King, the greatest."""
        enough = 1 if self.assault.ready.board[self.target] in "Kk" else _LIKELY
        return next((cap for cap in caps if self.chance_at(cap) >= enough), caps[-1])

    def caps(self, sp: int) -> list[int]:
        """Those worth choosing between: for a few useful odds, and for the SP alone."""
        chances, least = self.chances, self.assault.least_cost
        enough = min(USEFUL_ODDS[-1], self.chance)
        wanted = {*USEFUL_ODDS, enough, *([self.chance_at(sp)] if sp >= least else ())}
        spares = {next(n for n, had in enumerate(chances) if had >= aim) for aim in wanted if aim <= enough}
        return [least + spare for spare in sorted(spares)]


def estimate(chance: float) -> Fraction:
    """Odds to show. What is not certain is never rounded to 0% or 100%."""
    return Fraction(1) if chance > 1 - 1e-12 else Fraction(min(9940, max(51, round(chance * 10_000))), 10_000)


def priced(state: State, target: int, parts: Sequence[Part], settings: Settings) -> Offer:
    """An assault with its odds, or IllegalAction."""
    assault = prepare(state, target, parts, settings, unseen())
    chances = odds.chances(assault, state.funds, settings)
    if not chances:
        raise IllegalAction(f"That assault costs at least {assault.least_cost}, and you have {state.funds}.")
    return Offer(target, tuple(parts), assault, chances)


def offer_for(state: State, target: int, parts: Sequence[Part], settings: Settings) -> Offer | None:
    try:
        return priced(state, target, parts, settings)
    except IllegalAction:
        return None
