"""Finds the handler of a press from its control's id, so that every control outlives a restart.

An id is a route's name and its arguments, joined by colons. Released ids are on old messages for good.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import Concatenate, ParamSpec

from bot.errors import Refusal
from bot.service.stored import Stored
from cogs import access
from cogs.call import Call
from cogs.screen import Button, Choice, Menu

Arguments = ParamSpec("Arguments")
Handler = Callable[Concatenate[Call, Arguments], Awaitable[None]]
MatchHandler = Callable[Concatenate[Call, Stored, Arguments], Awaitable[None]]

_handlers: dict[str, Callable[..., Awaitable[None]]] = {}
_about_a_match: set[str] = set()


def control_id(route_name: str, *arguments: object) -> str:
    return ":".join(map(str, (route_name, *arguments)))


def route(route_name: str) -> Callable[[Handler[Arguments]], Handler[Arguments]]:
    def register(handler: Handler[Arguments]) -> Handler[Arguments]:
        _handlers[route_name] = handler
        return handler

    return register


def match_route(route_name: str) -> Callable[[MatchHandler[Arguments]], MatchHandler[Arguments]]:
    """A route whose first argument is a match. Its handler is given the match, once access is checked."""

    def register(handler: MatchHandler[Arguments]) -> MatchHandler[Arguments]:
        _handlers[route_name] = handler
        _about_a_match.add(route_name)
        return handler

    return register


async def dispatch(call: Call, pressed_id: str) -> None:
    route_name, *arguments = pressed_id.split(":")
    if route_name not in _handlers:
        raise Refusal("That control is not one that I know. /turns shows what waits on you.")
    if route_name in _about_a_match:
        stored = await access.pressed_match(call, int(arguments[0]))
        await _handlers[route_name](call, stored, *arguments[1:])
    else:
        await _handlers[route_name](call, *arguments)


def link_menu(placeholder: str, choices: Sequence[Choice], tag: str = "") -> Menu:
    """A menu whose values are control ids. The tag tells two in one message apart."""
    return Menu(placeholder, control_id("link", tag), choices)


@route("link")
async def _follow_link(call: Call, _tag: str) -> None:
    await dispatch(call, call.values[0])


def pager(page: int, count: int, *route_parts: object) -> list[Button]:
    """Buttons to the first, previous, next and last page. The handler is given a page and a tag."""
    targets = {"⏮": 0, "◀": page - 1, "▶": page + 1, "⏭": count - 1}
    return [
        Button(
            label,
            control_id(":".join(map(str, route_parts)), target, tag),
            disabled=not (0 <= target < count) or target == page,
        )
        for tag, (label, target) in enumerate(targets.items())
        if count > 2 or (count == 2 and label in "◀▶")
    ]
