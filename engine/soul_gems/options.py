"""The match options, as the rules use them."""

from msgspec import Struct

from engine.soul_gems.state import State


class Variant(Struct, frozen=True, gc=False):
    repeats: bool
    """A piece may attack again after a miss."""
    unlimited: bool
    """A piece may attack again after a hit."""
    king_damage_lasts: bool


def lasting_damage(state: State, variant: Variant) -> tuple[tuple[int, int], ...]:
    """The damage that outlives the phase (SG10)."""
    if not variant.king_damage_lasts:
        return ()
    return tuple(hurt for hurt in state.damage if state.board[hurt[0]] in "Kk")
