"""/matches and /watch."""

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.limits import ANNOUNCEMENTS
from bot.service import finding, guilds
from bot.service.stored import Stored
from bot.store.tables import LIVE, OVER
from cogs import access, places, which, wording
from cogs.call import Call, answered
from cogs.routes import control_id, link_menu, match_route, route
from cogs.screen import Button, Choice, Screen, clip

_A_PAGE = 8
_STAGES = {LIVE: "Live", OVER: "Finished"}


@app_commands.command(name="matches", description="This server's live and finished matches.")
@app_commands.guild_only()
@app_commands.describe(finished="List the finished ones.")
@answered
async def matches(call: Call, finished: bool = False) -> None:
    any_live = await call.app.read(finding.matches_in, call.guild_id, LIVE, 0, 1)
    await _list_matches(call, LIVE if any_live and not finished else OVER)


@route("matches")
async def _list_matches(call: Call, stage: str, offset_text: str = "0") -> None:
    offset = int(offset_text)
    found = await call.app.read(finding.matches_in, call.guild_id, stage, offset, 25 * _A_PAGE)
    visible = [(place, stored) for place, stored in enumerate(found, offset) if access.may_see(call, stored)]
    shown = [stored for _, stored in visible[:_A_PAGE]]
    other = LIVE if stage == OVER else OVER
    buttons = [Button(f"{_STAGES[other]} matches", control_id("matches", other))]
    if offset:
        buttons.append(Button("⏮ Newest", control_id("matches", stage)))
    if len(visible) > _A_PAGE:
        buttons.append(Button("Older ▶", control_id("matches", stage, visible[_A_PAGE][0])))
    lines = [_line(stored) for stored in shown] or ["There are none. /play starts one."]
    screen = Screen(wording.stacked(f"**{_STAGES[stage]} matches**", *lines), [buttons])
    if shown:
        choices = [
            Choice(which.label(stored), control_id("board", stored.id), which.status(stored))
            for stored in shown
        ]
        screen.rows.insert(0, link_menu("See a board", choices))
    await call.show(screen)


def _line(stored: Stored) -> str:
    who, status = clip(wording.versus(stored, stored.names), 44), clip(which.status(stored), 44)
    place = stored.row.place_id or stored.row.channel_id
    return f"**{wording.title(stored)}** · {wording.name(who)} · <#{place}>\n-# {wording.name(status)}"


@app_commands.command(name="watch", description="Copy a match's turn posts into a channel, without pings.")
@app_commands.guild_only()
@app_commands.describe(
    channel="Where to. This channel, unless you say.",
    stop="Stop copying them there.",
    reveal="Moderators: copy them even to readers who cannot see the match's own channel.",
)
@which.match_option
@answered
async def watch(
    call: Call,
    match: str | None = None,
    channel: discord.TextChannel | None = None,
    stop: bool = False,
    reveal: bool = False,
) -> None:
    await which.run(
        call,
        match,
        "watch",
        channel.id if channel else call.channel_id,
        "stop" if stop else "reveal" * reveal,
    )


@match_route("watch")
async def _watch(call: Call, stored: Stored, channel_id: str, how: str) -> None:
    guild, user = call.interaction.guild, call.interaction.user
    target = guild.get_channel_or_thread(int(channel_id)) if guild else None
    if guild is None or target is None or not isinstance(user, discord.Member):
        raise Refusal("I cannot see that channel.")
    needed = {flag: label for flag, label in places.to_post_in(target).items() if flag != "attach_files"}
    if places.lacking(target.permissions_for(user), needed):
        raise Refusal("You cannot post in that channel, so you cannot change what is copied there.")
    if how == "stop":
        if not await call.app.write(guilds.unwatch, stored.id, target.id):
            raise Refusal(f"Match #{stored.id} is not being copied there.")
        await call.show(f"**{wording.title(stored)}** is no longer copied into {target.mention}.")
        return
    if lost := places.missing(target, places.to_post_in(target)):
        raise Refusal(f"I am missing {wording.listed(lost)} in that channel.")
    approved = how == "reveal" and call.is_moderator
    if not approved and not places.readers_can_see(
        guild.get_channel_or_thread(stored.row.channel_id), target
    ):
        raise Refusal(
            "Some who read that channel cannot see the one that the match is played in. "
            "A moderator can allow it, with the option “reveal”."
        )
    call.app.spend(ANNOUNCEMENTS, call.user_id)
    await call.app.write(guilds.watch, stored.id, target.id, approved)
    await call.show(f"The posts of **{wording.title(stored)}** now also appear in {target.mention}.")
