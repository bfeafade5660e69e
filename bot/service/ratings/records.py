"""How a person's matches in a server have gone, rated or not. Only their own results are read, by index."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from sqlalchemy.orm import aliased
from sqlmodel import col, select

from bot.service.transaction import Transaction
from bot.store.tables import MatchRow, ResultRow, SeatRow
from bot.values import Score
from engine.core.events import Ending
from engine.core.game import Level

Tally = Counter[Score]


@dataclass
class Record:
    played: int = 0
    finished: int = 0
    """Those in which they came, kept their seat and did not forfeit on time. To resign is to finish."""
    against_people: dict[int, Tally] = field(default_factory=lambda: defaultdict(Counter))
    names: dict[int, str] = field(default_factory=dict)
    against_computer: dict[tuple[str, Level], Tally] = field(default_factory=lambda: defaultdict(Counter))
    """By game and level, where the computer had the whole of the other side."""


def of_person(tx: Transaction, guild_id: int, user_id: int) -> Record:
    own = aliased(ResultRow)
    matches = select(own.match_id).where(own.user_id == user_id, own.guild_id == guild_id)
    its_seat = (col(SeatRow.match_id) == ResultRow.match_id) & (col(SeatRow.seat) == ResultRow.seat)
    query = (
        select(ResultRow, col(MatchRow.ending), col(SeatRow.turned_up), col(SeatRow.strikes))
        .add_columns(col(MatchRow.pack_name))
        .join(MatchRow, col(MatchRow.id) == ResultRow.match_id)
        .join(SeatRow, its_seat)
        .where(col(ResultRow.match_id).in_(matches), col(MatchRow.is_try).is_(False))
    )
    rows = tx.db.connection().execute(query.order_by(col(ResultRow.match_id))).all()
    record = Record()
    for _, grouped in groupby(rows, key=lambda row: row.match_id):
        seats = list(grouped)
        mine = [seat for seat in seats if seat.user_id == user_id]
        score, finished = mine[0].score, all(seat.finished for seat in mine) and not _never_came(mine, seats)
        if score is Score.VOID and finished:
            continue  # It was called off through no fault of theirs.
        record.played += 1
        record.finished += finished
        # As with ratings, whoever gives up a seat can only lose.
        if score is Score.VOID or not (mine[0].stayed or score is Score.LOSS):
            continue
        if mine[0].pack_name:
            continue  # A pack can give the match to either side.
        rivals = [s for s in seats if s.user_id != user_id and (not s.side or s.side != mine[0].side)]
        for rival, name in {seat.user_id: seat.name for seat in rivals if seat.user_id}.items():
            record.against_people[rival][score] += 1
            record.names[rival] = name
        if rivals and all(seat.computer for seat in rivals):
            record.against_computer[mine[0].game, rivals[0].computer][score] += 1
    return record


def _never_came(mine: Sequence[Any], table: Sequence[Any]) -> bool:
    """Others played, and time ran out on them before they ever did, however the match then ended."""
    if any(seat.turned_up for seat in mine) or not any(seat.turned_up for seat in table):
        return False
    return any(seat.strikes or (seat.ending is Ending.DEADLINE and seat.score is Score.LOSS) for seat in mine)
