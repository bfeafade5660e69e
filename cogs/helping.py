"""/help, and the guided first match."""

from discord import app_commands

from bot.limits import NEW_MATCHES
from bot.service import guilds, lobby
from cogs import admin
from cogs.call import Call, answered
from cogs.lobby import publish
from cogs.routes import control_id, link_menu, route
from cogs.screen import MAIN, Button, Choice, Screen
from engine.data import read_text
from engine.registry import all_games, find_game
from engine.words import sections

_TOPICS = {
    heading.partition(": ")[0]: (heading.partition(": ")[2], text)
    for heading, text in sections(read_text("cogs", "help.md")).items()
}


@app_commands.command(name="help", description="How Longtable works, and a guided first match.")
@app_commands.describe(topic="What to read about.")
@app_commands.choices(
    topic=[app_commands.Choice(name=f"{key}: {title}", value=key) for key, (title, _) in _TOPICS.items()]
)
@answered
async def help_(call: Call, topic: str = "start") -> None:
    await _show_topic(call, topic)


@route("help")
async def _show_topic(call: Call, key: str) -> None:
    title, text = _TOPICS[key]
    screen = Screen(f"### {title}\n{text}")
    if key == "server" and call.guild_id:
        screen.text += "\n" + admin.summary(await call.app.read(guilds.settings, call.guild_id))
    if key == "learn":
        screen.text += "".join(f"\n- **{game.name}**: {game.blurb}" for game in all_games())
    if key in ("start", "learn"):
        screen.rows.append(
            [Button(f"Learn {game.name}", control_id("learn", game.id), MAIN) for game in all_games()]
        )
    others = [Choice(name, control_id("help", other)) for other, (name, _) in _TOPICS.items() if other != key]
    screen.rows.append(link_menu("More help", others))
    await call.show(screen)


@route("learn")
async def _start_guided_match(call: Call, game_id: str) -> None:
    call.app.spend(NEW_MATCHES, call.user_id)
    stored = await call.app.write(
        lobby.open_lobby,
        call.venue,
        call.person,
        find_game(game_id),
        computer="easy",
        pace="none",
        guided=True,
    )
    await publish(call, stored)
