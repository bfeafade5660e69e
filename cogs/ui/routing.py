"""Finds a control's handler. No view is kept in memory, so every control outlives a restart."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from bot.service.matches.info import MatchInfo
from cogs.ui import access
from cogs.ui.controls import Control, MatchControl, UnknownControl, read_control, register
from cogs.ui.interaction import Request
from cogs.ui.links import Link, ListTurns
from cogs.ui.screen import MAIN, Button, Screen

Kind = TypeVar("Kind", bound=Control)
MatchKind = TypeVar("MatchKind", bound=MatchControl)
Handler = Callable[[Request, Kind], Awaitable[None]]
MatchHandler = Callable[[Request, MatchKind, MatchInfo], Awaitable[None]]

_handlers: dict[type[Control], Handler[Any]] = {}


def handles(kind: type[Kind]) -> Callable[[Handler[Kind]], Handler[Kind]]:
    def add(handler: Handler[Kind]) -> Handler[Kind]:
        register(kind)
        _handlers[kind] = handler
        return handler

    return add


def handles_match(kind: type[MatchKind]) -> Callable[[MatchHandler[MatchKind]], MatchHandler[MatchKind]]:
    """The handler is also given the match, once it is known that the person may see it."""

    def add(handler: MatchHandler[MatchKind]) -> MatchHandler[MatchKind]:
        async def checked(request: Request, control: MatchKind) -> None:
            await handler(request, control, await access.pressed_match(request, control.match))

        handles(kind)(checked)
        return handler

    return add


async def dispatch(request: Request, control: Control) -> None:
    await _handlers[type(control)](request, control)


async def follow(request: Request, custom_id: str) -> None:
    try:
        control = read_control(custom_id)
    except UnknownControl:
        text = "That button no longer works, and did nothing. /turns has everything that waits on you."
        await request.tell(Screen(text, [[Button("Your turns", ListTurns(), MAIN)]]))
    else:
        await dispatch(request, control)


@handles(Link)
async def _follow_link(request: Request, _: Link) -> None:
    await follow(request, request.values[0])
