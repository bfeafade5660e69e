"""Players who cannot see their match, or are muted. Their clocks stand still, and the moderators are told."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlmodel import col, select

from bot.errors import Refusal
from bot.service.clocks import running
from bot.service.lifecycle import seating
from bot.service.matches.info import Home
from bot.service.matches.stored import StoredMatch, load
from bot.service.posts import sending
from bot.service.posts.letters import Occasion, OutOfSight
from bot.service.transaction import Transaction
from bot.store.tables import MatchRow
from bot.values import DAY, Barrier, Destination, Stage
from engine.core.events import Departure

TIME_TO_RETURN = 3 * DAY
"""After this, to have left the server is to have left the match, so that leaving dodges no result."""


class CannotTell(Refusal):
    def __init__(self) -> None:
        super().__init__("Discord cannot say who can see that channel just now. Try again shortly.")


@dataclass(frozen=True)
class Moderators:
    people: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()


def ruled_by(tx: Transaction, guild_id: int, channel_id: int | None) -> list[int]:
    """The live matches that a channel's permissions rule; with no channel, all of the server's."""
    query = select(MatchRow.id).where(MatchRow.guild_id == guild_id, MatchRow.stage == Stage.LIVE)
    if channel_id:
        query = query.where(
            (col(MatchRow.parent_id) == channel_id) | (col(MatchRow.channel_id) == channel_id)
        )
    return list(tx.db.exec(query))


def on_the_clock(tx: Transaction, match_id: int) -> tuple[Home, set[int]]:
    stored = load(tx, match_id)
    return Home.of(stored.row), stored.awaited_people


def note(
    tx: Transaction, stored: StoredMatch, found: Mapping[int, Barrier | None], moderators: Moderators
) -> None:
    """Act on what Discord has said of these people."""
    for user_id, barrier in found.items():
        seats = stored.seats_of(user_id)
        if not seats or stored.row.stage is not Stage.LIVE:
            continue
        if barrier == seats[0].barrier:
            is_late = barrier is Barrier.LEFT and (seats[0].barrier_since or 0) + TIME_TO_RETURN <= tx.now
            if is_late and not (stored.row.paused or stored.row.trouble):
                seating.vacate(tx, stored, seats, Departure.LEFT)
        elif barrier:
            _hold(tx, stored, user_id, barrier, moderators)
        else:
            running.set_barrier(tx, stored, user_id, None)
            sending.nudge(tx, stored, user_id, Occasion.TURN)


def _hold(
    tx: Transaction, stored: StoredMatch, user_id: int, barrier: Barrier, moderators: Moderators
) -> None:
    running.set_barrier(tx, stored, user_id, barrier)
    until = tx.now + TIME_TO_RETURN if barrier is Barrier.LEFT else None
    letter = OutOfSight(stored.held_seat(user_id).seat, until, moderators.roles, barrier is Barrier.MUTED)
    sending.tell_table(tx, stored, letter, moderators.people)
    # Nothing that is posted at the table reaches them.
    sending.send(tx, letter, Destination.DM, user_id, stored.row)
