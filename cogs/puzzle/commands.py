"""/puzzle, what each of its controls does, and the day's post."""

from collections.abc import Callable
from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.service.dispatch.parcels import Parcel
from bot.service.posts.letters import DailyPuzzle
from bot.service.puzzles import attempts, days
from bot.service.puzzles.attempts import Press, PuzzleData
from cogs.panel.options import GROUP
from cogs.panel.state import ROOT, PanelState, Tap
from cogs.posts.composing import composes
from cogs.puzzle.controls import Another, GiveUp, Inspect, Open, PuzzleControl, PuzzleStep, Restart
from cogs.puzzle.panel import PuzzlePanel, seat_names, stars
from cogs.ui import choices, wording
from cogs.ui.interaction import Request, answered
from cogs.ui.routing import handles
from cogs.ui.screen import MAIN, Button, Screen
from engine.core.contract import Words
from images.registry import painter, scene


def _press(request: Request, control: PuzzleControl) -> Press:
    return Press(request.user_id, control.game, control.day)


async def _show(
    request: Request,
    data: PuzzleData,
    state: PanelState = ROOT,
    side: Callable[[PuzzlePanel], Screen] = PuzzlePanel.screen,
) -> None:
    drafts: set[Words] = set()

    def draw() -> Screen:
        panel = PuzzlePanel(data, state, request.person)
        screen = side(panel)
        drafts.update(panel.make.drafts)
        return screen

    async def keep_drafts() -> None:
        if drafts:
            press = Press(request.user_id, data.attempt.puzzle.edition.game.id, data.day)
            await request.app.write(attempts.keep_drafts, press, drafts)

    await request.show_drawn(draw, keep_drafts)


@handles(Open)
async def _open(request: Request, control: Open) -> None:
    await _show(request, await request.app.read(attempts.look, _press(request, control)))


@handles(PuzzleStep)
async def _step(request: Request, control: PuzzleStep) -> None:
    app, tap, state = request.app, control.tap, PanelState.parse(control.flags)
    press = replace(_press(request, control), decision=control.decision, path=control.path)
    picked = request.values if tap is Tap.PICK else []
    if picked and picked[0].startswith(GROUP):
        tap, state = Tap.OPEN, replace(state, group=int(picked[0].removeprefix(GROUP)), page=0)
    if tap in (Tap.DO, Tap.PICK):
        data = await app.write(attempts.play, press, picked, state.refining)
    else:
        data = await (app.write(attempts.undo, press) if tap is Tap.UNDO else app.read(attempts.look, press))
    stayed = tap not in (Tap.DO, Tap.PICK) and data.decision == control.decision
    await _show(request, data, replace(state, words=data.words) if stayed else state.at(data.words))


@handles(Restart)
async def _restart(request: Request, control: Restart) -> None:
    await _show(request, await request.app.write(attempts.restart, _press(request, control)))


@handles(GiveUp)
async def _give_up(request: Request, control: GiveUp) -> None:
    app, press = request.app, _press(request, control)
    data = await (app.write(attempts.give_up, press) if control.confirmed else app.read(attempts.look, press))
    await _show(request, data, side=PuzzlePanel.screen if data.is_finished else PuzzlePanel.confirmation)


@handles(Inspect)
async def _inspect(request: Request, control: Inspect) -> None:
    data = await request.app.read(attempts.look, _press(request, control))
    await _show(request, data, side=lambda panel: panel.inspection(control.subject))


@handles(Another)
async def _another(request: Request, control: Another) -> None:
    await _show(
        request, await request.app.read(attempts.another, request.user_id, control.game, control.grade)
    )


@composes(DailyPuzzle)
def daily_post(_: Parcel, letter: DailyPuzzle) -> Screen:
    puzzle, art = days.puzzle_on(letter.game, letter.day), painter(letter.game)
    shown = replace(
        scene(puzzle.attempt().position.view(puzzle.seat), seat_names(puzzle, "You")), zoomed=art.zooms
    )
    picture = (art.panel or art.board)(shown)
    title = f"🧩 **The day's {puzzle.edition.game.name} puzzle** {stars(puzzle.grade)}"
    return Screen(
        wording.stacked(title, wording.escape(puzzle.goal)),
        [[Button("Solve it", Open(letter.game, letter.day), MAIN)]],
        [picture] if picture else [],
    )


class Puzzle(commands.Cog):
    @app_commands.command(
        name="puzzle", description="Solve the day's puzzle, privately, and keep up a streak."
    )
    @app_commands.describe(game="The game whose puzzles you last played, unless you say.")
    @app_commands.choices(game=choices.PUZZLE_GAMES)
    @answered
    async def puzzle(self, request: Request, game: str | None = None) -> None:
        await _show(request, await request.app.read(attempts.todays, request.user_id, game))


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Puzzle())
