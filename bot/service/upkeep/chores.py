"""What a tick does. All of it is found in the database by an index, so nothing is lost to a restart."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.service import questions, servers
from bot.service.clocks import outages
from bot.service.dispatch import parcels
from bot.service.leagues import rounds
from bot.service.lobbies import lobby, seeks
from bot.service.matches import archive
from bot.service.puzzles import daily
from bot.service.transaction import Transaction
from bot.service.turns import play, timeouts


@dataclass(frozen=True)
class Chore:
    due: Callable[[Transaction], list[int]]
    do: Callable[[Transaction, int], None]
    """Each has a transaction of its own, so one that fails spoils no other."""
    put_off: Callable[[Transaction, int], None] | None = None


CHORES = (
    Chore(timeouts.due_matches, timeouts.check_clocks, timeouts.set_aside),
    Chore(lobby.due_to_expire, lobby.expire, timeouts.set_aside),
    Chore(seeks.due_to_expire, seeks.expire),
    Chore(questions.due_to_expire, questions.expire),
    Chore(archive.due, archive.pack, timeouts.set_aside),
    Chore(daily.due, daily.post),
    Chore(servers.due_to_forget, servers.forget),
)


def find_due(tx: Transaction) -> list[tuple[Chore, int]]:
    """All of an idle tick, in one transaction."""
    outages.note_alive(tx, after_outage=False)
    tx.computers.update(play.due_computers(tx))
    tx.leagues.update(rounds.due(tx))
    due = [(chore, key) for chore in CHORES for key in chore.due(tx)]
    if not due:
        wake_lanes(tx)
    return due


def wake_lanes(tx: Transaction) -> None:
    """After the chores, so that the reminders which they send can share a message."""
    tx.lanes.update(parcels.due_lanes(tx))
