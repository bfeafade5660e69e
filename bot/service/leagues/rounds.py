"""Moving a season on, one small transaction at a time. What is left to do is always in the database.

A round's deadline only lets the next round be paired. Nothing here ends a match.
"""

from dataclasses import dataclass

from sqlmodel import col, select

from bot.service.leagues import digests, draws, fixtures, holdups, posts, scoring, stored
from bot.service.leagues.letters import RoundPaired
from bot.service.transaction import Transaction
from bot.store.tables import LeagueRow, MatchRow, PairingRow
from bot.tournament import Format
from bot.values import DAY, HOUR, Hold, LeagueStage, Stage
from engine.core.events import Ending

_RETRY = HOUR / 4


@dataclass(frozen=True)
class Begun:
    """A pairing has its match, or with None is forfeited."""

    match_id: int | None


@dataclass(frozen=True)
class NeedsDraw:
    pass


@dataclass(frozen=True)
class Resting:
    """There is nothing more to do for now."""

    shut_out: tuple[int, ...] = ()
    """The entrants whose matches wait until they can see the channel."""


def due(tx: Transaction) -> list[int]:
    return list(tx.db.exec(select(LeagueRow.id).where(col(LeagueRow.due_at) <= tx.now)))


def step(tx: Transaction, league_id: int) -> Begun | NeedsDraw | Resting:
    """Do the next thing that is due, if there is one."""
    league = tx.db.get(LeagueRow, league_id)
    if league is None or league.due_at is None:
        return Resting()
    unbegun = stored.unfinished(tx, league, col(PairingRow.match_id).is_(None))
    for pairing in sorted(unbegun, key=lambda pairing: pairing.hold is not None):
        if fixtures.begin(tx, league, pairing):
            return Begun(pairing.match_id)
    _announce_rounds(tx, league)
    _score_abandoned(tx, league)
    if league.deadline is not None and league.deadline <= tx.now:
        league.deadline = None
        posts.changed(tx, league)
    if _needs_draw(tx, league):
        return NeedsDraw()
    holdups.review(tx, league)
    look_again = tx.now + (HOUR if unbegun else DAY)
    next_digest = digests.post_if_due(tx, league)
    league.due_at = min(look_again, league.deadline or look_again, next_digest or look_again)
    held = [pairing for pairing in unbegun if pairing.hold is Hold.SHUT_OUT]
    return Resting(tuple(number for pairing in held for number in stored.seating_of(pairing)))


def put_off(tx: Transaction, league_id: int) -> None:
    league = stored.load(tx, league_id)
    if league.due_at is not None:
        league.due_at = tx.now + _RETRY


def _announce_rounds(tx: Transaction, league: LeagueRow) -> None:
    """Only once its matches have begun is there a thread for each table to link to."""
    if league.posted_rounds < league.paired_rounds:
        count = league.paired_rounds - league.posted_rounds
        posts.announce(tx, league, RoundPaired(league.id, league.posted_rounds + 1, count))
        league.posted_rounds = league.paired_rounds
        posts.refresh(tx, league)


def _score_abandoned(tx: Transaction, league: LeagueRow) -> None:
    """A damaged match that a moderator has called off is closed without ever ending."""
    closed = select(MatchRow.id).where(MatchRow.id == PairingRow.match_id, MatchRow.stage == Stage.CLOSED)
    for pairing in stored.unfinished(tx, league, closed.exists()):
        scoring.call_off(tx, league, pairing, Ending.ABORTED)
        posts.changed(tx, league)


def _needs_draw(tx: Transaction, league: LeagueRow) -> bool:
    """A round may be due; or any result may have readied a knockout's tie, or settled the title."""
    if league.drawn_version == league.version:
        return False
    if league.format is Format.KNOCKOUT:
        return not stored.pairings_of(tx, league, col(PairingRow.hold) == Hold.UPSET, limit=1)
    is_ending = league.stage is LeagueStage.FINISHED or league.paired_rounds >= league.planned_rounds
    return is_ending or draws.may_open_a_round(tx, league)
