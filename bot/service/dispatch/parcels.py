"""What goes next in each lane of the outbox, packed with all that is needed to word it."""

from dataclasses import dataclass, field

from sqlalchemy import bindparam
from sqlmodel import col, func, select

from bot.service.clocks import running
from bot.service.leagues import info as leagues
from bot.service.leagues.info import Fixture, LeagueInfo
from bot.service.leagues.letters import AboutALeague, Digest, PlaceOffered, ResultIn, StandingsChanged
from bot.service.lifecycle import misses
from bot.service.matches.info import MatchInfo, info
from bot.service.matches.stored import StoredMatch, load, load_all
from bot.service.past import history, trends
from bot.service.past.history import Moment
from bot.service.past.trends import WholeTrend
from bot.service.people import preferences
from bot.service.posts import letters
from bot.service.posts.letters import Letter
from bot.service.puzzles import days
from bot.service.ratings import results
from bot.service.ratings.results import RatingChange
from bot.service.transaction import Transaction
from bot.store.tables import OutboxRow, QuestionRow, WatchRow
from bot.values import DAY, Destination, LeagueStage, Stage
from engine.core.events import Penalty

MOST_TOGETHER = 10

_FIRST_IN_LANE = (
    select(OutboxRow.id, OutboxRow.address, OutboxRow.not_before)
    .where(col(OutboxRow.lane) == bindparam("lane"))
    .order_by(col(OutboxRow.id))
    .limit(1)
)


@dataclass
class Parcel:
    """An outbox row, as values. Only a spectator's view may be made from it."""

    id: int
    letter: Letter
    to: Destination
    address: int
    guild_id: int
    called: tuple[int, ...]
    created_at: float
    attempts: int
    plain: bool
    """It was rejected once, and goes again without players' text."""
    about: MatchInfo | None = None
    league: LeagueInfo | None = None
    featured: dict[int, MatchInfo] = field(default_factory=dict)
    """By id: the matches that a league's letter tells of."""
    fixture: Fixture | None = None
    moment: Moment | None = None
    trend: WholeTrend | None = None
    """For a result."""
    seeds: tuple[bytes, ...] = ()
    deadlines: dict[int, float] = field(default_factory=dict)
    """By seat."""
    stakes: dict[int, Penalty] = field(default_factory=dict)
    """By person: what running out of time would cost those who are called, where it is more than a turn."""
    asleep: dict[int, float] = field(default_factory=dict)
    """People whose ping must wait, and until when."""
    ratings: list[RatingChange] = field(default_factory=list)
    revealed: bool = False
    """A moderator allowed this mirror, whoever can read it."""
    highlights: bool = False
    """This mirror takes nothing else."""
    is_outdated: bool = False
    others: list["Parcel"] = field(default_factory=list)
    """The same person's other turns that share its message."""

    @property
    def match(self) -> MatchInfo:
        if self.about is None:
            raise LookupError(f"A {type(self.letter).__name__} is about no match.")
        return self.about

    @property
    def pings(self) -> list[int]:
        return [] if self.to is Destination.DM else [user for user in self.called if user not in self.asleep]

    @property
    def nonce(self) -> str:
        return f"{self.id}-{int(self.created_at)}"


def due_lanes(tx: Transaction) -> list[str]:
    heads = select(func.min(OutboxRow.id)).group_by(col(OutboxRow.lane))
    query = select(OutboxRow.lane).where(col(OutboxRow.id).in_(heads), OutboxRow.not_before <= tx.now)
    return list(tx.db.exec(query.order_by(col(OutboxRow.id))))


def next_in(tx: Transaction, lane: str) -> tuple[int, int] | None:
    """The id and address of the lane's first row, if it is due."""
    found = tx.db.connection().execute(_FIRST_IN_LANE, {"lane": lane}).first()
    return (found[0], found[1]) if found and found[2] <= tx.now else None


def pack(tx: Transaction, row_id: int) -> Parcel | None:
    row = tx.db.get(OutboxRow, row_id)
    if row is None:
        return None
    parcel = _pack(tx, row, load(tx, row.match_id) if row.match_id else None)
    if isinstance(parcel.letter, letters.YourTurn) and not parcel.is_outdated:
        behind = select(OutboxRow).where(OutboxRow.lane == row.lane, OutboxRow.match_id != row.match_id)
        rows = tx.db.exec(behind.order_by(col(OutboxRow.id)).limit(MOST_TOGETHER - 1)).all()
        alike = {other.match_id: other for other in rows if other.letter == row.letter and other.match_id}
        others = (_pack(tx, alike[stored.id], stored) for stored in load_all(tx, alike))
        parcel.others = [other for other in others if not other.is_outdated and not other.match.trouble]
    return parcel


def _pack(tx: Transaction, row: OutboxRow, stored: StoredMatch | None) -> Parcel:
    letter = letters.read_letter(row.letter)
    called = (row.address,) if row.destination is Destination.DM else tuple(row.pings)
    parcel = Parcel(
        row.id,
        letter,
        row.destination,
        row.address,
        row.guild_id,
        called,
        row.created_at,
        row.attempts,
        row.plain,
    )
    for user_id in row.pings:
        seat = stored.seat_of(user_id) if stored else None
        quiet = running.clock_of(seat).quiet if seat and seat.awaited else preferences.of(tx, user_id).quiet
        if quiet and (end := quiet.ends_at(tx.now)):
            parcel.asleep[user_id] = end
    if stored:
        _add_match(tx, parcel, stored)
    if isinstance(letter, letters.DailyPuzzle):
        parcel.is_outdated = letter.day < days.day_at(tx.now)
    if isinstance(letter, AboutALeague):
        _add_league(tx, parcel, letter)
    return parcel


def _add_league(tx: Transaction, parcel: Parcel, letter: AboutALeague) -> None:
    parcel.league = league = leagues.look_up(tx, letter.league)
    if parcel.to is Destination.MIRROR:
        follower = league.followers.get(parcel.address)
        parcel.revealed, parcel.is_outdated = bool(follower and follower.approved), follower is None
    elif parcel.to is Destination.CHANNEL and parcel.address != league.home.channel_id:
        # It has moved since, and moving sent the standings afresh.
        parcel.address, parcel.is_outdated = league.home.channel_id, isinstance(letter, StandingsChanged)
    if isinstance(letter, ResultIn | Digest):
        ids = [letter.match] if isinstance(letter, ResultIn) else [letter.closest, letter.comeback]
        parcel.featured = {stored.id: info(stored) for stored in load_all(tx, ids)}
    if isinstance(letter, ResultIn):
        parcel.is_outdated |= not parcel.featured
    if isinstance(letter, Digest):
        # One that was held up would arrive beside the next.
        parcel.is_outdated |= league.stage is not LeagueStage.RUNNING or tx.now > parcel.created_at + DAY
    if isinstance(letter, PlaceOffered):
        parcel.is_outdated = tx.db.get(QuestionRow, letter.question) is None


def _add_match(tx: Transaction, parcel: Parcel, stored: StoredMatch) -> None:
    letter, row = parcel.letter, stored.row
    parcel.about, parcel.is_outdated = info(stored), _is_outdated(tx, parcel, stored)
    if isinstance(letter, letters.YourTurn):
        parcel.called = tuple(user for user in parcel.called if user in stored.awaited_people)
        parcel.asleep = {user: end for user, end in parcel.asleep.items() if user in parcel.called}
    if isinstance(letter, letters.Board):
        parcel.moment = history.moment_at(tx, stored, letter.frame, letter.first_entry)
    elif isinstance(letter, letters.Finished):
        parcel.moment = history.moment_at(tx, stored, row.frames - 1, row.entries)
    if parcel.moment and parcel.moment.position.outcome:
        parcel.trend = trends.of(tx, stored)
    if isinstance(letter, letters.Board | letters.BareBoard | letters.SeedCheck | letters.Restored):
        parcel.seeds = stored.match.seeds
    if isinstance(letter, letters.YourTurn) or (
        isinstance(letter, letters.Board) and letter.frame == row.posted_frame
    ):
        parcel.deadlines = running.deadlines(tx, stored)
        parcel.stakes = {
            user_id: stake
            for user_id in parcel.called
            if (seat := stored.most_urgent_seat(user_id))
            and (stake := misses.stake(stored, seat, tx.now)) is not Penalty.NONE
        }
    if isinstance(letter, letters.Missed):
        parcel.stakes = {
            user_id: misses.penalty(stored, seat)
            for user_id in parcel.called
            if (seat := stored.seat_of(user_id)) and seat.strikes
        }
    if row.league_id and isinstance(letter, letters.Board) and letter.frame == 0:
        parcel.fixture = leagues.fixture_of(tx, stored.id)
    if row.stage is Stage.OVER and row.rated:
        parcel.ratings = results.rating_changes(tx, stored.id)
    if parcel.to is Destination.MIRROR:
        watch = tx.db.get(WatchRow, (stored.id, parcel.address))
        parcel.revealed, parcel.is_outdated = bool(watch and watch.approved), watch is None
        parcel.highlights = bool(watch and watch.highlights)
        has_swung = isinstance(letter, letters.Board) and letter.swing is not None
        if parcel.highlights and not (has_swung or (parcel.moment and parcel.moment.is_highlight)):
            parcel.is_outdated = True


def _is_outdated(tx: Transaction, parcel: Parcel, stored: StoredMatch) -> bool:
    letter = parcel.letter
    if isinstance(letter, letters.LobbyCall) and letter.news is not letters.LobbyNews.EXPIRED:
        return stored.row.stage is not Stage.LOBBY or stored.people.isdisjoint(parcel.called)
    if isinstance(letter, letters.Missed):
        theirs = [seat for user_id in parcel.called for seat in stored.seats_of(user_id)]
        has_played = all(seat.turned_up and not seat.strikes for seat in theirs)
        return stored.row.stage is not Stage.LIVE or has_played
    if isinstance(letter, letters.Asking):
        return tx.db.get(QuestionRow, letter.question) is None
    if isinstance(letter, letters.YourTurn):
        return stored.row.paused or stored.awaited_people.isdisjoint(parcel.called)
    return False
