"""/help, and the guided first match."""

from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.service import servers
from bot.service.lobbies import lobby
from bot.values import Pace, Terms
from cogs.admin.screens import server_settings
from cogs.panel.presses import open_panel
from cogs.play.commands import publish, spend_on_a_match
from cogs.ui.controls import Control
from cogs.ui.interaction import Request, answered
from cogs.ui.routing import handles
from cogs.ui.screen import MAIN, Button, Screen, button_rows, link, link_menus
from engine.core.data import read_text
from engine.core.words import sections
from engine.registry import all_games, find_game

_TOPICS = {
    heading.partition(": ")[0]: (heading.partition(": ")[2], text)
    for heading, text in sections(read_text("cogs", "help.md")).items()
}


class ShowHelp(Control, frozen=True, tag="help"):
    topic: str


class Learn(Control, frozen=True, tag="learn"):
    game: str


@handles(ShowHelp)
async def _show_topic(request: Request, control: ShowHelp) -> None:
    key = control.topic
    title, text = _TOPICS[key]
    screen = Screen(f"### {title}\n{text}")
    if key == "server" and request.guild_id:
        screen.text += "\n" + server_settings(await request.app.read(servers.settings, request.guild_id))
    if key == "learn":
        screen.text += "".join(f"\n- **{game.name}**: {game.blurb}" for game in all_games())
    if key in ("start", "learn"):
        screen.rows += button_rows(Button(f"Learn {game.name}", Learn(game.id), MAIN) for game in all_games())
    screen.rows += link_menus(
        "More help", [link(name, ShowHelp(other)) for other, (name, _) in _TOPICS.items() if other != key]
    )
    await request.show(screen)


@handles(Learn)
async def _start_guided_match(request: Request, control: Learn) -> None:
    spend_on_a_match(request)
    terms = Terms(find_game(control.game), request.venue, pace=Pace.NONE, guided=True)
    match, is_new = await request.app.write(lobby.open_guided, terms, request.person)
    await (publish(request, match) if is_new else open_panel(request, match.id))


class Help(commands.Cog):
    @app_commands.command(name="help", description="How Longtable works, and a guided first match.")
    @app_commands.describe(topic="What to read about.")
    @app_commands.choices(
        topic=[app_commands.Choice(name=f"{key}: {title}", value=key) for key, (title, _) in _TOPICS.items()]
    )
    @answered
    async def help(self, request: Request, topic: str = "start") -> None:
        await _show_topic(request, ShowHelp(topic))


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Help())
