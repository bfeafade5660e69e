"""Putting a confirmation, and taking the answer to a question."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.service import questions
from cogs.ui.interaction import Request


async def new_question(request: Request, match_id: int | None, detail: str = "") -> int:
    return await request.app.write(questions.ask_to_confirm, request.user_id, match_id, detail)


@asynccontextmanager
async def answering(request: Request) -> AsyncIterator[None]:
    """If the question has ended, a private screen that put it says so, and loses its buttons."""
    try:
        yield
    except questions.Closed as closed:
        await request.show(str(closed))
