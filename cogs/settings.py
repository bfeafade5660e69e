"""/settings and /away, and a person's own data."""

import json
from datetime import datetime
from enum import StrEnum

import discord
from discord import app_commands
from discord.ext import commands

from bot import zones
from bot.client import Longtable
from bot.limits import ANNOUNCEMENTS, EXPORTS
from bot.service import questions
from bot.service.accounts import absences, privacy
from bot.service.accounts.absences import AWAY_DAYS
from bot.service.accounts.configuring import Wishes, configure
from bot.values import Reminders
from cogs.ui import wording
from cogs.ui.asking import answering, new_question
from cogs.ui.controls import Control
from cogs.ui.interaction import Request, answered, suggesting
from cogs.ui.routing import handles
from cogs.ui.screen import MAIN, PLAIN, RISKY, Button, Screen, Text

_BLOCKS_SHOWN = 30
_QUIET_RULE = "A live match takes up a change from your next turn, at most once a week."
_REMINDERS = {
    Reminders.EARLY: "when a quarter of your time is left",
    Reminders.LATE: "when a twelfth of your time is left",
    Reminders.OFF: "never",
}


class GoAway(Control, frozen=True, tag="away"):
    days: int | None = None


class Setting(StrEnum):
    DM = "dm"
    TEXT = "text"


class State(StrEnum):
    ON = "on"
    OFF = "off"


class Switch(Control, frozen=True, tag="switch"):
    setting: Setting
    state: State


class ShowSettings(Control, frozen=True, tag="settings"):
    reminders: Reminders | None = None


class ExportData(Control, frozen=True, tag="my-data"):
    pass


class Erase(Control, frozen=True, tag="erase"):
    question: int = 0


@handles(GoAway)
async def _away(request: Request, control: GoAway) -> None:
    if control.days is not None:
        request.app.spend(ANNOUNCEMENTS, request.user_id)
        await request.app.write(absences.go_away, request.user_id, control.days)
    until, left = await request.app.read(absences.absence, request.user_id)
    if until:
        state = (
            f"You are away until {wording.when(until, 'f')}. Your clocks are stopped, but you may still play."
        )
        row = [Button("I am back", GoAway(0))]
    else:
        state = "You are not away."
        row = [Button(f"Away {count} days", GoAway(count)) for count in (2, 7, 14) if count <= left]
    await request.show(
        Screen(f"{state}\nYou have {round(left, 1):g} of your {AWAY_DAYS} days a year left.", [row])
    )


@handles(Switch)
async def _switch(request: Request, control: Switch) -> None:
    on = control.state is State.ON
    await _change(request, Wishes(dm=on) if control.setting is Setting.DM else Wishes(text_boards=on))


@handles(ShowSettings)
async def _show_settings(request: Request, control: ShowSettings) -> None:
    await _change(request, Wishes(reminders=control.reminders))


async def _change(request: Request, wishes: Wishes) -> None:
    mine, blocked = await request.app.write(configure, request.user_id, wishes)
    quiet = "off"
    if mine.quiet:
        times = (f"{minutes // 60:02}:{minutes % 60:02}" for minutes in (mine.quiet.start, mine.quiet.end))
        quiet = f"{' to '.join(times)}. {_QUIET_RULE}"
    names = " ".join(f"<@{user_id}>" for user_id in blocked[:_BLOCKS_SHOWN]) + (
        " …" if len(blocked) > _BLOCKS_SHOWN else ""
    )
    local = datetime.fromtimestamp(request.app.now(), zones.zone(mine.zone))
    text = wording.stacked(
        "**Your settings**, in every server",
        f"Time zone: {wording.escape(zones.label(mine.zone))}, where it is now {local:%H:%M}",
        f"Quiet hours: {quiet}",
        f"Blocked: {names}" if blocked else "",
        "-# Change these with the options of /settings.",
    )
    switches = [
        Button(f"{'☑' if on else '☐'} {label}", Switch(setting, State.OFF if on else State.ON))
        for setting, label, on in (
            (Setting.DM, "Pings by DM too", mine.dm),
            (Setting.TEXT, "Text boards", mine.text_boards),
        )
    ]
    reminders = [
        Button(each.title(), ShowSettings(each), MAIN if each is mine.reminders else PLAIN)
        for each in Reminders
    ]
    data = [Button("Export my data", ExportData()), Button("Erase my data", Erase(), RISKY)]
    about_reminders = Text(f"Reminders are **{mine.reminders}**: {_REMINDERS[mine.reminders]}.")
    await request.show(Screen(text, [switches, about_reminders, reminders, data]))


@handles(ExportData)
async def _export(request: Request, _: ExportData) -> None:
    request.app.spend(EXPORTS, request.user_id)
    data = json.dumps(await request.app.read(privacy.export, request.user_id), indent=1, ensure_ascii=False)
    await request.tell(Screen("All that I store about you.", files={"longtable-data.json": data.encode()}))


@handles(Erase)
async def _erase(request: Request, control: Erase) -> None:
    user_id = request.user_id
    if control.question:
        async with answering(request):
            await request.app.write(
                questions.confirmed(control.question, user_id, None, privacy.erase), user_id
            )
            await request.show("Your data is erased. Messages that are already in Discord stay there.")
        return
    text = (
        "This erases your settings, decks, notes and ratings, and your name from every match and league, in "
        "every server. You leave your leagues and live matches: one that counts, with nobody else on your "
        "side, is resigned, and in others the computer takes your seat. It cannot be undone."
    )
    confirm = Button("Erase everything", Erase(await new_question(request, None)), RISKY)
    await request.show(Screen(text, [[confirm, Button("Keep it", ShowSettings())]]))


@suggesting
async def _suggest_zone(request: Request, typed: str) -> list[tuple[str, str]]:
    return zones.suggestions(typed)


class Settings(commands.Cog):
    @app_commands.command(description="Stop your clocks in every match while you are away.")
    @app_commands.describe(days="For how many days from now. 0 if you are back.")
    @answered
    async def away(self, request: Request, days: app_commands.Range[int, 0, AWAY_DAYS] | None = None) -> None:
        await _away(request, GoAway(days))

    @app_commands.command(description="Your time zone, quiet hours, reminders, DMs, text boards and data.")
    @app_commands.describe(
        timezone="Such as Europe/Paris, PST or UTC+2. Quiet hours follow it.",
        quiet="When pings and your clock wait, such as 22:00-07:00; or “off”.",
        dm="Also send your pings by DM.",
        text_boards="Show your panel, /board and /hand in words rather than pictures.",
        block="Someone who may no longer challenge you, send you offers or be seated with you.",
        unblock="Someone who may again.",
        reminders="When to remind you of a turn.",
    )
    @app_commands.autocomplete(timezone=_suggest_zone)
    @app_commands.choices(
        reminders=[
            app_commands.Choice(name=f"{key}: {text}", value=key.value) for key, text in _REMINDERS.items()
        ]
    )
    @answered
    async def settings(
        self,
        request: Request,
        timezone: str | None = None,
        quiet: str | None = None,
        dm: bool | None = None,
        text_boards: bool | None = None,
        block: discord.User | None = None,
        unblock: discord.User | None = None,
        reminders: str | None = None,
    ) -> None:
        blocked, unblocked = (user.id if user else None for user in (block, unblock))
        when = Reminders(reminders) if reminders else None
        await _change(request, Wishes(timezone, quiet, dm, text_boards, when, blocked, unblocked))


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Settings())
