"""A match as the database holds it: its row, its seats and, on demand, its position."""

import logging
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec
from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.errors import Refusal
from bot.service.work import Person, Work
from bot.store.tables import CLOSED, LIVE, LOBBY, OVER, ContentRow, EntryRow, FrameRow, MatchRow, SeatRow
from engine import log as match_log
from engine.contract import player
from engine.edition import Edition, edition
from engine.game import Game
from engine.log import Entry, decode_entry
from engine.match import Match
from engine.registry import find_game
from engine.wording import word

log = logging.getLogger(__name__)

_WITH_SEATS = (
    select(MatchRow, SeatRow)
    .join(SeatRow)
    .where(col(MatchRow.id).in_(bindparam("ids", expanding=True)))
    .order_by(col(SeatRow.seat))
)
_contents: dict[str, str] = {}
"""By hash, so never out of date; there is one for each release of a game's cards."""


class Damaged(Refusal):
    def __init__(self, match_id: int, error: Exception) -> None:
        # Only the kind of error is logged: its text could quote a hand.
        log.warning("Match %d cannot be read (%s).", match_id, type(error).__name__)
        super().__init__(
            f"The saved data of match #{match_id} is damaged, so nothing was changed. "
            "Whoever hosts me can check it with “longtable doctor”."
        )


@dataclass
class Stored:
    row: MatchRow
    seats: list[SeatRow]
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
    def edition(self) -> Edition:
        return edition(
            self.row.game, self.row.options, _contents[self.row.content_hash or ""], self.row.rules_version
        )

    @property
    def names(self) -> list[str]:
        return [_name(seat, numbered=len(self.seats) > 2) for seat in self.seats]

    @property
    def people(self) -> set[int]:
        return {seat.user_id for seat in self.seats if seat.user_id}

    def restore(self, snapshot: str | bytes) -> Match:
        self.require_started()
        try:
            return Match.restore(self.edition, self.row.seed, snapshot)
        except (msgspec.MsgspecError, LookupError, ValueError) as error:
            raise Damaged(self.id, error) from error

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

    def held_seat(self, user_id: int, number: int | None = None) -> SeatRow:
        """As `seat_of`, or exactly seat `number`; a Refusal unless the person holds it now."""
        mine = self.seats_of(user_id)
        seat = self.seat_of(user_id) if number is None else next((s for s in mine if s.seat == number), None)
        if seat is None:
            what = "that seat" if mine else "a seat"
            raise Refusal(f"You do not hold {what} in match #{self.id}. You can still look, with /board.")
        return seat

    def require_started(self) -> None:
        if self.row.stage not in (LIVE, OVER):
            closed = self.row.stage == CLOSED
            raise Refusal(
                f"Match #{self.id} {f'is closed. {self.row.result}' if closed else 'has not started.'}"
            )

    def require_live(self) -> None:
        self.require_started()
        if self.row.stage == OVER:
            raise Refusal(f"Match #{self.id} is over.")

    def set_stage(self, stage: str) -> None:
        self.row.stage = stage
        if stage != LOBBY:
            self.row.expires_at = None
        for seat in self.seats:
            seat.stage = stage


def _name(seat: SeatRow, *, numbered: bool) -> str:
    if seat.computer:
        return f"Computer {seat.seat + 1} ({seat.computer})" if numbered else f"Computer ({seat.computer})"
    return seat.name or player(seat.seat)


def seat_holder(seat: SeatRow, person: Person | None = None, computer: str | None = None) -> None:
    """Give the seat to a person, to the computer or to nobody."""
    seat.user_id, seat.name, seat.handle = (
        (person.id, person.name, person.handle) if person else (None, "", "")
    )
    seat.computer, seat.stand_in, seat.offered_to, seat.offered_by = computer, False, None, None
    seat.accepted, seat.wants_draw, seat.strikes = bool(person or computer), False, 0


def load(work: Work, match_id: int) -> Stored:
    try:
        found = _read(work, [match_id]) if 0 < match_id < 2**63 else []
    except ValueError as error:
        raise Damaged(match_id, error) from error
    if not found:
        raise Refusal(f"There is no match #{match_id}.")
    return found[0]


def load_live(work: Work, match_id: int) -> Stored:
    stored = load(work, match_id)
    stored.require_live()
    return stored


def load_all(work: Work, ids: Iterable[int]) -> list[Stored]:
    """In the order given. One that cannot be read is left out, so that it spoils no list."""
    listed = list(ids)
    try:
        return _read(work, listed) if listed else []
    except ValueError:
        return [stored for each in listed for stored in load_all(work, [each])] if len(listed) > 1 else []


def _read(work: Work, ids: list[int]) -> list[Stored]:
    found: dict[int, Stored] = {}
    for row, seat in work.db.exec(_WITH_SEATS, params={"ids": ids}):
        found.setdefault(row.id, Stored(row, [])).seats.append(seat)
    for stored in found.values():
        digest = stored.row.content_hash
        if len(stored.seats) != len(stored.game.seats):
            raise ValueError("a seat is missing")
        if digest and digest not in _contents and (content := work.db.get(ContentRow, digest)):
            _contents[digest] = content.data
    return [found[each] for each in ids if each in found]


def pin(work: Work, row: MatchRow, pinned: Edition) -> None:
    """Keep the match on this content, whatever later releases change."""
    if work.db.get(ContentRow, pinned.content_hash) is None:
        work.db.add(ContentRow(hash=pinned.content_hash, data=pinned.content_json))
        work.db.flush()
    _contents[pinned.content_hash] = pinned.content_json
    row.content_hash, row.rules_version = pinned.content_hash, pinned.game.rules_version


def read_entries(work: Work, match_id: int, start: int = 0, stop: int = 2**62) -> list[Entry]:
    game = find_game(work.db.get_one(MatchRow, match_id).game)
    query = (
        select(EntryRow.data)
        .where(EntryRow.match_id == match_id, EntryRow.number >= start, EntryRow.number < stop)
        .order_by(col(EntryRow.number))
    )
    try:
        return [decode_entry(game, data) for data in work.db.exec(query)]
    except msgspec.MsgspecError as error:
        raise Damaged(match_id, error) from error


def read_frame(work: Work, stored: Stored, number: int) -> tuple[Match, int]:
    """The match as it stood at a frame, and how long its log was."""
    frame = work.db.get_one(FrameRow, (stored.id, number))
    try:
        return stored.restore(zlib.decompress(frame.snapshot)), frame.entries
    except zlib.error as error:
        raise Damaged(stored.id, error) from error


def story(stored: Stored, entries: list[Entry], seat: int | None) -> list[str]:
    """What these entries came to for a viewer, leaving out actions that were taken back."""
    return [word(stored.edition.rules, event) for event in match_log.story(stored.game, entries, seat)]
