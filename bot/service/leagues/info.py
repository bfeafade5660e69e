"""A league as values, for cogs and for pairing: nothing here can change a row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlmodel import col, select

from bot import tournament
from bot.service.leagues import stored
from bot.service.matches.info import Home
from bot.service.transaction import Transaction
from bot.store.tables import EntrantRow, FollowerRow, LeagueRow, MatchRow, PairingRow
from bot.tournament import Format, Pairing, Points, Shape, Standing
from bot.values import LeagueStage, Membership, Pace
from engine.core.events import Ending
from engine.core.game import Game
from engine.registry import find_game

ERASED = "Former player"


@dataclass(frozen=True)
class Entrant:
    number: int
    user_id: int | None
    name: str
    handle: str
    membership: Membership
    from_round: int
    champion: bool


@dataclass(frozen=True)
class Table:
    """A pairing, and its match if it has one."""

    pairing: Pairing
    match_id: int | None
    place_id: int | None
    ending: Ending | None
    ended_at: float | None


@dataclass(frozen=True)
class Follower:
    approved: bool
    message_id: int | None


@dataclass(frozen=True)
class Heading:
    """Enough of a league to list it."""

    id: int
    name: str
    game: Game
    format: Format
    stage: LeagueStage
    home: Home
    ended_at: float | None


@dataclass(frozen=True)
class LeagueInfo(Heading):
    version: int
    message_id: int | None
    options: Mapping[str, str]
    pace: Pace
    friendly: bool
    points: Points
    round_days: int
    most_rounds: int | None
    planned_rounds: int
    open_rounds: range
    deadline: float | None
    takes_entries: bool
    everyone: Sequence[Entrant]
    """By seed, with a replacement after the player whom they replaced."""
    tables: Sequence[Table]
    followers: Mapping[int, Follower]
    """By channel."""

    @property
    def shape(self) -> Shape:
        return stored.shape_of(self.game)

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """Who has each place now."""
        return {entrant.number: entrant for entrant in self.everyone}

    @property
    def still_in(self) -> list[int]:
        return [entrant.number for entrant in self.everyone if entrant.membership is Membership.IN]

    @property
    def history(self) -> list[Pairing]:
        return [table.pairing for table in self.tables]

    @cached_property
    def standings(self) -> list[Standing]:
        return tournament.standings(self.format, self.still_in, self.history, self.points)

    @property
    def champions(self) -> list[Entrant]:
        return [entrant for entrant in self.everyone if entrant.champion]

    def entry_of(self, user_id: int) -> Entrant | None:
        return next((entrant for entrant in self.everyone if entrant.user_id == user_id), None)

    def in_round(self, number: int, round: int) -> Entrant:
        """Who had the place then."""
        latest = self.entrants[number]
        if latest.from_round <= round:
            return latest
        return next(e for e in reversed(self.everyone) if e.number == number and e.from_round <= round)


@dataclass(frozen=True)
class Fixture:
    """What a match's first post says of its league."""

    league_id: int
    name: str
    round: int
    deadline: float | None


def takes_entries(league: LeagueRow) -> bool:
    """Late entries stop once the last round that was planned is paired, so that a season has an end."""
    rounds_left = league.format is not Format.KNOCKOUT and league.paired_rounds < league.planned_rounds
    return league.stage is LeagueStage.SIGN_UP or (league.stage is LeagueStage.RUNNING and rounds_left)


def look_up(tx: Transaction, league_id: int) -> LeagueInfo:
    league = stored.load(tx, league_id)
    tables = (
        select(PairingRow, MatchRow.place_id)
        .outerjoin(MatchRow)
        .where(PairingRow.league_id == league.id)
        .order_by(col(PairingRow.round), col(PairingRow.place))
    )
    followers = tx.db.exec(select(FollowerRow).where(FollowerRow.league_id == league.id))
    return LeagueInfo(
        **vars(_heading(league)),
        version=league.version,
        message_id=league.message_id,
        options=find_game(league.game).settle_options(league.options),
        pace=league.pace,
        friendly=league.friendly,
        points=Points(*league.points),
        round_days=league.round_days,
        most_rounds=league.most_rounds,
        planned_rounds=league.planned_rounds,
        open_rounds=range(league.first_open_round or 1, league.paired_rounds + 1),
        deadline=league.deadline,
        takes_entries=takes_entries(league),
        followers={row.channel_id: Follower(row.approved, row.message_id) for row in followers},
        everyone=list(map(_entrant, stored.entrants_of(tx, league))),
        tables=[
            Table(stored.pairing_of(row), row.match_id, place_id, row.ending, row.ended_at)
            for row, place_id in tx.db.exec(tables)
        ],
    )


def leagues_in(tx: Transaction, guild_id: int) -> list[Heading]:
    """Those that have not ended come first, and then the newest."""
    rows = tx.db.exec(select(LeagueRow).where(LeagueRow.guild_id == guild_id))
    return sorted(map(_heading, rows), key=lambda each: (not each.stage.is_open, -each.id))


def entered_by(tx: Transaction, user_id: int) -> set[int]:
    return set(tx.db.exec(select(EntrantRow.league_id).where(EntrantRow.user_id == user_id)))


def champions_in(tx: Transaction, guild_id: int) -> dict[int, list[Entrant]]:
    """By league."""
    found: dict[int, list[Entrant]] = {}
    query = select(EntrantRow).join(LeagueRow).where(LeagueRow.guild_id == guild_id, col(EntrantRow.champion))
    for row in tx.db.exec(query):
        found.setdefault(row.league_id, []).append(_entrant(row))
    return found


def titles(tx: Transaction, guild_id: int, user_id: int) -> list[Heading]:
    """The leagues that the person has won, newest first."""
    query = select(LeagueRow).join(EntrantRow).order_by(col(LeagueRow.id).desc())
    won = EntrantRow.user_id == user_id, col(EntrantRow.champion), LeagueRow.guild_id == guild_id
    return list(map(_heading, tx.db.exec(query.where(*won))))


def fixture_of(tx: Transaction, match_id: int) -> Fixture | None:
    query = select(LeagueRow, PairingRow.round).join(PairingRow).where(PairingRow.match_id == match_id)
    found = tx.db.exec(query).first()
    return Fixture(found[0].id, found[0].name, found[1], found[0].deadline) if found else None


def _heading(league: LeagueRow) -> Heading:
    channel_id = league.channel_id
    home = Home(league.guild_id, channel_id, channel_id, league.parent_id or channel_id, league.private)
    game = find_game(league.game)
    return Heading(league.id, league.name, game, league.format, league.stage, home, league.ended_at)


def _entrant(row: EntrantRow) -> Entrant:
    name = row.name or ERASED
    return Entrant(row.number, row.user_id, name, row.handle, row.membership, row.from_round, row.champion)
