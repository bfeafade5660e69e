"""Which match a command is about: the one named, else the thread's, else your only one, else ask."""

from collections.abc import Callable
from typing import TypeVar

from discord import app_commands

from bot.errors import Refusal
from bot.service.lifecycle import listing
from bot.service.matches.info import MatchInfo
from bot.values import Stage
from cogs.ui import access, wording
from cogs.ui.controls import MAX_ID, MatchControl
from cogs.ui.interaction import Request, suggesting
from cogs.ui.routing import dispatch
from cogs.ui.screen import MAX_CHOICES, Screen, length, link, link_menus
from engine.core.game import Game
from engine.registry import all_games, find_game

Command = TypeVar("Command")


async def candidates(request: Request, typed: str | None, finished: bool = False) -> list[MatchInfo]:
    if typed:
        return [await access.named_match(request, typed)]
    meant_by = listing.finished_meant_by if finished else listing.meant_by
    return await request.app.read(
        meant_by, request.user_id, request.guild_id, request.channel_id, MAX_CHOICES
    )


async def run_on_match(
    request: Request, typed: str | None, control_for: Callable[[int], MatchControl], *, finished: bool = False
) -> None:
    """Do what a control does, for the match that the command is about."""
    found = await candidates(request, typed, finished)
    if not found:
        raise Refusal("You are in no match in this server. /play starts one, and /matches lists others.")
    if len(found) == 1:
        request.about = found[0]
        await dispatch(request, control_for(found[0].id))
        return
    links = [link(wording.label(match), control_for(match.id), wording.status(match)) for match in found]
    if any(length(each.value) > MAX_ID for each in links):
        raise Refusal("You are in several matches here. Name one with the option “match”, or use its thread.")
    await request.tell(Screen("Which match?", link_menus("Choose a match", links)))


async def match_here(request: Request) -> MatchInfo | None:
    here = await request.app.read(listing.matches_at, request.channel_id)
    return here[0] if len(here) == 1 else None


async def games_meant(request: Request, game_id: str | None) -> list[Game]:
    """The one named; or else all, that of the match here first."""
    if game_id:
        return [find_game(game_id)]
    here = await match_here(request)
    return sorted(all_games(), key=lambda game: here is None or game is not here.game)


@suggesting
async def _suggest_match(request: Request, typed: str) -> list[tuple[str, str]]:
    found = await request.app.read(listing.matches_of, request.user_id, request.guild_id, Stage.LIVE)
    for stage in (Stage.LIVE, Stage.OVER):
        found += await request.app.read(listing.matches_in, request.guild_id, stage, 0, 2 * MAX_CHOICES)
    visible = {match.id: wording.label(match) for match in found if access.may_see(request, match)}
    return [
        (text, str(number)) for number, text in visible.items() if typed.strip().casefold() in text.casefold()
    ]


def match_option(command: Command) -> Command:
    """Describes and completes a command's `match` option."""
    described = app_commands.describe(
        match="Its number. Leave it out in the match's thread, or if it is your only one."
    )
    return described(app_commands.autocomplete(match=_suggest_match)(command))
