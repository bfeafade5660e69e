"""A match as values, for cogs: nothing here can change a row."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.errors import NotSeated, Refusal
from bot.service.matches.stakes import why_unrated
from bot.service.matches.stored import StoredMatch, holder_of, load, require_started
from bot.service.transaction import Transaction
from bot.store.tables import MatchRow
from bot.values import Holder, Pace, PackVersion, Person, Stage, Trouble, Unrated
from engine.core.contract import player
from engine.core.events import Ending
from engine.core.game import Game, Level
from engine.match import Match
from engine.play.trend import Reading


@dataclass(frozen=True)
class Home:
    """Where a match is played."""

    guild_id: int
    channel_id: int
    place_id: int | None
    """Where posts go: a thread or the channel. None until the thread is made."""
    parent_id: int | None
    """The channel whose permissions rule it, where that is known."""
    private: bool

    @classmethod
    def of(cls, row: MatchRow) -> "Home":
        return cls(row.guild_id, row.channel_id, row.place_id, row.parent_id, row.private)

    @property
    def link_id(self) -> int:
        return self.place_id or self.channel_id


@dataclass(frozen=True)
class Seat:
    number: int
    holder: Holder
    accepted: bool
    awaited: bool
    stand_in: bool
    decision: int

    @property
    def user_id(self) -> int | None:
        return self.holder.id if isinstance(self.holder, Person) else None


@dataclass(frozen=True)
class MatchInfo:
    id: int
    game: Game
    stage: Stage
    version: int
    options: Mapping[str, str]
    pack: PackVersion | None
    pace: Pace
    friendly: bool
    unrated: Unrated | None
    seats: tuple[Seat, ...]
    home: Home
    opener_id: int | None
    lobby_channel_id: int
    lobby_message_id: int | None
    expires_at: float | None
    paused: bool
    trouble: Trouble | None
    frames: int
    result: str
    """How it ended or why it closed, with seats named as in events."""
    winners: tuple[int, ...]
    ending: Ending | None
    team_threads: Mapping[str, int]
    """By the name of their side."""
    league_id: int | None
    _position: Callable[[], Match] = field(repr=False, compare=False)
    _trend: Callable[[], list[Reading]] = field(repr=False, compare=False)

    @property
    def position(self) -> Match:
        return self._position()

    @property
    def trend(self) -> list[Reading]:
        """As it is stored. `past.trends` adds the turns that were played before readings were kept."""
        return self._trend()

    @property
    def is_over(self) -> bool:
        return self.stage is Stage.OVER

    @property
    def allows_hints(self) -> bool:
        return self.unrated is not None and self.league_id is None

    @property
    def holders(self) -> tuple[Holder, ...]:
        return tuple(seat.holder for seat in self.seats)

    @cached_property
    def names(self) -> list[str]:
        return names_of(self.holders)

    @property
    def people(self) -> set[int]:
        return {seat.user_id for seat in self.seats if seat.user_id}

    def seats_of(self, user_id: int) -> list[Seat]:
        return [seat for seat in self.seats if seat.user_id == user_id]

    def shows_chances_to(self, user_id: int) -> bool:
        """Beside a board. While it is being played, they are for spectators."""
        return self.is_over or not self.seats_of(user_id)

    def viewpoint(self, user_id: int) -> int | None:
        """The person's seat that matters now; None for a spectator."""
        mine = sorted(self.seats_of(user_id), key=lambda seat: not seat.awaited)
        return mine[0].number if mine else None

    def held_seat(self, user_id: int, number: int | None = None) -> Seat:
        number = self.viewpoint(user_id) if number is None else number
        mine = self.seats_of(user_id)
        seat = next((seat for seat in mine if seat.number == number), None)
        if seat is None:
            raise NotSeated(self.id, bool(mine))
        return seat

    def require_live(self) -> None:
        require_started(self.id, self.stage, self.result)
        if self.is_over:
            raise Refusal(f"Match #{self.id} is over.")


def names_of(holders: Sequence[Holder]) -> list[str]:
    def name(seat: int, holder: Holder) -> str:
        if isinstance(holder, Level):
            return f"Computer {seat + 1} ({holder})" if len(holders) > 2 else f"Computer ({holder})"
        return holder.name if holder and holder.name else player(seat)

    return [name(seat, holder) for seat, holder in enumerate(holders)]


def info(stored: StoredMatch) -> MatchInfo:
    row = stored.row
    return MatchInfo(
        id=row.id,
        game=stored.game,
        stage=row.stage,
        version=row.version,
        options=stored.options,
        pack=stored.pack,
        pace=row.pace,
        friendly=row.friendly,
        unrated=why_unrated(stored),
        seats=tuple(
            Seat(s.seat, holder_of(s), s.accepted, s.awaited, s.stand_in, s.decision) for s in stored.seats
        ),
        home=Home.of(row),
        opener_id=row.opener_id,
        lobby_channel_id=row.lobby_channel_id,
        lobby_message_id=row.lobby_message_id,
        expires_at=row.expires_at,
        paused=row.paused,
        trouble=row.trouble,
        frames=row.frames,
        result=row.result,
        winners=tuple(row.winners),
        ending=row.ending,
        team_threads=dict(row.team_threads),
        league_id=row.league_id,
        _position=lambda: stored.match,
        _trend=lambda: stored.trend,
    )


def look_up(tx: Transaction, match_id: int) -> MatchInfo:
    return info(load(tx, match_id))
