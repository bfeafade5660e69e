"""A private thread for the people who share a side. A match plays on just the same without one."""

from bot.service import servers
from bot.service.matches.stored import StoredMatch, load
from bot.service.posts import sending
from bot.service.posts.letters import (
    GatherTeam,
    LeftOutOfTeamThread,
    Letter,
    TeamThreadMade,
    TeamThreadRetired,
)
from bot.service.transaction import Transaction
from bot.values import Destination, Stage
from engine.core.game import Side


def gather(tx: Transaction, stored: StoredMatch, side: Side, leaver: int | None = None) -> None:
    """Bring the side's thread into line with who holds its seats, or make one."""
    people = {stored.seats[seat].user_id for seat in side.seats} - {None}
    if side.name in stored.row.team_threads or (
        len(people) > 1 and stored.row.announced and servers.settings(tx, stored.row.guild_id).threads
    ):
        _send(tx, stored, GatherTeam(side.name, leaver), stored.row.channel_id)


def note_thread(
    tx: Transaction, match_id: int, side: str, thread_id: int, onlookers: tuple[int, ...]
) -> None:
    stored = load(tx, match_id)
    stored.row.team_threads = stored.row.team_threads | {side: thread_id}
    _send(tx, stored, TeamThreadMade(side, onlookers), thread_id)


def tell_left_out(tx: Transaction, match_id: int, thread_id: int, people: list[int]) -> None:
    stored = load(tx, match_id)
    if stored.row.stage is Stage.LIVE:
        sending.tell_table(tx, stored, LeftOutOfTeamThread(thread_id), people)


def retire(tx: Transaction, match_id: int, side: str) -> None:
    """Stop using the side's thread, and say so in it if it is still there."""
    stored = load(tx, match_id)
    threads = dict(stored.row.team_threads)
    if thread_id := threads.pop(side, None):
        stored.row.team_threads = threads
        _send(tx, stored, TeamThreadRetired(), thread_id)


def _send(tx: Transaction, stored: StoredMatch, letter: Letter, address: int) -> None:
    sending.send(tx, letter, Destination.CHANNEL, address, stored.row, lane=f"{stored.id} teams")
