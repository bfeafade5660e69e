"""Blocks between the players of a league. Only whoever made one ever hears of it."""

from collections.abc import Collection

from sqlmodel import col, select

from bot.service.leagues import holdups, stored
from bot.service.leagues.letters import BlockMet
from bot.service.people import blocks
from bot.service.posts import sending
from bot.service.transaction import Transaction
from bot.store.tables import EntrantRow, LeagueRow, PairingRow
from bot.values import Destination, Hold, Membership


def among(tx: Transaction, entrants: Collection[EntrantRow]) -> list[tuple[EntrantRow, EntrantRow]]:
    """Who has blocked whom."""
    by_user = {entrant.user_id: entrant for entrant in entrants if entrant.user_id}
    return [(by_user[blocker], by_user[blocked]) for blocker, blocked in blocks.among(tx, list(by_user))]


def note_entry(tx: Transaction, league: LeagueRow, user_id: int) -> bool:
    """Warn those who have blocked the newcomer. True if the newcomer has blocked any of them."""
    clashes = among(tx, stored.still_in(tx, league))
    for blocker, blocked in clashes:
        if blocked.user_id == user_id:
            _warn(tx, league, blocker.user_id or 0)
    return any(blocker.user_id == user_id for blocker, _ in clashes)


def settle_avoidances(tx: Transaction, league: LeagueRow, newcomer: int | None = None) -> None:
    """Note the blocks that stand at the start, or at a first entry, for pairing to work round.

    Later ones do not steer it, or a leader could block whoever they were about to meet.
    """
    for blocker, blocked in among(tx, stored.still_in(tx, league)):
        if newcomer in (None, blocker.user_id, blocked.user_id):
            blocker.avoids = sorted({*blocker.avoids, blocked.number})


def to_keep_apart(tx: Transaction, league: LeagueRow) -> list[tuple[int, int]]:
    standing = among(tx, stored.still_in(tx, league))
    return [
        (blocker.number, blocked.number) for blocker, blocked in standing if blocked.number in blocker.avoids
    ]


def note_block(tx: Transaction, user_id: int, other_id: int) -> None:
    """Warn someone who has just blocked a player of one of their leagues."""
    entered = select(EntrantRow.league_id).where(EntrantRow.membership == Membership.IN)
    shared = (
        col(LeagueRow.id).in_(entered.where(EntrantRow.user_id == each)) for each in (user_id, other_id)
    )
    for league in tx.db.exec(select(LeagueRow).where(*shared)).all():
        if league.stage.is_open:
            _warn(tx, league, user_id)


def held_by(tx: Transaction, league_id: int, user_id: int) -> list[tuple[int, float]]:
    """Each person whose block by this one holds up a match of theirs, and when it is forfeited."""
    league = stored.load(tx, league_id)
    return [
        (blocked.user_id or 0, (pairing.held_at or 0) + holdups.TIME_TO_UNBLOCK)
        for pairing in stored.unfinished(tx, league, col(PairingRow.hold) == Hold.BLOCK)
        for blocker, blocked in among(tx, stored.by_number(tx, league, stored.seating_of(pairing)).values())
        if blocker.user_id == user_id
    ]


def _warn(tx: Transaction, league: LeagueRow, user_id: int) -> None:
    sending.send(tx, BlockMet(league.id), Destination.DM, user_id, guild_id=league.guild_id)
