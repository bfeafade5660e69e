"""A league as the database holds it."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, func
from sqlmodel import col, select

from bot.errors import Refusal
from bot.service.transaction import Transaction
from bot.store.tables import EntrantRow, LeagueRow, PairingRow
from bot.tournament import Pairing, Result, Shape
from bot.values import LeagueStage, Membership, Person, Venue
from engine.core.game import Game


def load(tx: Transaction, league_id: int) -> LeagueRow:
    league = tx.db.get(LeagueRow, league_id) if 0 < league_id < 2**63 else None
    if league is None:
        raise Refusal(f"There is no league #{league_id}.")
    return league


def load_open(tx: Transaction, league_id: int, stage: LeagueStage | None = None) -> LeagueRow:
    """The league, if it has not ended, and is at the stage that is asked for."""
    league = load(tx, league_id)
    if not league.stage.is_open:
        raise Refusal(f"That league is {league.stage}.")
    if stage not in (None, league.stage):
        raise Refusal(f"That league has {'already' if stage is LeagueStage.SIGN_UP else 'not'} started.")
    return league


def end(tx: Transaction, league: LeagueRow, stage: LeagueStage) -> None:
    league.stage, league.ended_at, league.deadline, league.due_at = stage, tx.now, None, None
    for entrant in entrants_of(tx, league, col(EntrantRow.pseudonym) != ""):
        entrant.pseudonym = ""


def entrants_of(tx: Transaction, league: LeagueRow, *conditions: ColumnElement[bool]) -> list[EntrantRow]:
    """By seed, with a replacement after the player whom they replaced."""
    query = select(EntrantRow).where(EntrantRow.league_id == league.id, *conditions)
    return list(tx.db.exec(query.order_by(col(EntrantRow.number), col(EntrantRow.id))))


def by_number(tx: Transaction, league: LeagueRow, numbers: Collection[int]) -> dict[int, EntrantRow]:
    """Who has each of these places now."""
    return {row.number: row for row in entrants_of(tx, league, col(EntrantRow.number).in_(numbers))}


def still_in(tx: Transaction, league: LeagueRow) -> list[EntrantRow]:
    return entrants_of(tx, league, col(EntrantRow.membership) == Membership.IN)


def entry_of(tx: Transaction, league: LeagueRow, user_id: int) -> EntrantRow | None:
    return next(iter(entrants_of(tx, league, col(EntrantRow.user_id) == user_id)), None)


def pairings_of(
    tx: Transaction, league: LeagueRow, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[PairingRow]:
    query = select(PairingRow).where(PairingRow.league_id == league.id, *conditions)
    return list(tx.db.exec(query.order_by(col(PairingRow.round), col(PairingRow.place)).limit(limit)))


def unfinished(
    tx: Transaction, league: LeagueRow, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[PairingRow]:
    return pairings_of(tx, league, col(PairingRow.ended_at).is_(None), *conditions, limit=limit)


def unfinished_of(tx: Transaction, league: LeagueRow, entrant: EntrantRow | None) -> list[PairingRow]:
    if entrant is None or entrant.membership is Membership.REPLACED:
        return []
    return unfinished(tx, league, seats(entrant.number))


def seats(number: int) -> ColumnElement[bool]:
    """The condition that a pairing has this entrant in it."""
    parts = func.json_tree(PairingRow.sides).table_valued("atom")
    return select(parts.c.atom).where(parts.c.atom == number).exists()


def seating_of(row: PairingRow) -> list[int]:
    """The entrant for each seat."""
    return [number for side in row.sides for number in side]


def pairing_of(row: PairingRow) -> Pairing:
    results = tuple(map(Result, row.results))
    return Pairing(row.round, tuple(map(tuple, row.sides)), results, row.unplayed, tuple(row.quitters))


def person_of(entrant: EntrantRow) -> Person:
    return Person(entrant.user_id or 0, entrant.name, entrant.handle)


def shape_of(game: Game) -> Shape:
    return tuple(len(side.seats) for side in game.sides)


def venue_of(league: LeagueRow) -> Venue:
    return Venue(league.guild_id, league.channel_id, league.parent_id, league.in_place, league.private)
