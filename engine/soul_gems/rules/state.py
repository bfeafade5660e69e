"""The position. Soul Gems has no secrets, so it is also every seat's table."""

from msgspec import Struct

from engine.soul_gems.content.board import EMPTY, KINDS, WHITE, armies, king_of
from engine.soul_gems.content.settings import Settings

COLOUR, KINGS, UPKEEP, MAIN_1, BATTLE, MAIN_2, END = range(7)
PHASES = ("Set-up", "Set-up", "Upkeep", "Main 1", "Battle", "Main 2", "End")

NOWHERE = -1
TRUCE_ENDS = 7
"""White's fourth turn."""


class Guardian(Struct, frozen=True, gc=False):
    """One player's pools and Gem. The Gem's pieces are upper-case letters, in the order QRBNP."""

    lp: int = 20
    """A match begins with its own numbers: the defaults are what a stored position may leave out."""
    sp: int = 0
    souls: str = "QRRBBNNPPPPPPPP"
    captives: str = ""
    broken: bool = False
    cracks: int = 0
    """The other player's count towards breaking this Gem."""
    mends: int = 0


class State(Struct, frozen=True, gc=False, omit_defaults=True):
    white_seat: int
    """Until colours are chosen, the seat that chooses."""
    phase: int = COLOUR
    turn: int = 0
    mover: int = WHITE
    board: str = EMPTY * 64
    guardians: tuple[Guardian, Guardian] = (Guardian(), Guardian())
    """By colour."""
    damage: tuple[tuple[int, int], ...] = ()
    """Each as (square, amount)."""
    used: tuple[str, ...] = ()
    """Which of break, repair and convert have been tried this turn."""
    moved: int = 0
    """The squares of pieces that have had this phase's move, or in End their teleport."""
    spent: int = 0
    """The squares of pieces that may not attack again this turn."""
    resisted: int = 0
    """The squares of pieces, of either colour, on which a Soul Steal failed this turn."""
    summoned: int = 0
    """How many this Upkeep, counted only where there is a limit."""
    waiting: int = 0
    """The squares of new pieces that may not attack or steal until next turn."""
    resting: int = 0
    """Those of them that may not move either."""
    stepped_twice: int = 0
    passant: int = 0
    """The squares of enemy pawns that stepped twice last turn."""
    winner: int | None = None
    """A colour."""

    @property
    def me(self) -> Guardian:
        return self.guardians[self.mover]

    @property
    def foe(self) -> Guardian:
        return self.guardians[1 - self.mover]

    @property
    def funds(self) -> int:
        me = self.guardians[self.mover]
        return me.lp + me.sp

    @property
    def seat(self) -> int:
        """The mover's."""
        return self.white_seat ^ self.mover

    @property
    def in_play(self) -> bool:
        return self.phase >= UPKEEP and self.winner is None

    @property
    def unable_to_attack(self) -> int:
        return self.spent | self.resisted | self.waiting

    def seated(self, me: Guardian, foe: Guardian | None = None) -> tuple[Guardian, Guardian]:
        """The Guardians by colour, with the mover's replaced."""
        foe = foe or self.guardians[1 - self.mover]
        return (foe, me) if self.mover else (me, foe)

    def seat_of(self, colour: int) -> int:
        return self.white_seat ^ colour

    def colour_of(self, seat: int) -> int:
        return self.white_seat ^ seat

    def damage_on(self, square: int) -> int:
        return next((amount for hurt, amount in self.damage if hurt == square), 0)


def gathered(pieces: str, more: str) -> str:
    return "".join(sorted(pieces + more.upper(), key=KINDS.index))


def lasting_damage(state: State, settings: Settings) -> tuple[tuple[int, int], ...]:
    """The damage that outlives the phase (SG10)."""
    if not settings.king_damage_lasts:
        return ()
    return tuple(hurt for hurt in state.damage if state.board[hurt[0]] in "Kk")


def summons_left(state: State, settings: Settings) -> int:
    return settings.summons - state.summoned


def under_truce(turn: int, settings: Settings) -> bool:
    """Whether it is one of White's turns in which its pieces go on waiting (SG28)."""
    return settings.truce and turn % 2 == 1 and turn < TRUCE_ENDS


def held_by_truce(state: State, settings: Settings) -> int:
    """The squares of the pieces that must wait in the turn after this one."""
    if not under_truce(state.turn + 1, settings):
        return 0
    return armies(state.board)[WHITE] ^ 1 << king_of(state.board, WHITE)
