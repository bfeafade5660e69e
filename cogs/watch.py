"""/matches and /watch."""

from enum import StrEnum

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.limits import ANNOUNCEMENTS
from bot.service.leagues import posts as league_posts
from bot.service.leagues.info import LeagueInfo
from bot.service.lifecycle import listing
from bot.service.lobbies import openings as joinable
from bot.service.matches.info import Home, MatchInfo
from bot.service.posts import watching
from bot.values import Stage
from cogs.league import wording as league_wording
from cogs.league.controls import LeagueControl
from cogs.league.finding import handles_league, league_option, run_on_league
from cogs.seek import openings
from cogs.ui import access, links, permissions, scoreline, wording
from cogs.ui.controls import Control, MatchControl
from cogs.ui.interaction import Request, answered
from cogs.ui.match_option import match_option, run_on_match
from cogs.ui.routing import handles, handles_match
from cogs.ui.screen import Button, Screen, Text, batches, clip, link, link_menus, pager

_A_PAGE = 8
_OPENINGS_SHOWN, _OPENINGS_A_PAGE = 3, 6
_NONE = "There are none. /seek finds an opponent, and /play opens a lobby."
_STAGES = {Stage.LIVE: "Live", Stage.OVER: "Finished"}


class ListMatches(Control, frozen=True, tag="matches"):
    stage: Stage
    offset: int = 0


class ListOpenings(Control, frozen=True, tag="openings"):
    page: int = 0


class How(StrEnum):
    STOP = "stop"
    REVEAL = "reveal"


class WatchMatch(MatchControl, frozen=True, tag="watch"):
    channel: int
    how: How | None = None
    highlights: bool = False


class WatchLeague(LeagueControl, frozen=True, tag="league-watch"):
    channel: int
    how: How | None = None


async def _visible_openings(request: Request) -> list[joinable.Opening]:
    found = await request.app.read(joinable.in_server, request.guild_id)
    user = request.interaction.user
    return [each for each in found if openings.can_play_in(user, each.home, request.channel_id)]


@handles(ListOpenings)
async def _list_openings(request: Request, control: ListOpenings) -> None:
    pages = batches(await _visible_openings(request), _OPENINGS_A_PAGE)
    page = min(control.page, len(pages) - 1)
    rows = openings.rows(pages[page], request.user_id) if pages else [Text(_NONE)]
    footer = [*pager(page, len(pages), ListOpenings), Button("Live matches", ListMatches(Stage.LIVE))]
    await request.show(Screen("**Open to join**", [*rows, footer]))


@handles(ListMatches)
async def _list_matches(request: Request, control: ListMatches) -> None:
    stage, offset = control.stage, control.offset
    found = await request.app.read(listing.matches_in, request.guild_id, stage, offset, 25 * _A_PAGE)
    visible = [(place, match) for place, match in enumerate(found, offset) if access.may_see(request, match)]
    shown = [match for _, match in visible[:_A_PAGE]]
    row = [
        Button(f"{label} matches", ListMatches(other))
        for other, label in _STAGES.items()
        if other is not stage
    ]
    if offset:
        row.append(Button("⏮ Newest", ListMatches(stage)))
    if len(visible) > _A_PAGE:
        row.append(Button("Older ▶", ListMatches(stage, visible[_A_PAGE][0])))
    waiting = [] if offset else await _visible_openings(request)
    if len(waiting) > _OPENINGS_SHOWN:
        row.append(Button(f"All {len(waiting)} open to join", ListOpenings()))
    lines = list(map(_line, shown)) or ["None yet." if waiting else _NONE]
    to_join = [Text("**Open to join**"), *openings.rows(waiting[:_OPENINGS_SHOWN], request.user_id)]
    boards = [link(wording.label(match), links.Board(match.id), wording.status(match)) for match in shown]
    await request.show(
        Screen(
            wording.stacked(f"**{_STAGES[stage]} matches**", *lines),
            [*link_menus("See a board", boards), *(to_join if waiting else []), row],
        )
    )


def _line(match: MatchInfo) -> str:
    title = wording.title(match)
    who = " v ".join(scoreline.versus(match, scoreline.LINE - len(title) - 1))
    state = scoreline.of_match(match) if match.stage is Stage.LIVE and not match.paused else ""
    state = state or wording.name(clip(wording.status(match), 80))
    pack = wording.name(wording.pack_label(match.pack))
    return f"{scoreline.link(match, title)} {who}\n-# {wording.dotted(state, pack)}"


def _target(request: Request, channel_id: int) -> permissions.Channel:
    guild, user = request.interaction.guild, request.interaction.user
    target = guild.get_channel_or_thread(channel_id) if guild else None
    if target is None or not isinstance(user, discord.Member):
        raise Refusal("I cannot see that channel.")
    needed = {flag: label for flag, label in permissions.to_post_in(target).items() if flag != "attach_files"}
    if permissions.lacking(target.permissions_for(user), needed):
        raise Refusal("You cannot post in that channel, so you cannot change what is copied there.")
    return target


def _check_may_copy(request: Request, home: Home, target: permissions.Channel, reveal: bool) -> bool:
    """True if a moderator allows it whoever can read the channel."""
    if lost := permissions.missing(target, permissions.to_post_in(target)):
        raise Refusal(f"I am missing {wording.listed(lost)} in that channel.")
    approved = reveal and request.is_moderator
    if not approved and not permissions.readers_can_see(
        permissions.public_channel(target.guild, home), target
    ):
        raise Refusal(
            "Some who read that channel cannot see the one that it is played in. "
            "A moderator can allow it, with the option “reveal”."
        )
    request.app.spend(ANNOUNCEMENTS, request.user_id)
    return approved


@handles_match(WatchMatch)
async def _watch(request: Request, control: WatchMatch, match: MatchInfo) -> None:
    target = _target(request, control.channel)
    if control.how is How.STOP:
        if not await request.app.write(watching.unwatch, match.id, target.id):
            raise Refusal(f"Match #{match.id} is not being copied there.")
        await request.show(f"**{wording.title(match)}** is no longer copied into {target.mention}.")
        return
    approved = _check_may_copy(request, match.home, target, control.how is How.REVEAL)
    await request.app.write(watching.watch, match.id, target.id, approved, control.highlights)
    what = "highlights" if control.highlights else "posts"
    await request.show(f"The {what} of **{wording.title(match)}** now also appear in {target.mention}.")


@handles_league(WatchLeague)
async def _watch_league(request: Request, control: WatchLeague, league: LeagueInfo) -> None:
    target, title = _target(request, control.channel), league_wording.title(league)
    if control.how is How.STOP:
        if not await request.app.write(league_posts.unfollow, league.id, target.id):
            raise Refusal("That league is not being copied there.")
        await request.show(f"{title} is no longer copied into {target.mention}.")
        return
    approved = _check_may_copy(request, league.home, target, control.how is How.REVEAL)
    await request.app.write(league_posts.follow, league.id, target.id, approved)
    await request.show(f"The standings, rounds and results of {title} now also appear in {target.mention}.")


class Watch(commands.Cog):
    @app_commands.command(description="This server's matches, and the lobbies and seeks that you can join.")
    @app_commands.guild_only()
    @app_commands.describe(finished="List the finished ones.")
    @answered
    async def matches(self, request: Request, finished: bool = False) -> None:
        any_live = await request.app.read(listing.matches_in, request.guild_id, Stage.LIVE, 0, 1)
        await _list_matches(request, ListMatches(Stage.LIVE if any_live and not finished else Stage.OVER))

    @app_commands.command(description="Copy a match's posts, or a league's, into a channel, without pings.")
    @app_commands.guild_only()
    @app_commands.describe(
        channel="Where to. This channel, unless you say.",
        highlights="Copy only swings in who is winning, captures, defeats and the result.",
        stop="Stop copying them there.",
        reveal="Moderators: copy them even to readers who cannot see the match's own channel.",
    )
    @match_option
    @league_option
    @answered
    async def watch(
        self,
        request: Request,
        match: str | None = None,
        channel: discord.TextChannel | None = None,
        highlights: bool = False,
        stop: bool = False,
        reveal: bool = False,
        league: str | None = None,
    ) -> None:
        target, how = (
            channel.id if channel else request.channel_id,
            How.STOP if stop else How.REVEAL if reveal else None,
        )
        if league and match:
            raise Refusal("Name a match or a league: one of the two.")
        if league:
            await run_on_league(request, league, lambda number: WatchLeague(number, target, how))
        else:
            await run_on_match(request, match, lambda match_id: WatchMatch(match_id, target, how, highlights))


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Watch())
