"""Working out a league's next pairings, or its champion, outside any transaction; and keeping them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sqlmodel import col, func, insert, select

from bot import tournament
from bot.service.leagues import clashes, info, posts, scoring, stored
from bot.service.leagues.letters import Crowned, LeagueNews, News
from bot.service.transaction import Transaction
from bot.store.tables import EntrantRow, LeagueRow, PairingRow
from bot.tournament import Format, Pairing, Points, Shape
from bot.values import DAY, LeagueStage
from engine.core.events import Ending


@dataclass(frozen=True)
class Draw:
    """All that pairing needs."""

    version: int
    format: Format
    shape: Shape
    entrants: Sequence[int]
    packed_tables: str
    points: Points
    ranking_version: int
    apart: Sequence[tuple[int, int]]
    open_to: int
    """The latest round that may be paired now."""
    last_round: int | None
    """The latest that ever may. None is as many as it takes."""


@dataclass(frozen=True)
class Drawn:
    version: int
    pairings: Sequence[Pairing] = ()
    champions: frozenset[int] | None = None
    """None until no match can change them."""


def may_open_a_round(tx: Transaction, league: LeagueRow) -> bool:
    """Its deadline has come, or the latest round is over, whatever is left of earlier ones."""
    if league.stage is not LeagueStage.RUNNING:
        return False
    latest = col(PairingRow.round) >= league.first_open_round
    return league.deadline is None or not stored.unfinished(tx, league, latest, limit=1)


def prepare(tx: Transaction, league_id: int) -> Draw:
    row, league = stored.load(tx, league_id), info.look_up(tx, league_id)
    at_once = tournament.rounds_at_once(league.format, league.shape, len(league.still_in))
    return Draw(
        version=league.version,
        format=league.format,
        shape=league.shape,
        entrants=league.still_in,
        packed_tables=league.packed_tables,
        points=league.points,
        ranking_version=league.ranking_version,
        apart=clashes.to_keep_apart(tx, row),
        open_to=row.paired_rounds + (at_once if may_open_a_round(tx, row) else 0),
        last_round=league.last_round,
    )


def work_out(draw: Draw) -> Drawn:
    """Pure, and for a large league slow."""
    history = [table.pairing for table in info.unpack_tables(draw.packed_tables)]
    next_round = partial(
        tournament.next_round, draw.format, draw.shape, draw.entrants, points=draw.points, apart=draw.apart
    )
    made: list[Pairing] = []
    while batch := next_round([*history, *made], rounds=draw.last_round):
        if batch[0].round > draw.open_to:
            return Drawn(draw.version, made)
        made += batch
        if batch[0].round == draw.open_to and draw.format is not Format.KNOCKOUT:
            break
    if made:
        return Drawn(draw.version, made)
    champions = tournament.champions(
        draw.format, draw.entrants, history, draw.points, rounds=draw.last_round, version=draw.ranking_version
    )
    return Drawn(draw.version, champions=champions)


def keep(tx: Transaction, league_id: int, drawn: Drawn) -> None:
    """Unless anything has changed since the draw."""
    league = stored.load(tx, league_id)
    if league.version != drawn.version:
        return
    if drawn.champions is not None:
        _crown(tx, league, drawn.champions)
    elif league.stage is LeagueStage.FINISHED:
        _reopen(tx, league)
    elif drawn.pairings:
        _open(tx, league, drawn.pairings)
    else:
        league.drawn_version = league.version


def _open(tx: Transaction, league: LeagueRow, pairings: Sequence[Pairing]) -> None:
    # A knockout's round comes in parts, as the matches that its ties wait on end.
    ends = select(PairingRow.round, func.max(PairingRow.place)).group_by(col(PairingRow.round))
    last_place = dict(
        tx.db.exec(ends.where(PairingRow.league_id == league.id, PairingRow.round >= pairings[0].round)).all()
    )
    rows: list[dict[str, object]] = []
    for pairing in pairings:
        last_place[pairing.round] = last_place.get(pairing.round, -1) + 1
        rows.append(
            {
                "league_id": league.id,
                "guild_id": league.guild_id,
                "round": pairing.round,
                "place": last_place[pairing.round],
                "sides": pairing.sides,
                "results": pairing.results,
                "unplayed": pairing.unplayed,
                "quitters": [],
                "ending": Ending.FORFEIT if pairing.unplayed else None,
                "ended_at": tx.now if pairing.is_over else None,
            }
        )
    tx.db.connection().execute(insert(PairingRow), rows)
    if (latest := max(pairing.round for pairing in pairings)) > league.paired_rounds:
        league.first_open_round, league.paired_rounds = league.paired_rounds + 1, latest
        league.deadline = tx.now + league.round_days * DAY
    league.version += 1


def _crown(tx: Transaction, league: LeagueRow, champions: frozenset[int]) -> None:
    corrected, entrants = league.stage is LeagueStage.FINISHED, stored.still_in(tx, league)
    # A match that could not begin in time to matter is not played.
    for pairing in stored.unfinished(tx, league, col(PairingRow.match_id).is_(None)):
        scoring.call_off(tx, league, pairing, Ending.ABORTED)
    league.due_at = None
    if corrected and champions == {entrant.number for entrant in entrants if entrant.champion}:
        return
    if not corrected:
        stored.end(tx, league, LeagueStage.FINISHED)
    for entrant in entrants:
        entrant.champion = entrant.number in champions
    posts.announce(tx, league, Crowned(league.id, corrected), (e.user_id for e in entrants if e.champion))
    posts.changed(tx, league)


def _reopen(tx: Transaction, league: LeagueRow) -> None:
    league.stage, league.ended_at = LeagueStage.RUNNING, None
    for entrant in stored.entrants_of(tx, league, col(EntrantRow.champion).is_(True)):
        entrant.champion = False
    posts.announce(tx, league, LeagueNews(league.id, News.REOPENED))
    posts.changed(tx, league)
