"""A league as values, for cogs and for pairing: nothing here can change a row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import msgspec
from sqlmodel import col, func, select

from bot import tournament
from bot.service.leagues import stored
from bot.service.matches.info import Home
from bot.service.packs import pinning
from bot.service.transaction import Transaction
from bot.store.tables import EntrantRow, FollowerRow, LeagueRow, MatchRow, PairingRow
from bot.tournament import Format, Pairing, Points, Result, Shape, Standing
from bot.tournament.values import Sides
from bot.values import LeagueStage, Membership, Pace, PackVersion, content_of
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
    inherited: Sequence[int]
    champion: bool


@dataclass(frozen=True)
class SeatedPairing:
    """A pairing, and its match if it has one."""

    pairing: Pairing
    match_id: int | None
    place_id: int | None
    ending: Ending | None
    ended_at: float | None


_PackedTable = tuple[
    int,
    int,
    Sides,
    tuple[Result, ...],
    int,
    tuple[int, ...],
    int | None,
    int | None,
    Ending | None,
    float | None,
]
"""A pairing's round and place, the rest of a Pairing, and the rest of a SeatedPairing."""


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
    pack: PackVersion | None
    pace: Pace
    friendly: bool
    points: Points
    ranking_version: int
    round_days: int
    most_rounds: int | None
    planned_rounds: int
    open_rounds: range
    deadline: float | None
    """When the next round is paired at the latest; None once the last has been."""
    takes_entries: bool
    everyone: Sequence[Entrant]
    """By seed, with a replacement after the player whom they replaced."""
    packed_tables: str
    followers: Mapping[int, Follower]
    """By channel."""

    @cached_property
    def tables(self) -> list[SeatedPairing]:
        """The largest league has 32,640: read this, and all that follows from it, off the event loop."""
        return unpack_tables(self.packed_tables)

    @property
    def last_round(self) -> int | None:
        """None is as many as it takes: a round robin goes on until a late entrant has caught up."""
        return self.planned_rounds if self.format is Format.SWISS else self.most_rounds

    @property
    def is_paired(self) -> bool:
        return bool(self.open_rounds)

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
        return tournament.standings(
            self.format,
            self.still_in,
            self.history,
            self.points,
            rounds=self.last_round,
            version=self.ranking_version,
        )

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
        holders = (each for each in reversed(self.everyone) if each.number == number)
        return next(each for each in holders if each.from_round <= round or round in each.inherited)


@dataclass(frozen=True)
class Fixture:
    """What a match's first post says of its league."""

    league_id: int
    name: str
    round: int


def takes_entries(league: LeagueRow) -> bool:
    """Late entries stop once the last round that was planned is paired, so that a season has an end."""
    rounds_left = league.format is not Format.KNOCKOUT and league.paired_rounds < league.planned_rounds
    return league.stage is LeagueStage.SIGN_UP or (league.stage is LeagueStage.RUNNING and rounds_left)


def look_up(tx: Transaction, league_id: int) -> LeagueInfo:
    league = stored.load(tx, league_id)
    followers = tx.db.exec(select(FollowerRow).where(FollowerRow.league_id == league.id))
    pack = pinning.pinned(tx, league)
    return LeagueInfo(
        **vars(heading_of(league)),
        version=league.version,
        message_id=league.message_id,
        options=find_game(league.game).settle_options(league.options, content_of(pack)),
        pack=pack,
        pace=league.pace,
        friendly=league.friendly,
        points=Points(*league.points),
        ranking_version=league.ranking_version,
        round_days=league.round_days,
        most_rounds=league.most_rounds,
        planned_rounds=league.planned_rounds,
        open_rounds=range(league.first_open_round or 1, league.paired_rounds + 1),
        deadline=league.deadline if league.paired_rounds < league.planned_rounds else None,
        takes_entries=takes_entries(league),
        followers={row.channel_id: Follower(row.approved, row.message_id) for row in followers},
        everyone=list(map(_entrant, stored.entrants_of(tx, league))),
        packed_tables=_packed_tables(tx, league),
    )


def _packed_tables(tx: Transaction, league: LeagueRow) -> str:
    """As one JSON text, which SQLite makes in its own thread."""
    row = PairingRow
    pairing = (
        row.round,
        row.place,
        func.json(row.sides),
        func.json(row.results),
        row.unplayed,
        func.json(row.quitters),
    )
    table = func.json_array(*pairing, row.match_id, MatchRow.place_id, row.ending, row.ended_at)
    query = select(func.json_group_array(table)).select_from(row).outerjoin(MatchRow)
    return str(tx.db.exec(query.where(row.league_id == league.id)).one())


def unpack_tables(packed: str) -> list[SeatedPairing]:
    rows = sorted(msgspec.json.decode(packed, type=list[_PackedTable]), key=lambda row: row[:2])
    return [
        SeatedPairing(
            Pairing(number, sides, results, bool(unplayed), quitters), match_id, place_id, ending, ended_at
        )
        for number, _, sides, results, unplayed, quitters, match_id, place_id, ending, ended_at in rows
    ]


def leagues_in(tx: Transaction, guild_id: int) -> list[Heading]:
    """Those that have not ended come first, and then the newest."""
    rows = tx.db.exec(select(LeagueRow).where(LeagueRow.guild_id == guild_id))
    return sorted(map(heading_of, rows), key=lambda each: (not each.stage.is_open, -each.id))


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
    return list(map(heading_of, tx.db.exec(query.where(*won))))


def fixture_of(tx: Transaction, match_id: int) -> Fixture | None:
    query = select(LeagueRow, PairingRow.round).join(PairingRow).where(PairingRow.match_id == match_id)
    found = tx.db.exec(query).first()
    return Fixture(found[0].id, found[0].name, found[1]) if found else None


def heading_of(league: LeagueRow) -> Heading:
    channel_id = league.channel_id
    home = Home(league.guild_id, channel_id, channel_id, league.parent_id or channel_id, league.private)
    game = find_game(league.game)
    return Heading(league.id, league.name, game, league.format, league.stage, home, league.ended_at)


def _entrant(row: EntrantRow) -> Entrant:
    name = row.name or ERASED
    return Entrant(
        row.number, row.user_id, name, row.handle, row.membership, row.from_round, row.inherited, row.champion
    )
