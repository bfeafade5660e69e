"""/away and /settings, and a person's own data."""

import json

import discord
from discord import app_commands

from bot.limits import ANNOUNCEMENTS, EXPORTS
from bot.service import courtesy, people, privacy
from cogs import wording
from cogs.call import Call, answered, suggesting
from cogs.routes import control_id, route
from cogs.screen import RISKY, Button, Screen

_BLOCKS_SHOWN = 30


@app_commands.command(name="away", description="Stop your clocks in every match while you are away.")
@app_commands.describe(days="For how many days from now. 0 if you are back.")
@answered
async def away(call: Call, days: app_commands.Range[int, 0, people.AWAY_DAYS] | None = None) -> None:
    await _away(call, "" if days is None else str(days))


@route("away")
async def _away(call: Call, days: str) -> None:
    if days:
        call.app.spend(ANNOUNCEMENTS, call.user_id)
        await call.app.write(people.go_away, call.user_id, int(days))
    until, left = await call.app.read(people.absence, call.user_id)
    if until:
        state = (
            f"You are away until {wording.when(until, 'f')}. Your clocks are stopped, but you may still play."
        )
        buttons = [Button("I am back", control_id("away", 0))]
    else:
        state = "You are not away."
        buttons = [
            Button(f"Away {count} days", control_id("away", count)) for count in (2, 7, 14) if count <= left
        ]
    await call.show(
        Screen(f"{state}\n{round(left, 1):g} of your {people.AWAY_DAYS} days a year are left.", [buttons])
    )


@suggesting
async def _suggest_zone(call: Call, typed: str) -> list[tuple[str, str]]:
    wanted = "_".join(typed.lower().split())
    found = [zone for zone in people.zones() if wanted in zone.lower()]
    return [(zone, zone) for zone in sorted(found, key=lambda zone: f"/{wanted}" not in f"/{zone.lower()}")]


@app_commands.command(name="settings", description="Your time zone, quiet hours, DMs, text boards and data.")
@app_commands.describe(
    timezone="Such as Europe/Paris. Quiet hours follow it.",
    quiet="When pings and your clock wait, such as 22:00-07:00; or “off”.",
    dm="Also send your pings by DM.",
    text_boards="Show your panel, /board and /hand in words rather than pictures.",
    block="Someone who may no longer challenge you or send you offers.",
    unblock="Someone who may again.",
)
@app_commands.autocomplete(timezone=_suggest_zone)
@answered
async def settings(
    call: Call,
    timezone: str | None = None,
    quiet: str | None = None,
    dm: bool | None = None,
    text_boards: bool | None = None,
    block: discord.User | None = None,
    unblock: discord.User | None = None,
) -> None:
    await call.app.write(people.configure, call.user_id, timezone, quiet, dm, text_boards)
    if block:
        await call.app.write(courtesy.block, call.user_id, block.id)
    if unblock:
        await call.app.write(courtesy.unblock, call.user_id, unblock.id)
    await _show_settings(call)


@route("switch")
async def _switch(call: Call, name: str, state: str) -> None:
    on = state == "on"
    await call.app.write(
        people.configure, call.user_id, None, None, *((on, None) if name == "dm" else (None, on))
    )
    await _show_settings(call)


@route("settings")
async def _show_settings(call: Call) -> None:
    mine = await call.app.read(people.preferences, call.user_id)
    blocked = await call.app.read(courtesy.blocked_by, call.user_id)
    quiet = "off"
    if mine.quiet_from is not None and mine.quiet_to is not None:
        times = (f"{minutes // 60:02}:{minutes % 60:02}" for minutes in (mine.quiet_from, mine.quiet_to))
        quiet = f"{' to '.join(times)}. A change applies from your next turn."
    names = " ".join(f"<@{user_id}>" for user_id in blocked[:_BLOCKS_SHOWN]) + " …" * (
        len(blocked) > _BLOCKS_SHOWN
    )
    text = wording.stacked(
        "**Your settings**, in every server",
        f"Time zone: {wording.escape(mine.zone)}",
        f"Quiet hours: {quiet}",
        f"Blocked: {names}" if blocked else "",
        "-# Change these with the options of /settings.",
    )
    switches = [
        Button(f"{'☑' if on else '☐'} {label}", control_id("switch", name, "off" if on else "on"))
        for name, label, on in (("dm", "Pings by DM too", mine.dm), ("text", "Text boards", mine.text_boards))
    ]
    data = [
        Button("Export my data", control_id("my-data")),
        Button("Erase my data", control_id("erase"), RISKY),
    ]
    await call.show(Screen(text, [switches, data]))


@route("my-data")
async def _export(call: Call) -> None:
    call.app.spend(EXPORTS, call.user_id)
    data = json.dumps(await call.app.read(privacy.export, call.user_id), indent=1, ensure_ascii=False)
    await call.tell(Screen("All that I store about you.", files={"longtable-data.json": data.encode()}))


@route("erase")
async def _erase(call: Call, confirmed: str = "") -> None:
    if confirmed:
        await call.app.write(privacy.erase, call.user_id)
        await call.show("Your data is erased. Messages that are already in Discord stay there.")
        return
    text = (
        "This erases your settings, decks and ratings, and your name from every match, in every server. "
        "The computer takes your seat in live matches. It cannot be undone."
    )
    buttons = [
        Button("Erase everything", control_id("erase", "yes"), RISKY),
        Button("Keep it", control_id("settings")),
    ]
    await call.show(Screen(text, [buttons]))
