"""Offers and confirmations. Each is a row with a number and an end, and a button answers only its own."""

from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar

from sqlmodel import col, select

from bot.errors import Damaged, Refusal
from bot.service.matches.stored import StoredMatch, load
from bot.service.posts import sending
from bot.service.posts.letters import Settled
from bot.service.transaction import Transaction
from bot.store.tables import MatchRow, QuestionRow, SeatRow
from bot.values import Destination, Stage, Topic

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

CONFIRMATION_LIFE = 15 * 60


class Closed(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That is no longer open: it was answered already, or has lapsed. This press did nothing."
        )


def ask(
    tx: Transaction,
    topic: Topic,
    match_id: int | None,
    *,
    asker_id: int | None = None,
    asked_id: int | None = None,
    seat: int | None = None,
    detail: str = "",
    life: float | None = None,
) -> QuestionRow:
    """With no `life`, it ends with whatever it is about."""
    question = QuestionRow(
        topic=topic,
        match_id=match_id,
        asker_id=asker_id,
        asked_id=asked_id,
        seat=seat,
        detail=detail,
        expires_at=None if life is None else tx.now + life,
    )
    tx.db.add(question)
    tx.db.flush()
    return question


def find(
    tx: Transaction,
    number: int,
    topics: Topic | tuple[Topic, ...],
    match_id: int | None,
    seat: int | None = None,
) -> QuestionRow:
    """The question, if it is still open and is what the button says that it is."""
    question = tx.db.get(QuestionRow, number) if 0 < number < 2**63 else None
    if (
        question is None
        or question.topic not in (topics if isinstance(topics, tuple) else (topics,))
        or question.match_id != match_id
        or seat not in (None, question.seat)
        or (question.expires_at is not None and question.expires_at <= tx.now)
    ):
        raise Closed
    return question


def about(tx: Transaction, match_id: int, *topics: Topic) -> list[QuestionRow]:
    rows = tx.db.exec(select(QuestionRow).where(QuestionRow.match_id == match_id))
    return [question for question in rows if not topics or question.topic in topics]


def number_of(tx: Transaction, match_id: int, topic: Topic, user_id: int, seat: int | None = None) -> int:
    """The open question of this kind that the person may answer."""
    for question in about(tx, match_id, topic):
        if question.asked_id in (None, user_id) and seat in (None, question.seat):
            return question.id
    raise Closed


def is_offered_a_seat(tx: Transaction, match_id: int, user_id: int) -> bool:
    return any(question.asked_id == user_id for question in about(tx, match_id, Topic.SEAT))


def close(tx: Transaction, question: QuestionRow) -> None:
    """End it, and take the buttons off the message that put it."""
    if question.channel_id and question.message_id:
        match = tx.db.get(MatchRow, question.match_id) if question.match_id else None
        letter, guild_id = Settled(question.message_id, question.topic, question.seat), question.guild_id or 0
        sending.send(tx, letter, Destination.CHANNEL, question.channel_id, match, guild_id=guild_id)
    tx.db.delete(question)


def close_all(tx: Transaction, match_id: int, *topics: Topic) -> None:
    for question in about(tx, match_id, *topics):
        close(tx, question)


def close_offers_of(tx: Transaction, stored: StoredMatch, seat: SeatRow) -> None:
    seat.offered_away = False
    for question in about(tx, stored.id, Topic.SEAT, Topic.VACANCY):
        if question.seat == seat.seat:
            close(tx, question)


def due_to_expire(tx: Transaction) -> list[int]:
    return list(tx.db.exec(select(QuestionRow.id).where(col(QuestionRow.expires_at) <= tx.now).limit(100)))


def expire(tx: Transaction, number: int) -> None:
    if question := tx.db.get(QuestionRow, number):
        close(tx, question)


def ask_to_confirm(tx: Transaction, user_id: int, match_id: int | None, detail: str = "") -> int:
    """A confirmation. One about a match also ends when what is at stake there changes."""
    detail = detail if match_id is None else _at_stake(load(tx, match_id))
    return ask(tx, Topic.CONFIRMATION, match_id, asked_id=user_id, detail=detail, life=CONFIRMATION_LIFE).id


def confirm(tx: Transaction, number: int, user_id: int, match_id: int | None) -> str:
    """Use up a confirmation, and give its detail."""
    question = find(tx, number, Topic.CONFIRMATION, match_id)
    if question.asked_id != user_id or (
        match_id is not None and question.detail != _at_stake(load(tx, match_id))
    ):
        raise Closed
    close(tx, question)
    return question.detail


def confirmed(
    number: int,
    user_id: int,
    match_id: int | None,
    operation: Callable[Concatenate[Transaction, Arguments], Result],
) -> Callable[Concatenate[Transaction, Arguments], Result]:
    """The operation, made to use up the confirmation in its own transaction."""

    def run(tx: Transaction, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        confirm(tx, number, user_id, match_id)
        return operation(tx, *args, **kwargs)

    return run


def _at_stake(stored: StoredMatch) -> str:
    row = stored.row
    past_first_round = False
    with suppress(Damaged):  # It can still be called off.
        past_first_round = row.stage is Stage.LIVE and stored.match.status.round > 1
    return f"{row.stage} {row.handovers} {row.rated} {past_first_round} {row.winners} {row.ending}"
