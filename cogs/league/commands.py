"""The subcommands of /league."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.limits import NEW_MATCHES
from bot.service.leagues import organising, posts
from bot.service.leagues.organising import MAX_ROUND_DAYS, MAX_ROUNDS, Change
from bot.tournament import Format
from cogs.admin.results import Decide
from cogs.league import controls, entering, screens, standings  # noqa: F401 (importing registers controls)
from cogs.league import posts as composers  # noqa: F401
from cogs.league.controls import Page
from cogs.league.finding import league_option, run_on_league
from cogs.league.organising import check_can_post
from cogs.ui import access, choices, pack_option
from cogs.ui.interaction import Request, answered, person
from cogs.ui.match_option import match_option
from cogs.ui.routing import dispatch

_FORMATS = {
    Format.ROUND_ROBIN: "round-robin: everyone plays everyone",
    Format.SWISS: "swiss: a few rounds, in which equal scores meet",
    Format.KNOCKOUT: "knockout: lose and you are out",
}


@app_commands.guild_only()
class League(commands.GroupCog, name="league", description="Seasons that run themselves."):
    @app_commands.command(description="Organisers: open a league for sign-up, in this channel.")
    @app_commands.describe(
        name="What to call it.",
        game="What is played.",
        format="How players are paired.",
        pace="The clock. Unless you say, a bank that one visit a day never empties.",
        rounds="How many rounds. As many as it needs, unless you say.",
        days="The most days before the next round is paired. Enough for a usual match, unless you say.",
        points="For a win, a draw and a loss, such as 3/1/0. It is 1/0.5/0 unless you say.",
        rated="Whether its matches count for ratings. Yes, unless you say no.",
        pack="One of this server's packs. The season keeps today's version, and is unrated.",
    )
    @app_commands.autocomplete(pack=pack_option.suggest_packs)
    @app_commands.choices(
        game=choices.GAMES,
        format=[app_commands.Choice(name=text, value=key.value) for key, text in _FORMATS.items()],
        pace=choices.PACES,
    )
    @answered
    async def create(
        self,
        request: Request,
        name: str,
        game: str,
        format: str,
        pace: str | None = None,
        rounds: Range[int, 1, MAX_ROUNDS] | None = None,
        days: Range[int, 1, MAX_ROUND_DAYS] | None = None,
        points: str | None = None,
        rated: bool | None = None,
        pack: str | None = None,
    ) -> None:
        await access.require_organiser(request)
        check_can_post(request)
        terms = await pack_option.typed_terms(request, game, pace, rated, pack)
        wanted = Change(
            rounds=rounds, round_days=days, points=organising.read_points(points) if points else None
        )
        request.app.spend(NEW_MATCHES, request.user_id)
        request.public = True
        league = await request.app.write(organising.create, name, Format(format), terms, wanted)
        sent = await request.publish(screens.main_screen(league))
        await request.app.write(posts.anchor, league.id, sent.message_id)

    @app_commands.command(description="Enter a league, even late, or come back to one.")
    @league_option
    @answered
    async def join(self, request: Request, league: str | None = None) -> None:
        await run_on_league(request, league, controls.Join)

    @app_commands.command(description="Leave a league. Once it has started, you are asked to confirm.")
    @league_option
    @answered
    async def withdraw(self, request: Request, league: str | None = None) -> None:
        await run_on_league(request, league, controls.Withdraw)

    @app_commands.command(description="A league's standings, pairings and rules.")
    @app_commands.describe(text="In words, with every tie-break.")
    @league_option
    @answered
    async def standings(self, request: Request, league: str | None = None, text: bool = False) -> None:
        page = Page.TEXT if text else Page.STANDINGS
        await run_on_league(request, league, lambda number: controls.Show(number, page))

    @app_commands.command(name="list", description="This server's leagues and past seasons.")
    @answered
    async def list_all(self, request: Request) -> None:
        await dispatch(request, controls.ListLeagues())

    @app_commands.command(description="Download a league's pairings and results, for a spreadsheet.")
    @league_option
    @answered
    async def export(self, request: Request, league: str | None = None) -> None:
        await run_on_league(request, league, controls.Export)

    @app_commands.command(description="Organisers: pair the first round. From then on it runs itself.")
    @league_option
    @answered
    async def start(self, request: Request, league: str | None = None) -> None:
        await run_on_league(request, league, controls.Start)

    @app_commands.command(description="Organisers: put off the pairing of the next round.")
    @app_commands.describe(days="By how many days.")
    @league_option
    @answered
    async def extend(
        self, request: Request, days: Range[int, 1, MAX_ROUND_DAYS], league: str | None = None
    ) -> None:
        await run_on_league(request, league, lambda number: controls.Extend(number, days))

    @app_commands.command(description="Organisers: offer a player's place, with its points, to someone else.")
    @app_commands.describe(player="Whose place.", to="Who should take it. They must accept.")
    @league_option
    @answered
    async def replace(
        self, request: Request, player: discord.User, to: discord.Member, league: str | None = None
    ) -> None:
        taker = person(to).id
        await run_on_league(request, league, lambda number: controls.Replace(number, player.id, taker))

    @app_commands.command(description="Organisers: take a player out for good. You are asked to confirm.")
    @app_commands.describe(player="Who.")
    @league_option
    @answered
    async def remove(self, request: Request, player: discord.User, league: str | None = None) -> None:
        await run_on_league(request, league, lambda number: controls.Remove(number, player.id))

    @app_commands.command(description="Organisers: change a league match's result, or decide a live one.")
    @app_commands.describe(match="Its number.")
    @match_option
    @answered
    async def correct(self, request: Request, match: str) -> None:
        await access.require_organiser(request)
        found = await access.named_match(request, match)
        if found.league_id is None:
            raise Refusal(f"Match #{found.id} is not in a league.")
        await dispatch(request, Decide(found.id))

    @app_commands.command(description="Organisers: bring a league's posts and later matches to this channel.")
    @league_option
    @answered
    async def move(self, request: Request, league: str | None = None) -> None:
        await run_on_league(request, league, controls.MoveLeague)

    @app_commands.command(description="Organisers: end a league with no champion. You are asked to confirm.")
    @league_option
    @answered
    async def cancel(self, request: Request, league: str | None = None) -> None:
        await run_on_league(request, league, controls.Cancel)


async def setup(bot: Longtable) -> None:
    await bot.add_cog(League())
