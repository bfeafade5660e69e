"""The messages that call a lobby's opener to start it. Their Start lasts only as long as the lobby."""

from bot.service import questions
from bot.service.transaction import Transaction
from bot.store.tables import MatchRow
from bot.values import Stage, Topic


def posted(tx: Transaction, lobby: MatchRow, channel_id: int, message_id: int) -> None:
    question = questions.ask(tx, Topic.START, lobby.id)
    question.channel_id, question.message_id = channel_id, message_id
    settle(tx, lobby)  # It may have ended while this was on its way.


def settle(tx: Transaction, lobby: MatchRow, pressed: int | None = None) -> None:
    """Once the lobby has begun or closed. The message that was `pressed` is redrawn by its answer."""
    for question in questions.about(tx, lobby.id, Topic.START) if lobby.stage is not Stage.LOBBY else ():
        if question.message_id == pressed:
            question.message_id = None
        questions.close(tx, question)
