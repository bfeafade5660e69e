"""Opening the panel, and what each of its controls does."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.client import Longtable
from bot.errors import Elsewhere, Refusal
from bot.limits import HINTS
from bot.service.matches.info import MatchInfo
from bot.service.turns import panel
from bot.service.turns.panel import PanelData, Press
from cogs.panel import notes
from cogs.panel.layout import Extras, Panel
from cogs.panel.more import more
from cogs.panel.options import GROUP, SAVED
from cogs.panel.state import DECIDING, ROOT, PanelControl, PanelState, Tap
from cogs.ui import access, buttons, links, permissions, wording
from cogs.ui.interaction import Request
from cogs.ui.routing import handles, handles_match
from cogs.ui.screen import MAX_CONTENT, Button, Screen
from engine.core.contract import Words
from engine.core.game import Advice, Level

HINT_LEVEL = Level.NORMAL


async def setup(bot: Longtable) -> None:
    """The panel has no command of its own: importing it has registered its controls."""


async def fetch(request: Request, press: Press, call: Callable[[Press], Awaitable[PanelData]]) -> PanelData:
    """Make the press. From outside the match's server, that takes a check of membership first."""
    try:
        return await call(press)
    except Elsewhere as elsewhere:
        await access.require_member(request, elsewhere.guild_id, press.match_id)
        return await call(replace(press, guild_id=elsewhere.guild_id))


def press_on(request: Request, match_id: int, seat: int | None = None, path: str = "") -> Press:
    return Press(request.person, request.guild_id, match_id, seat, None, path)


async def open_panel(
    request: Request, match_id: int, seat: int | None = None, path: str = "", notice: str = ""
) -> None:
    press = press_on(request, match_id, seat, path)
    data = await fetch(request, press, lambda press: request.app.read(panel.look, press))
    await show_panel(request, data, notice=notice)


async def show_panel(
    request: Request, data: PanelData, state: PanelState = ROOT, hint: Advice | None = None, notice: str = ""
) -> None:
    state = state.at(data.words) if data.moved or data.warning else replace(state, words=data.words)
    extras = Extras(hint, permissions.trouble_text(request.bot, data.match), notice)

    drafts: set[Words] = set()

    def draw() -> Screen:
        made = Panel(data, state, extras)
        screen = more(made) if made.state.more else made.screen()
        drafts.update(made.make.drafts)
        return screen

    async def keep_drafts() -> None:
        if drafts:
            await request.app.write(panel.keep_drafts, data.match.id, drafts)

    await request.show_drawn(draw, keep_drafts)


@handles(links.Play)
async def _open(request: Request, control: links.Play) -> None:
    try:
        await open_panel(request, control.match)
    except access.Outsider as refusal:
        leave = Button("Leave the match", links.Resign(control.match))
        await request.tell(Screen(wording.escape(str(refusal)), [[leave]]))


@handles_match(links.OpenAside)
async def _open_aside(request: Request, control: links.OpenAside, match: MatchInfo) -> None:
    match.require_live()
    aside = match.game.aside
    await open_panel(
        request, match.id, match.held_seat(request.user_id, control.seat).number, aside.verb if aside else ""
    )


@handles_match(links.Undo)
async def _undo(request: Request, _: links.Undo, match: MatchInfo) -> None:
    press = replace(press_on(request, match.id), guild_id=match.home.guild_id)
    await show_panel(request, await request.app.write(panel.undo, press))


@handles(notes.OpenNotes)
async def _open_notes(request: Request, control: notes.OpenNotes) -> None:
    press = press_on(request, control.match, control.seat)
    data = await fetch(request, press, lambda press: request.app.read(panel.look, press))
    data.match.require_live()
    await request.ask(notes.form(data))


@handles(notes.SaveNotes)
async def _save_notes(request: Request, control: notes.SaveNotes) -> None:
    press, drafts = press_on(request, control.match, control.seat), notes.drafts(request.fields)
    try:
        data = await fetch(request, press, lambda press: request.app.write(panel.write_notes, press, drafts))
    except Refusal as refusal:
        # The form has closed, and what was typed in it would be lost.
        typed = wording.quote([wording.name(draft.text) for draft in drafts if draft.text], MAX_CONTENT)
        await request.tell(wording.stacked(wording.escape(str(refusal)), typed))
    else:
        await show_panel(request, data)


@handles(PanelControl)
async def _press(request: Request, control: PanelControl) -> None:
    app, tap, state = request.app, control.tap, PanelState.parse(control.flags)
    picked = request.values if tap is Tap.PICK else []
    if picked and picked[0].startswith(GROUP):
        tap, state = Tap.OPEN, replace(state, group=int(picked[0].removeprefix(GROUP)), page=0)

    def call(press: Press) -> Awaitable[PanelData]:
        if tap is Tap.PICK and picked[0].startswith(SAVED):
            return app.write(panel.pick, press, (), int(picked[0].removeprefix(SAVED)), False)
        if tap is Tap.PICK:
            return app.write(panel.pick, press, picked, None, state.refining)
        if tap in (Tap.DO, Tap.HINTED, Tap.UNDO):
            return app.write(panel.undo if tap is Tap.UNDO else panel.act, press)
        return app.read(panel.look, press)

    decision = control.decision if tap in DECIDING else None
    press = Press(request.person, request.guild_id, control.match, control.seat, decision, control.path)
    data, hint = await fetch(request, press, call), None
    if tap is Tap.LESSONS:
        await request.show(_lessons_screen(data))
        return
    if tap is Tap.ASK and not data.warning:
        data = replace(data, asking=True)
    if tap is Tap.HINT and not data.warning:
        try:
            hint = await _hint(request, data.match, data.seat)
        except Refusal as refusal:
            data = replace(data, warning=str(refusal))
    await show_panel(request, data, state, hint)


async def _hint(request: Request, match: MatchInfo, seat: int) -> Advice:
    if not match.allows_hints:
        raise Refusal("There are no hints in a rated match, or in a league.")
    if match.paused or not match.seats[seat].awaited:
        raise Refusal("There is nothing for you to decide just now.")
    request.app.spend(HINTS, request.user_id)
    try:
        return await request.app.computer.think(match, seat, HINT_LEVEL)
    except TimeoutError:
        raise Refusal("I could not think of a hint in time.") from None


def _lessons_screen(data: PanelData) -> Screen:
    told = (
        f"**{wording.escape(title)}**\n{wording.told(text, data.match)}"
        for title, text in data.lesson_texts.items()
    )
    return Screen(
        "### Lessons so far", [[buttons.play(data.match.id, "‹ Back")]], long_text="\n\n".join(told)
    )
