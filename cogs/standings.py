"""/stats and /leaderboard."""

import discord
from discord import app_commands

from bot.service import ratings
from bot.store.tables import RatingRow
from cogs import options, wording
from cogs.call import Call, answered
from cogs.routes import control_id, route
from cogs.screen import Button, Screen, button_rows
from engine.registry import all_games, find_game
from images.plot import rating_plot
from images.text import legible


def _ladder(game_id: str, side: str) -> str:
    return f"{find_game(game_id).name}{f', {side}' if side else ''}"


def _record(row: RatingRow) -> str:
    return f"**{ratings.shown(row.mu, row.sigma)}** · won {row.wins}, drew {row.draws}, lost {row.losses}"


@app_commands.command(name="stats", description="A player's ratings and results in this server.")
@app_commands.guild_only()
@app_commands.describe(player="Whose. Yours, unless you say.")
@answered
async def stats(call: Call, player: discord.Member | None = None) -> None:
    who = player or call.interaction.user
    rows = await call.app.read(ratings.of_person, call.guild_id, who.id)
    name = wording.name(who.display_name)
    if not rows:
        await call.tell(f"{name} has not finished a rated match in this server.")
        return
    series = [(_ladder(row.game, row.side), ratings.trajectory(row)) for row in rows]
    plot = await call.app.for_a_press(
        rating_plot, legible(who.display_name, legible(who.name, "Ratings")), series
    )
    lines = (f"{_ladder(row.game, row.side)}: {_record(row)}" for row in rows)
    await call.tell(Screen(wording.stacked(f"**{name}**", *lines), pictures=[plot]))


@app_commands.command(name="leaderboard", description="This server's best players.")
@app_commands.guild_only()
@app_commands.describe(game="Which game.")
@app_commands.choices(game=options.GAMES)
@answered
async def leaderboard(call: Call, game: str | None = None) -> None:
    ladders = [ladder for ladder in _ladders() if game in (None, ladder[0])]
    played = [ladder for ladder in ladders if await call.app.read(ratings.leaders, call.guild_id, *ladder)]
    await _show_ladder(call, *(played or ladders)[0])


def _ladders() -> list[tuple[str, str]]:
    return list(dict.fromkeys((game.id, side.name) for game in all_games() for side in game.sides))


@route("ladder")
async def _show_ladder(call: Call, game_id: str, side: str) -> None:
    rows, title = await call.app.read(ratings.leaders, call.guild_id, game_id, side), _ladder(game_id, side)
    lines = [f"{place}. {wording.name(row.name)} · {_record(row)}" for place, row in enumerate(rows, 1)]
    others = (
        Button(_ladder(*other), control_id("ladder", *other))
        for other in _ladders()
        if other != (game_id, side)
    )
    screen = Screen(
        wording.stacked(f"**{title}**", *lines or ["No rated match has been finished yet."]),
        button_rows(others),
    )
    if rows:
        series = [(legible(row.name, "A player"), ratings.trajectory(row)) for row in rows]
        screen.pictures.append(await call.app.for_a_press(rating_plot, title, series))
    await call.show(screen)
