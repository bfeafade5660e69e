"""/seek."""

from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.service.lobbies import openings as service
from bot.service.lobbies import seeks
from bot.service.lobbies.seeks import Search, Seek, Wish
from bot.service.matches.info import Home, MatchInfo
from bot.values import Pace
from cogs.play.commands import spend_on_a_match
from cogs.play.screens import lobby_screen
from cogs.seek import adverts, openings  # noqa: F401 (importing registers its letters)
from cogs.seek.openings import CancelSeek, JoinSeek, MySeeks
from cogs.ui import access, choices, permissions, wording
from cogs.ui.interaction import Request, answered
from cogs.ui.routing import handles
from cogs.ui.screen import Beside, Screen, Text
from engine.core.game import Game, slug
from engine.registry import all_games, find_game

_EITHER = "either"
_SIDES = [
    app_commands.Choice(name=name, value=slug(name))
    for name in dict.fromkeys([*(side.name for game in all_games() for side in game.sides), "Either"])
    if name
]
_LOBBIES_SUGGESTED = 3


def _side_number(game: Game, typed: str | None) -> int | None:
    if typed in (None, _EITHER):
        return None
    for number, side in enumerate(game.sides):
        if slug(side.name) == typed:
            return number
    raise Refusal(f"{game.name} has no such side to choose. Leave the option “side” out.")


def _is_open_to(request: Request, home: Home) -> bool:
    return openings.can_play_in(request.interaction.user, home, request.channel_id) and not (
        permissions.trouble_at(request.bot, home)
    )


async def _drop_absent(request: Request, seek: Seek) -> bool:
    """Before a match starts, since those who waited may have left the server or lost sight of the channel."""
    absent = []
    for other in seek.others(request.user_id) if seek.wanted == 1 else ():
        member = await access.member(request, seek.venue.guild_id, other.person.id)
        if not (member and openings.can_play_in(member, seek.home, seek.venue.channel_id)):
            absent.append(other.person.id)
    if absent:
        await request.app.write(seeks.drop, seek.id, absent)
    return bool(absent)


async def _answer(request: Request, result: Seek | MatchInfo) -> None:
    if isinstance(result, MatchInfo):
        await request.show(lobby_screen(result))
        return
    screen = Screen(
        "You are waiting for a match. I will ping you when it begins.",
        openings.rows([result], request.user_id),
    )
    lobbies = [
        each
        for each in await request.app.read(service.in_server, request.guild_id)
        if isinstance(each, MatchInfo) and each.game is result.game and not each.seats_of(request.user_id)
        if _is_open_to(request, each.home)
    ]
    if lobbies:
        screen.rows += [
            Text("Or join a lobby:"),
            *openings.rows(lobbies[:_LOBBIES_SUGGESTED], request.user_id),
        ]
    await request.show(screen)


@handles(JoinSeek)
async def _join(request: Request, control: JoinSeek) -> None:
    seek = await request.app.read(seeks.look_up, control.seek)
    if not openings.can_play_in(request.interaction.user, seek.home, request.channel_id):
        raise Refusal("You cannot see the channel that this match would be played in.")
    if permissions.trouble_at(request.bot, seek.home):
        raise Refusal("I cannot post in that seek's channel. /seek finds another, or opens one.")
    spend_on_a_match(request)
    await _drop_absent(request, seek)
    wish = Wish(control.pace, control.side)
    await _answer(request, await request.app.write(seeks.join, seek.id, request.person, wish))


@handles(CancelSeek)
async def _cancel(request: Request, control: CancelSeek) -> None:
    await request.app.write(seeks.cancel, control.seek, request.user_id)
    await _show_mine(request, "Your seek is cancelled.")


@handles(MySeeks)
async def _list_mine(request: Request, _: MySeeks) -> None:
    await _show_mine(request)


async def _show_mine(request: Request, news: str = "") -> None:
    mine = await request.app.read(seeks.of_person, request.user_id)
    text = wording.stacked(news, "**Your seeks**" if mine else "") or "You have no seek open."
    await request.show(
        Screen(text, [Beside(openings.describe(each), openings.cancel(each)) for each in mine])
    )


def _require_posting(request: Request) -> None:
    channel = request.interaction.guild and request.interaction.guild.get_channel_or_thread(
        request.channel_id
    )
    if channel and (lost := permissions.missing(channel, permissions.to_post_in(channel))):
        raise Refusal(f"I am missing {wording.listed(lost)} in this channel. A moderator can grant that.")


class Seeking(commands.Cog):
    @app_commands.command(description="Find opponents. The match starts by itself once it is full.")
    @app_commands.guild_only()
    @app_commands.describe(
        game="What to play.",
        pace="Time for each turn, or a bank for the whole match. Any, unless you say.",
        side="Where a game's sides differ. Either, unless you say.",
    )
    @app_commands.choices(game=choices.GAMES, pace=choices.PACES, side=_SIDES)
    @answered
    async def seek(
        self, request: Request, game: str, pace: str | None = None, side: str | None = None
    ) -> None:
        chosen = find_game(game)
        wish = Wish(Pace(pace) if pace else None, _side_number(chosen, side)) if pace or side else None
        search = Search(request.person, chosen, request.venue, wish, lambda home: _is_open_to(request, home))
        _require_posting(request)
        spend_on_a_match(request)
        while (found := await request.app.read(seeks.best_fit, search)) and await _drop_absent(
            request, found
        ):
            pass
        await _answer(request, await request.app.write(seeks.seek, search))


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Seeking())
