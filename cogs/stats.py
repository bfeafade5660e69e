"""/stats and /leaderboard."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.service.leagues import info as leagues
from bot.service.leagues.info import Heading
from bot.service.ratings import ladders, records
from bot.service.ratings.ladders import Rating
from bot.service.ratings.records import Record, Tally
from bot.service.ratings.results import ESTABLISHED
from bot.values import Score
from cogs.league import wording as league_wording
from cogs.league.finding import can_read
from cogs.ui import choices, wording
from cogs.ui.controls import Control
from cogs.ui.interaction import Request, answered
from cogs.ui.routing import handles
from cogs.ui.screen import Button, Screen, Text, button_rows
from engine.core.game import Level
from engine.core.words import counted
from engine.registry import all_games, find_game
from images.plot import rating_plot
from images.text import legible

_RIVALS_SHOWN = 5


class Ladder(Control, frozen=True, tag="ladder"):
    game: str
    side: str = ""

    @property
    def title(self) -> str:
        return f"{find_game(self.game).name}{f', {self.side}' if self.side else ''}"


def _ladders() -> list[Ladder]:
    return list(dict.fromkeys(Ladder(game.id, side.name) for game in all_games() for side in game.sides))


def _record(rating: Rating) -> str:
    shown = f"**{rating.trajectory[-1]}**{' (provisional)' if rating.provisional else ''}"
    return f"{shown} · won {rating.wins}, drew {rating.draws}, lost {rating.losses}"


def _footnote(ratings: list[Rating]) -> str:
    note = (
        f"-# A rating is provisional, and ranks below the others, until it has met {ESTABLISHED} opponents."
    )
    return note if any(rating.provisional for rating in ratings) else ""


def _tally(tally: Tally) -> str:
    return f"won {tally[Score.WIN]}, drew {tally[Score.DRAW]}, lost {tally[Score.LOSS]}"


def _results(record: Record, asker_id: int) -> str:
    """Whoever asks comes first among the opponents, and then those met most often."""
    people, computer = record.against_people, record.against_computer
    rivals = sorted(people, key=lambda rival: (rival != asker_id, -people[rival].total()))[:_RIVALS_SHOWN]
    return wording.stacked(
        "**All matches, rated or not**",
        f"Saw {record.finished} of {counted(record.played, 'match')} "
        f"through to the end ({record.finished / record.played:.0%}).",
        "**Head to head**" if rivals else "",
        *(f"v {wording.name(record.names[rival])}: {_tally(people[rival])}" for rival in rivals),
        "**Against the computer**" if computer else "",
        *(
            f"{game.name}, {level}: {_tally(computer[game.id, level])}"
            for game in all_games()
            for level in Level
            if (game.id, level) in computer
        ),
    )


def _titles(request: Request, won: list[Heading]) -> str:
    """One that was won in a channel which the asker cannot read is counted, but not named."""
    names = league_wording.some([wording.name(each.name) for each in won if can_read(request, each)], 500)
    return f"🏆 {counted(len(won), 'league title')}{f': {names}' if names else ''}" if won else ""


@handles(Ladder)
async def _show_ladder(request: Request, ladder: Ladder) -> None:
    ratings = await request.app.read(ladders.leaders, request.guild_id, ladder.game, ladder.side)
    lines = [f"{place}. {wording.name(each.name)} · {_record(each)}" for place, each in enumerate(ratings, 1)]
    screen = Screen(
        wording.stacked(
            f"**{ladder.title}**", *lines or ["No rated match has been finished yet."], _footnote(ratings)
        ),
        button_rows(Button(other.title, other) for other in _ladders() if other != ladder),
    )
    if ratings:
        series = [(legible(each.name, "A player"), each.trajectory) for each in ratings]
        screen.pictures.append(await request.app.for_a_press(rating_plot, ladder.title, series))
    await request.show(screen)


class Stats(commands.Cog):
    @app_commands.command(description="A player's ratings and results in this server.")
    @app_commands.guild_only()
    @app_commands.describe(player="Whose. Yours, unless you say.")
    @answered
    async def stats(self, request: Request, player: discord.Member | None = None) -> None:
        who = player or request.interaction.user
        ratings = await request.app.read(ladders.of_person, request.guild_id, who.id)
        record = await request.app.read(records.of_person, request.guild_id, who.id)
        name = wording.name(who.display_name)
        won = await request.app.read(leagues.titles, request.guild_id, who.id)
        results = wording.stacked(
            _titles(request, won), _results(record, request.user_id) if record.played else ""
        )
        if not ratings:
            await request.tell(
                wording.stacked(f"{name} has not finished a rated match in this server.", results)
            )
            return
        series = [(Ladder(each.game, each.side).title, each.trajectory) for each in ratings]
        plot = await request.app.for_a_press(
            rating_plot, legible(who.display_name, legible(who.name, "Ratings")), series
        )
        lines = (f"{Ladder(each.game, each.side).title}: {_record(each)}" for each in ratings)
        await request.tell(
            Screen(
                wording.stacked(f"**{name}** · rated matches", *lines, _footnote(ratings)),
                [Text(results)],
                [plot],
            )
        )

    @app_commands.command(description="This server's best players.")
    @app_commands.guild_only()
    @app_commands.describe(game="Which game.")
    @app_commands.choices(game=choices.GAMES)
    @answered
    async def leaderboard(self, request: Request, game: str | None = None) -> None:
        wanted = [ladder for ladder in _ladders() if game in (None, ladder.game)]
        played = [
            each
            for each in wanted
            if await request.app.read(ladders.leaders, request.guild_id, each.game, each.side)
        ]
        await _show_ladder(request, (played or wanted)[0])


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Stats())
