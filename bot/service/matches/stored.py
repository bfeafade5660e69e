"""A match as the database holds it: its row, its seats and, on demand, its position."""

import logging
import math
from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec
from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.errors import Damaged, NotSeated, Refusal
from bot.service import contents
from bot.service.packs import pinning
from bot.service.transaction import Transaction
from bot.store.tables import MatchRow, SeatRow
from bot.values import Holder, PackVersion, Person, Stage, content_of
from engine.core.edition import Edition
from engine.core.game import Game, Level
from engine.core.log import Entry
from engine.match import Match
from engine.play.trend import Reading
from engine.registry import edition, find_game

log = logging.getLogger(__name__)

_WITH_SEATS = select(MatchRow, SeatRow).join(SeatRow).order_by(col(SeatRow.seat))
_ONE = _WITH_SEATS.where(col(MatchRow.id) == bindparam("id"))
_SEVERAL = _WITH_SEATS.where(col(MatchRow.id).in_(bindparam("ids", expanding=True)))


def damaged(match_id: int, error: Exception) -> Damaged:
    # Only the kind of error is logged: its text could quote a hand.
    log.warning("Match %d cannot be read (%s).", match_id, type(error).__name__)
    return Damaged(match_id)


def require_started(match_id: int, stage: Stage, result: str) -> None:
    if stage is Stage.LOBBY:
        raise Refusal(f"Match #{match_id} has not started.")
    if stage is Stage.CLOSED:
        raise Refusal(f"Match #{match_id} is closed. {result}")


@dataclass
class StoredMatch:
    """For the service alone. Cogs are given a `MatchInfo`."""

    row: MatchRow
    seats: list[SeatRow]
    pack: PackVersion | None = None
    content_json: str | None = field(default=None, repr=False)
    """None until it begins."""
    _match: Match | None = field(default=None, repr=False)

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def game(self) -> Game:
        return find_game(self.row.game)

    @property
    def match(self) -> Match:
        if self._match is None:
            self._match = self.restore(self.row.snapshot)
        return self._match

    @match.setter
    def match(self, match: Match) -> None:
        self._match = match

    @property
    def options(self) -> dict[str, str]:
        """Every option, with its value."""
        return self.game.settle_options(self.row.options, content_of(self.pack))

    @property
    def edition(self) -> Edition:
        if self.content_json is None:
            raise LookupError("The match has no content.")
        return edition(self.row.game, self.row.options, self.content_json, self.row.rules_version)

    @property
    def trend(self) -> list[Reading]:
        try:
            return msgspec.convert(self.row.trend, list[Reading])
        except msgspec.ValidationError as error:
            raise damaged(self.id, error) from error

    @property
    def people(self) -> set[int]:
        return {seat.user_id for seat in self.seats if seat.user_id}

    @property
    def awaited_people(self) -> set[int]:
        return {seat.user_id for seat in self.seats if seat.user_id and seat.awaited}

    def restore(self, snapshot: str | bytes, entries: Iterable[Entry] = ()) -> Match:
        self.require_started()
        try:
            return Match.restore(self.edition, self.row.seed, snapshot, entries)
        except (msgspec.MsgspecError, LookupError, ValueError) as error:
            raise damaged(self.id, error) from error

    def computer_to_act(self) -> SeatRow | None:
        """During set-up the computer lets the people on its side choose first."""
        awaited = [] if self.row.paused else [seat for seat in self.seats if seat.awaited]
        choosing = {seat.seat for seat in awaited if seat.user_id and not self.row.turn}
        free = (seat for seat in awaited if choosing.isdisjoint(self.game.side_of(seat.seat).seats))
        return next((seat for seat in free if seat.computer), None)

    def seats_of(self, user_id: int) -> list[SeatRow]:
        return [seat for seat in self.seats if seat.user_id == user_id]

    def seat_of(self, user_id: int, preferred: int | None = None) -> SeatRow | None:
        """The person's seat that matters now: an awaited one, and `preferred` where there is a choice."""
        return min(
            self.seats_of(user_id), key=lambda seat: (not seat.awaited, seat.seat != preferred), default=None
        )

    def most_urgent_seat(self, user_id: int) -> SeatRow | None:
        """Of the person's, the awaited one whose time runs out first: each seat has a bank of its own."""
        return min(
            self.seats_of(user_id),
            key=lambda seat: (not seat.awaited, seat.deadline or math.inf),
            default=None,
        )

    def held_seat(self, user_id: int, number: int | None = None) -> SeatRow:
        """As `seat_of`, or exactly seat `number`; a Refusal unless the person holds it now."""
        mine = self.seats_of(user_id)
        seat = self.seat_of(user_id) if number is None else next((s for s in mine if s.seat == number), None)
        if seat is None:
            raise NotSeated(self.id, bool(mine))
        return seat

    def find_seat(self, number: int) -> SeatRow:
        if number not in self.game.seats:
            raise Refusal(f"The seats of this match are numbered 1 to {len(self.seats)}.")
        return self.seats[number]

    def require_started(self) -> None:
        require_started(self.id, self.row.stage, self.row.result)

    def require_live(self) -> None:
        self.require_started()
        if self.row.stage is Stage.OVER:
            raise Refusal(f"Match #{self.id} is over.")

    def set_stage(self, stage: Stage) -> None:
        self.row.stage = stage
        if stage is not Stage.LOBBY:
            self.row.expires_at = None
        for seat in self.seats:
            seat.stage = stage


def holder_of(seat: SeatRow) -> Holder:
    return Person(seat.user_id, seat.name, seat.handle) if seat.user_id else seat.computer


def give_seat(seat: SeatRow, holder: Holder) -> None:
    person = holder if isinstance(holder, Person) else None
    seat.user_id, seat.name, seat.handle = (
        (person.id, person.name, person.handle) if person else (None, "", "")
    )
    seat.computer, seat.stand_in = holder if isinstance(holder, Level) else None, False
    seat.accepted, seat.wants_draw, seat.strikes = holder is not None, False, 0
    seat.second_thoughts = 0


def load(tx: Transaction, match_id: int) -> StoredMatch:
    try:
        found = _read(tx, [match_id]) if 0 < match_id < 2**63 else []
    except ValueError as error:
        raise damaged(match_id, error) from error
    if not found:
        raise Refusal(f"There is no match #{match_id}.")
    return found[0]


def load_live(tx: Transaction, match_id: int) -> StoredMatch:
    stored = load(tx, match_id)
    stored.require_live()
    return stored


def load_all(tx: Transaction, ids: Iterable[int]) -> list[StoredMatch]:
    """In the order given. One that cannot be read is left out, so that it spoils no list."""
    listed = list(ids)
    try:
        return _read(tx, listed) if listed else []
    except ValueError:
        return [stored for each in listed for stored in load_all(tx, [each])] if len(listed) > 1 else []


def _read(tx: Transaction, ids: list[int]) -> list[StoredMatch]:
    found: dict[int, StoredMatch] = {}
    rows = (
        tx.db.exec(_ONE, params={"id": ids[0]})
        if len(ids) == 1
        else tx.db.exec(_SEVERAL, params={"ids": ids})
    )
    for row, seat in rows:
        found.setdefault(row.id, StoredMatch(row, [])).seats.append(seat)
    for stored in found.values():
        row = stored.row
        if len(stored.seats) != len(stored.game.seats):
            raise ValueError("a seat is missing")
        stored.pack = pinning.pinned(tx, row)
        stored.game.settle_options(row.options, content_of(stored.pack))
        if row.content_hash and row.rules_version:
            stored.content_json = contents.read(tx, row.content_hash)
    return [found[each] for each in ids if each in found]


def pin(tx: Transaction, stored: StoredMatch, pinned: Edition) -> None:
    """Keep the match on this content and these rules, whatever later releases change."""
    stored.row.content_hash = contents.keep(tx, pinned.content_json)
    stored.row.rules_version, stored.content_json = pinned.rules.version, pinned.content_json
