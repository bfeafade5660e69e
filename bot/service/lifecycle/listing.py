"""Lists of matches. Each is found by an index, so none slows as the database grows."""

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Integer, Select, bindparam, func, literal, or_, union_all
from sqlalchemy import select as select_columns
from sqlalchemy.orm import aliased
from sqlmodel import col, select

from bot.errors import Damaged
from bot.service.clocks import running
from bot.service.lifecycle import misses
from bot.service.matches.info import MatchInfo, info
from bot.service.matches.stored import StoredMatch, load_all
from bot.service.transaction import Transaction
from bot.store.tables import MatchRow, QuestionRow, SeatRow
from bot.values import Stage, Topic, Trouble
from engine.core.events import Penalty
from engine.core.game import Game
from engine.registry import GAMES, find_game

_NEVER = 1e18


class Waiting(StrEnum):
    TURN = "turn"
    DRAW = "draw"
    OFFER = "offer"
    LOBBY = "lobby"
    STRANDED = "stranded"
    """Its server is out of reach, so all that can be done is to leave it."""


@dataclass(frozen=True)
class Duty:
    """Something that waits on a person."""

    kind: Waiting
    match: MatchInfo
    deadline: float | None
    seat: int
    stake: Penalty = Penalty.NONE


@dataclass(frozen=True)
class Title:
    id: int
    game: Game


def stored_matches_of(
    tx: Transaction, user_id: int, stage: Stage, limit: int | None = None
) -> list[StoredMatch]:
    """Newest first."""
    query = select(SeatRow.match_id).where(SeatRow.user_id == user_id, SeatRow.stage == stage)
    return load_all(tx, tx.db.exec(query.distinct().order_by(col(SeatRow.match_id).desc()).limit(limit)))


def matches_of(
    tx: Transaction, user_id: int, guild_id: int, stage: Stage, limit: int | None = None
) -> list[MatchInfo]:
    return [
        info(each) for each in stored_matches_of(tx, user_id, stage, limit) if each.row.guild_id == guild_id
    ]


def matches_at(tx: Transaction, place_id: int) -> list[MatchInfo]:
    """The live matches that are posted in a thread or channel; with none, the last that ended there."""
    for stage, limit in ((Stage.LIVE, 25), (Stage.OVER, 1)):
        query = select(MatchRow.id).where(MatchRow.place_id == place_id, MatchRow.stage == stage)
        if found := load_all(tx, tx.db.exec(query.order_by(col(MatchRow.id).desc()).limit(limit))):
            return list(map(info, found))
    return []


def matches_in(tx: Transaction, guild_id: int, stage: Stage, offset: int, limit: int) -> list[MatchInfo]:
    """The most lately played first."""
    query = select(MatchRow.id).where(MatchRow.guild_id == guild_id, MatchRow.stage == stage)
    query = query.order_by(col(MatchRow.updated_at).desc())
    return list(map(info, load_all(tx, tx.db.exec(query.offset(offset).limit(limit)))))


def matches_by_id(tx: Transaction, ids: list[int]) -> list[MatchInfo]:
    return list(map(info, load_all(tx, ids)))


def meant_by(tx: Transaction, user_id: int, guild_id: int, channel_id: int, most: int) -> list[MatchInfo]:
    """The matches that a command which names none could be about: the thread's, else the person's own."""
    here = matches_at(tx, channel_id)
    if len(here) == 1 and here[0].home.place_id != here[0].home.channel_id:
        return here
    live_here = [match for match in here if match.stage is Stage.LIVE]
    mine = matches_of(tx, user_id, guild_id, Stage.LIVE)
    mine_here = [match for match in mine if channel_id in (match.home.place_id, *match.team_threads.values())]
    return mine_here or mine or live_here or here or matches_of(tx, user_id, guild_id, Stage.OVER, most)


def finished_meant_by(
    tx: Transaction, user_id: int, guild_id: int, channel_id: int, most: int
) -> list[MatchInfo]:
    """As `meant_by`, for a command that is for finished matches, which live ones elsewhere must not hide."""
    meant = meant_by(tx, user_id, guild_id, channel_id, most)
    if len(meant) == 1 and meant[0].home.place_id == channel_id != meant[0].home.channel_id:
        return meant
    return matches_of(tx, user_id, guild_id, Stage.OVER, most) or meant


def next_turn(tx: Transaction, user_id: int) -> Title | None:
    """The person's most urgent turn."""
    query = (
        select(MatchRow.id, MatchRow.game)
        .join(SeatRow)
        .where(
            SeatRow.user_id == user_id,
            SeatRow.stage == Stage.LIVE,
            *_is_playable(),
            col(MatchRow.game).in_(GAMES),
        )
        .order_by(func.coalesce(SeatRow.deadline, _NEVER), col(MatchRow.updated_at))
    )
    found = tx.db.exec(query.limit(1)).first()
    return Title(found[0], find_game(found[1])) if found else None


def duties(tx: Transaction, user_id: int, page: int, size: int) -> tuple[list[Duty], int]:
    """A page of all that waits on the person in any server, most urgent first, and the count of it all."""
    rows = tx.db.connection().execute(_DUTIES, {"user_id": user_id}).all()
    start = min(page, max(len(rows) - 1, 0) // size) * size
    shown = rows[start : start + size]
    matches = {stored.id: stored for stored in load_all(tx, {row.id for row in shown})}
    found = []
    for kind, match_id, seat, deadline, _ in (row for row in shown if row.id in matches):
        stored, stake = matches[match_id], Penalty.NONE
        if kind == Waiting.TURN and (urgent := stored.most_urgent_seat(user_id)):
            # The stored deadline only sorts: an outage moves the real one without touching every row.
            deadline = running.deadline(tx, stored, urgent)
            with suppress(Damaged):  # It spoils no list.
                stake = misses.stake(stored, urgent, tx.now)
        found.append(Duty(Waiting(kind), info(stored), deadline, seat, stake))
    return found, len(rows)


def _is_playable() -> list[ColumnElement[bool]]:
    reachable = col(MatchRow.trouble).is_distinct_from(Trouble.NO_SERVER)
    return [col(SeatRow.awaited).is_(True), col(MatchRow.paused).is_(False), reachable]


def _duties_query() -> Select[Any, Any, Any, Any, Any]:
    user_id, other = bindparam("user_id", type_=Integer), aliased(SeatRow)

    def seated(
        kind: Waiting, stage: Stage, deadline: object, *conditions: ColumnElement[bool]
    ) -> Select[Any, Any, Any, Any, Any]:
        columns = (
            literal(kind.value).label("kind"),
            col(MatchRow.id),
            func.min(SeatRow.seat).label("seat"),
            func.min(deadline).label("deadline"),
            col(MatchRow.updated_at),
        )
        query = select_columns(*columns).select_from(SeatRow).join(MatchRow)
        mine = col(SeatRow.user_id) == user_id, col(SeatRow.stage) == stage
        return query.where(*mine, *conditions).group_by(col(SeatRow.match_id))

    unaccepted = (
        select(other.seat).where(other.match_id == MatchRow.id, col(other.accepted).is_(False)).exists()
    )
    offered = (
        select_columns(
            literal(Waiting.OFFER.value),
            col(QuestionRow.match_id),
            col(QuestionRow.seat),
            col(QuestionRow.expires_at),
            col(QuestionRow.expires_at),
        )
    ).where(col(QuestionRow.asked_id) == user_id, col(QuestionRow.topic) == Topic.SEAT)
    drawing = col(MatchRow.draw_round).is_not(None), col(SeatRow.wants_draw).is_(False)
    everything = union_all(
        seated(Waiting.TURN, Stage.LIVE, SeatRow.deadline, *_is_playable()),
        seated(Waiting.DRAW, Stage.LIVE, None, *drawing),
        seated(Waiting.STRANDED, Stage.LIVE, None, col(MatchRow.trouble) == Trouble.NO_SERVER),
        seated(
            Waiting.LOBBY,
            Stage.LOBBY,
            MatchRow.expires_at,
            or_(col(SeatRow.accepted).is_(False), ~unaccepted),
        ),
        offered,
    ).subquery()
    return select_columns(everything).order_by(
        func.coalesce(everything.c.deadline, _NEVER), everything.c.updated_at
    )


_DUTIES = _duties_query()
