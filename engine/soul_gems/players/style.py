"""How a computer player weighs things. Amounts are in SP."""

from msgspec import Struct


class Style(Struct, frozen=True, gc=False):
    nerve: float = 0.6
    """The least chance of capturing the King that is worth everything it has."""
    journeys: int = 2
    """The most captures a turn that it brings pieces up for."""
    greed: float = 20
    """What a captive is worth for each point of value, beyond the reward."""
    rivalry: float = 0
    """What more a queen is worth, as the piece that hunts all others."""
    reluctance: float = 8
    """What bringing a piece out of the Gem loses, in income and in risk, for each point of value."""
    siege: float = 10
    """What more a piece is worth when it shelters the King."""
    caution: float = 0.05
    """The greatest chance of losing the King that it will ignore."""
    runners: float = 0
    """How many pawns it sends off to promote, when nothing says to send more."""
    strike_reserve: float = 60
    """What it keeps back when it strikes at the other Gem."""
    retreat: float = 0.6
    """How likely it thinks the other side is to take what it could."""
    refuges: int = 3
    """How many squares it tries for a piece that retreats."""
    life: float = 0.7
    """What a point gains by being LP and not SP."""
    sabotage: float = 3.5
    """How many Upkeeps of the other side's income it thinks that breaking their Gem is worth."""
    army: float = 0
    """The value of the pieces, pawns aside, that it keeps on the board ahead of need."""
    plenty: float = 150
    """With this much in hand it fields all that it can, where new pieces must wait."""
    pressure: float = 0
    """How much more it fields while the other side has only pawns out."""
    abandon: float = 0
    """What more it will risk to field a piece, for each point that it holds beyond plenty."""
    growth: float = 9
    """How much of that army it wants for each turn played beyond the delay."""
    delay: float = 0
    daring: float = 12
    """What it will risk to field a piece, for each point of value."""
    shelter: float = 0
    """How many pieces it keeps around its King ahead of need."""
    shelter_delay: float = 0
    """The turns that it lets go by before it starts on that shelter."""
    vigil: float = 0
    """How many lines its queen keeps on the square that the other queen must be summoned to."""
    army_first: float = 1
    """Above a half, the army is summoned before the shelter."""
    against_savers: tuple[tuple[str, float], ...] = ()
    """What it changes while the other queen is kept in her Gem."""
    when_ahead: tuple[tuple[str, float], ...] = ()
    """What it changes while it has a queen on the board, and theirs in its Gem."""


ALL_OUT = Style(reluctance=0)
"""Income that an assault on the King gives up does not matter, as it ends the match."""
