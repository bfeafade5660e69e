"""How a computer player weighs things. Amounts are in SP."""

from msgspec import Struct


class Style(Struct, frozen=True, gc=False):
    nerve: float = 0.6
    """The least chance of capturing the King that is worth everything it has."""
    second_looks: int = 0
    """How many more times it looks for an assault on a King, its own or theirs."""
    greed: float = 20
    """What a captive is worth for each point of value, beyond the reward."""
    reluctance: float = 8
    """What bringing a piece out of the Gem loses, in income and in risk, for each point of value."""
    siege: float = 10
    """What more a piece is worth when it shelters the King."""
    caution: float = 0.05
    """The greatest chance of losing the King that it will ignore."""
    runners: int = 0
    """How many pawns it sends off to promote, when nothing says to send more."""
    strike_reserve: int = 60
    """What it keeps back when it strikes at the other Gem."""
    retreat: float = 0.6
    """How likely it thinks the other side is to take what it could."""
    life: float = 0.7
    """What a point gains by being LP and not SP."""
