"""Making a team's private thread, and keeping its members those who hold the team's seats."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from bot.client import Longtable, is_passing
from bot.service.dispatch.parcels import Parcel
from bot.service.matches.info import MatchInfo
from bot.service.posts import teams
from bot.service.posts.letters import GatherTeam, LeftOutOfTeamThread, TeamThreadMade, TeamThreadRetired
from cogs.posts.composing import composes, mentions, seat_names
from cogs.posts.courier import WEEK_IN_MINUTES, delivers
from cogs.ui import buttons, permissions, wording
from cogs.ui.screen import Screen
from engine.core.game import Side


@contextmanager
def _unless_refused() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if is_passing(error):
            raise


@delivers(GatherTeam)
async def _gather(bot: Longtable, parcel: Parcel, letter: GatherTeam) -> None:
    match = parcel.match
    side = next(side for side in match.game.sides if side.name == letter.side)
    people = {user_id for seat in side.seats if (user_id := match.seats[seat].user_id)}
    thread = None
    if thread_id := match.team_threads.get(side.name):
        thread = await _kept(bot, thread_id, None if letter.leaver in people else letter.leaver)
        if thread is None:
            await bot.app.write(teams.retire, match.id, side.name)
    if thread is None and len(people) > 1 and not match.is_over:
        thread = await _make(bot, match, side)
    if thread and (left_out := [each for each in sorted(people) if await _is_kept_out(thread, each)]):
        await bot.app.write(teams.tell_left_out, match.id, thread.id, left_out)


async def _is_kept_out(thread: discord.Thread, user_id: int) -> bool:
    """Add them, or say that Discord refused. Someone who has left the server misses nothing."""
    with _unless_refused():
        with suppress(discord.NotFound):
            await thread.add_user(discord.Object(user_id))
        return False
    return True


async def _kept(bot: Longtable, thread_id: int, leaver: int | None) -> discord.Thread | None:
    """The thread, if it can still be used: it exists, and the leaver is out of it."""
    with _unless_refused():
        thread = await bot.fetch_channel(thread_id)
        assert isinstance(thread, discord.Thread)
        if thread.archived:
            await thread.edit(archived=False)
        if leaver:
            with suppress(discord.NotFound):
                await thread.remove_user(discord.Object(leaver))
        return thread
    return None


async def _make(bot: Longtable, match: MatchInfo, side: Side) -> discord.Thread | None:
    channel = permissions.ruling_channel(bot.get_guild(match.home.guild_id), match.home)
    if not isinstance(channel, discord.TextChannel) or permissions.missing(channel, permissions.FOR_TEAMS):
        return None
    onlookers = []
    for seat in match.game.opponents(side.seats[0]):
        if user_id := match.seats[seat].user_id:
            with _unless_refused():
                if channel.permissions_for(await channel.guild.fetch_member(user_id)).manage_threads:
                    onlookers.append(seat)
    with _unless_refused():
        thread = await channel.create_thread(
            name=f"{wording.title(match)} · {side.name} only",
            type=discord.ChannelType.private_thread,
            auto_archive_duration=WEEK_IN_MINUTES,
            # Or any member could bring an opponent in, merely by mentioning them.
            invitable=False,
        )
        await bot.app.write(teams.note_thread, match.id, side.name, thread.id, tuple(onlookers))
        return thread
    return None


@composes(TeamThreadMade)
def _welcome(parcel: Parcel, letter: TeamThreadMade) -> Screen:
    match = parcel.match
    onlookers = wording.listed(seat_names(parcel)[seat] for seat in letter.onlookers)
    text = wording.stacked(
        f"A private thread for the {letter.side} of **{wording.title(match)}**, in <#{match.home.link_id}>.",
        "Anyone with Manage Threads can also read it, such as this server's owner and administrators. "
        "So can whoever takes over one of your seats.",
        f"⚠ **That includes {onlookers}, on the other side.** Use **Notes**, in your panel, for secrets."
        if onlookers
        else "",
    )
    return Screen(text, [[buttons.play(match.id)]])


@composes(TeamThreadRetired)
def _farewell(parcel: Parcel, _: TeamThreadRetired) -> Screen:
    return Screen(
        "⚠ I could not remove a player who has left the team, so stop using this thread. "
        "Your panel links to the new one, if there is one."
    )


@composes(LeftOutOfTeamThread)
def _left_out(parcel: Parcel, letter: LeftOutOfTeamThread) -> Screen:
    return Screen(
        f"{mentions(parcel)}**{wording.title(parcel.match)}**: Discord would not let me add you to your "
        f"team's thread, <#{letter.thread_id}>. A moderator can, by mentioning you there. "
        "Your team's **Notes** still reach you, in your panel.",
        [[buttons.play(parcel.match.id)]],
    )
