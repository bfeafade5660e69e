"""/admin. A server can show it to anyone, so every use checks the permission again."""

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.service import delivery, guilds, moderation
from bot.service.stored import Stored
from bot.store.tables import GuildRow
from cogs import options, places, which, wording
from cogs.call import Call, answered
from cogs.match import successor, successor_id
from cogs.routes import control_id, match_route
from cogs.screen import RISKY, Button, Screen, button_rows

group = app_commands.Group(
    name="admin",
    description="Set Longtable up for this server, and moderate its matches.",
    guild_only=True,
    default_permissions=discord.Permissions(manage_guild=True),
)


def summary(guild: GuildRow) -> str:
    channels = " ".join(f"<#{channel_id}>" for channel_id in guild.channels)
    return wording.stacked(
        f"Matches can be opened in: {channels or 'any channel'}",
        f"Each match gets a thread: {'yes' if guild.threads else 'no'}",
        f"Default pace: {wording.PACE_NAMES[guild.pace]}",
        f"Starts and results go to: {f'<#{guild.feed_id}>' if guild.feed_id else 'no channel'}",
    )


def _require_moderator(call: Call, stored: Stored | None = None) -> None:
    if not call.is_moderator or (stored and stored.row.guild_id != call.guild_id):
        raise Refusal("That needs the Manage Server permission.")


async def _configure(call: Call, **changes: object) -> None:
    _require_moderator(call)
    await call.tell(summary(await call.app.write(guilds.configure, call.guild_id, **changes)))


@group.command(name="channels", description="Choose where matches may be opened. With none listed, anywhere.")
@app_commands.describe(allow="Add a channel to the list.", remove="Take one off it.", clear="Empty the list.")
@answered
async def channels(
    call: Call,
    allow: discord.TextChannel | discord.ForumChannel | None = None,
    remove: discord.TextChannel | discord.ForumChannel | None = None,
    clear: bool = False,
) -> None:
    _require_moderator(call)
    if clear:
        await call.app.write(guilds.configure, call.guild_id, channels=[])
    for channel, allowed in ((allow, True), (remove, False)):
        if channel:
            await call.app.write(guilds.allow_channel, call.guild_id, channel.id, allowed)
    await _configure(call)


@group.command(name="threads", description="Whether new matches get a thread, or play in the channel.")
@app_commands.describe(enabled="Give each match a thread.")
@answered
async def threads(call: Call, enabled: bool) -> None:
    await _configure(call, threads=enabled)


@group.command(name="pace", description="The pace of matches that do not choose one.")
@app_commands.describe(pace="Time for each turn.")
@app_commands.choices(pace=options.PACES)
@answered
async def pace(call: Call, pace: str) -> None:
    await _configure(call, pace=pace)


@group.command(name="feed", description="Name a channel for starts and results.")
@app_commands.describe(channel="Leave it out to have none.")
@answered
async def feed(call: Call, channel: discord.TextChannel | None = None) -> None:
    _require_moderator(call)
    if channel and (lost := places.missing(channel, places.IN_CHANNEL)):
        raise Refusal(f"I am missing {wording.listed(lost)} in that channel.")
    await _configure(call, feed_id=channel.id if channel else None)


@group.command(name="check", description="Name any permission that I am missing.")
@app_commands.describe(channel="Where. This channel, unless you say.")
@answered
async def check(call: Call, channel: discord.TextChannel | None = None) -> None:
    _require_moderator(call)
    guild = call.interaction.guild
    target = channel or (guild.get_channel_or_thread(call.channel_id) if guild else None)
    if target is None:
        raise Refusal("I cannot see this channel: I am missing View Channel.")
    lost = places.missing(target, places.EVERYTHING)
    stuck = await call.app.write(delivery.retry_guild, call.guild_id)
    verdict = f"I am missing {wording.listed(lost)}" if lost else "I have every permission that I need"
    retried = (
        f"Posts are held up in {', '.join(f'#{n}' for n in stuck[:50])}; I am trying them again."
        if stuck
        else ""
    )
    await call.tell(wording.stacked(f"{verdict} in {target.mention}.", retried))


def _match_command(name: str, description: str) -> None:
    @answered
    async def command(call: Call, match: str | None = None) -> None:
        _require_moderator(call)
        await which.run(call, match, f"admin-{name}")

    group.command(name=name, description=description)(which.match_option(command))


_match_command("pause", "Stop a match's clocks and play.")
_match_command("resume", "Let a paused match go on.")
_match_command("abort", "Call a match off, unrated. You are asked to confirm.")
_match_command("decide", "End a match with a winner, or as a draw. You are asked which.")


@match_route("admin-pause")
async def _pause(call: Call, stored: Stored, paused: bool = True) -> None:
    _require_moderator(call, stored)
    await call.app.write(moderation.set_paused, stored.id, call.user_id, paused)
    await call.show(f"**{wording.title(stored)}** is {'paused' if paused else 'going on'}.")


@match_route("admin-resume")
async def _resume(call: Call, stored: Stored) -> None:
    await _pause(call, stored, paused=False)


@match_route("admin-abort")
async def _abort(call: Call, stored: Stored, confirmed: str = "") -> None:
    _require_moderator(call, stored)
    moderation.check_impartial(stored, call.user_id)
    if confirmed:
        await call.app.write(moderation.abort, stored.id, call.user_id)
        await call.show(f"**{wording.title(stored)}** is called off.")
    else:
        button = Button("Call it off", control_id("admin-abort", stored.id, "yes"), RISKY)
        await call.show(
            Screen(f"Call off {wording.escape(which.label(stored))}? It cannot be undone.", [[button]])
        )


@match_route("admin-decide")
async def _decide(call: Call, stored: Stored, winner: str = "") -> None:
    _require_moderator(call, stored)
    stored.require_live()
    moderation.check_impartial(stored, call.user_id)
    if winner:
        await call.app.write(
            moderation.decide, stored.id, call.user_id, None if winner == "draw" else int(winner)
        )
        await call.show(f"**{wording.title(stored)}** is decided.")
        return
    verdicts = {
        str(side.seats[0]): f"Win for {side.name or stored.names[side.seats[0]]}"
        for side in stored.game.sides
    }
    buttons = (
        Button(label, control_id("admin-decide", stored.id, key), RISKY)
        for key, label in (verdicts | {"draw": "Draw"}).items()
    )
    await call.show(
        Screen(
            f"How does {wording.escape(which.label(stored))} end? It cannot be undone.", button_rows(buttons)
        )
    )


@group.command(name="substitute", description="Hand a seat to someone else, or to the computer.")
@app_commands.describe(
    seat="Its number, in the order that the match's first post names the players.",
    to="Who takes it.",
    computer="Hand it to the computer instead. The match becomes unrated.",
)
@which.match_option
@answered
async def substitute(
    call: Call,
    seat: app_commands.Range[int, 1, 9],
    to: discord.Member | None = None,
    computer: bool = False,
    match: str | None = None,
) -> None:
    _require_moderator(call)
    await which.run(call, match, "admin-substitute", seat, successor_id(to, computer))


@match_route("admin-substitute")
async def _substitute(call: Call, stored: Stored, seat: str, to: str) -> None:
    _require_moderator(call, stored)
    await call.app.write(
        moderation.substitute, stored.id, call.user_id, int(seat) - 1, await successor(call, stored, to)
    )
    await call.show(f"Seat {seat} of **{wording.title(stored)}** has changed hands.")
