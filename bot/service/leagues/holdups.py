"""What a season can wait on without any clock running, and telling whoever can unblock it."""

from collections.abc import Iterable

from sqlmodel import col, select

from bot.service.leagues import posts, stored
from bot.service.leagues.letters import HeldUp
from bot.service.transaction import Transaction
from bot.store.tables import LeagueRow, MatchRow, PairingRow
from bot.tournament import Format
from bot.values import DAY, Hold, Pace, Stage

TIME_TO_UNBLOCK = 2 * DAY
_LONG_IDLE = 14 * DAY
"""Longer than any turn's clock, so a match that has one is stuck, or its player is on a long holiday."""
_AGAIN_AFTER = 7 * DAY


def review(tx: Transaction, league: LeagueRow) -> None:
    """Tell the organiser of each match that stands still, and again each round for as long as it does."""
    round_length = league.round_days * DAY
    patience = round_length if league.pace is Pace.NONE else max(round_length, _LONG_IDLE)
    query = select(PairingRow, MatchRow.stage, MatchRow.paused, MatchRow.updated_at).join(MatchRow)
    query = query.where(PairingRow.league_id == league.id, col(PairingRow.ended_at).is_(None))
    for pairing, stage, paused, moved_at in tx.db.exec(query).all():
        idle = tx.now - moved_at
        if stage is Stage.OVER:
            note(tx, league, pairing, Hold.RESULT_LOST)
        elif paused and idle >= DAY:
            note(tx, league, pairing, Hold.PAUSED)
        elif idle >= patience:
            note(tx, league, pairing, Hold.IDLE)
        else:
            pairing.hold = pairing.held_at = None
    if league.format is Format.KNOCKOUT:
        for pairing in stored.pairings_of(tx, league, col(PairingRow.hold) == Hold.UPSET):
            note(tx, league, pairing, Hold.UPSET)


def note(
    tx: Transaction, league: LeagueRow, pairing: PairingRow, hold: Hold, entrants: Iterable[int] = ()
) -> None:
    """Tell the organiser, unless they have been told lately. `entrants` are those whom it is about."""
    again_at = (pairing.held_at or 0) + max(league.round_days * DAY, _AGAIN_AFTER)
    if pairing.hold is hold and tx.now < again_at:
        return
    pairing.hold, pairing.held_at = hold, tx.now
    letter = HeldUp(league.id, hold, pairing.round, pairing.match_id or 0, tuple(entrants))
    posts.tell(
        tx, league, letter, [league.organiser_id] if league.organiser_id else _players(tx, league, pairing)
    )


def may_yet_unblock(tx: Transaction, league: LeagueRow, pairing: PairingRow, blockers: Iterable[int]) -> bool:
    """Whoever would forfeit for a block is called first, in words that give nothing away, and has time."""
    if pairing.hold is not Hold.BLOCK:
        pairing.hold, pairing.held_at = Hold.BLOCK, tx.now
        posts.tell(tx, league, HeldUp(league.id, Hold.BLOCK, pairing.round), blockers)
    return tx.now < (pairing.held_at or 0) + TIME_TO_UNBLOCK


def _players(tx: Transaction, league: LeagueRow, pairing: PairingRow) -> list[int | None]:
    """Where no organiser is known, these can fetch one."""
    return [each.user_id for each in stored.by_number(tx, league, stored.seating_of(pairing)).values()]
