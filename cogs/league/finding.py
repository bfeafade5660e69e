"""Which league a command or control is about, and whether the person may see it."""

import re
from collections.abc import Awaitable, Callable
from typing import TypeVar

from discord import app_commands

from bot.errors import Refusal
from bot.service.leagues import info
from bot.service.leagues.info import Heading, LeagueInfo
from cogs.league.controls import LeagueControl
from cogs.league.wording import label
from cogs.ui import access
from cogs.ui.interaction import Request, suggesting
from cogs.ui.routing import dispatch, handles
from cogs.ui.screen import MAX_CHOICES, Screen, link, link_menus
from engine.core.words import did_you_mean, quoted

Command = TypeVar("Command")
Kind = TypeVar("Kind", bound=LeagueControl)
Handler = Callable[[Request, Kind, LeagueInfo], Awaitable[None]]


def can_read(request: Request, league: Heading) -> bool:
    """Whether the person can read the channel that the league is played in."""
    home = league.home
    if home.guild_id != request.guild_id:
        return False
    return request.channel_id == home.channel_id or request.is_moderator or access.can_read(request, home)


async def visible(request: Request) -> list[Heading]:
    """Their own too, so that they can always leave one."""
    leagues = await request.app.read(info.leagues_in, request.guild_id)
    mine = await request.app.read(info.entered_by, request.user_id)
    return [league for league in leagues if league.id in mine or can_read(request, league)]


def handles_league(kind: type[Kind]) -> Callable[[Handler[Kind]], Handler[Kind]]:
    """The handler is also given the league, once it is known that the person may see it."""

    def add(handler: Handler[Kind]) -> Handler[Kind]:
        async def checked(request: Request, control: Kind) -> None:
            league = await request.app.read(info.look_up, control.league)
            if league.home.guild_id != request.guild_id:
                raise Refusal("Use that in the league's own server.")
            follower = league.followers.get(request.channel_id)
            revealed = follower is not None and follower.approved
            if not (revealed or league.entry_of(request.user_id) or can_read(request, league)):
                raise Refusal("You cannot see the channel that that league is played in.")
            await handler(request, control, league)

        handles(kind)(checked)
        return handler

    return add


async def run_on_league(
    request: Request, typed: str | None, control_for: Callable[[int], LeagueControl]
) -> None:
    """Do what a control does: for the league that is named, else the only one going on, else ask."""
    leagues = await visible(request)
    if typed and typed.strip():
        found = [_named(leagues, " ".join(typed.split()))]
    else:
        found = [league for league in leagues if league.stage.is_open] or leagues
    if not found:
        raise Refusal("There is no league here yet. An organiser can start one with /league create.")
    if len(found) == 1:
        await dispatch(request, control_for(found[0].id))
        return
    links = [link(label(league), control_for(league.id)) for league in found[:MAX_CHOICES]]
    await request.tell(Screen("Which league?", link_menus("Choose a league", links)))


def _named(leagues: list[Heading], typed: str) -> Heading:
    """By "#3", which is how a suggestion's label starts too; or by its name; or by a bare number."""
    number = re.match(r"# ?([0-9]+)\b|([0-9]+)$", typed)
    by_name = [league for league in leagues if league.name.casefold() == typed.casefold()]
    by_number = [league for league in leagues if number and str(league.id) in number.groups()]
    if found := by_name or by_number:
        return found[0]
    hint = did_you_mean(typed, [league.name for league in leagues])
    raise Refusal(f"There is no league {quoted(typed)} that you can see here.{hint} /league list shows them.")


@suggesting
async def _suggest_league(request: Request, typed: str) -> list[tuple[str, str]]:
    found = ((label(league), f"#{league.id}") for league in await visible(request))
    return [(text, value) for text, value in found if typed.strip().casefold() in text.casefold()]


def league_option(command: Command) -> Command:
    """Describes and completes a command's `league` option."""
    described = app_commands.describe(league="The league's name or number.")
    return described(app_commands.autocomplete(league=_suggest_league)(command))
