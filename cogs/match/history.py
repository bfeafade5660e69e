"""A match's past: its log, its replay and its record."""

import images
from bot.errors import Refusal
from bot.limits import ANIMATIONS, EXPORTS
from bot.service.matches.info import MatchInfo
from bot.service.past import history
from bot.service.past.history import Moment
from bot.workers.animation import MAX_FRAMES, animate_match
from cogs.match.tries import try_button
from cogs.ui import buttons, wording
from cogs.ui.controls import MatchControl
from cogs.ui.interaction import Request
from cogs.ui.links import Log, Replay
from cogs.ui.routing import handles_match
from cogs.ui.screen import Button, Row, Screen, button_rows, link, link_menus, pager
from images import Picture
from images.registry import painter


class Animate(MatchControl, frozen=True, tag="animate"):
    pass


class Export(MatchControl, frozen=True, tag="export"):
    pass


@handles_match(Log)
async def _show_log(request: Request, control: Log, match: MatchInfo) -> None:
    whole = await request.app.read(history.log, match.id)

    def paged() -> list[str]:
        lines = whole.by_turn(match.viewpoint(request.user_id), match.position.view(None).roles)
        return wording.pages(
            wording.log_line(line) if line.event else f"**{wording.log_line(line)}**" for line in lines
        )

    pages = await request.app.for_a_press(paged)
    page = min(len(pages) if control.page is None else control.page, len(pages) - 1)
    text = f"{pages[page]}\n-# {wording.title(match)} · page {page + 1} of {len(pages)}"
    steps = pager(page, len(pages), lambda to: Log(match.id, to))
    screen = Screen(text, [steps, [buttons.inspect(match.id), buttons.replay(match.id)]])
    await (request.tell if control.page is None else request.show)(screen)


@handles_match(Replay)
async def _show_replay(request: Request, control: Replay, match: MatchInfo) -> None:
    moment = await request.app.read(history.moment, match.id, control.frame or 0)
    seat = control.seat if moment.match.is_over and control.seat in match.game.seats else None
    screen = await request.app.for_a_press(_replay_screen, moment, seat)
    await (request.tell if control.frame is None else request.show)(screen)


def _replay_screen(moment: Moment, seat: int | None) -> Screen:
    match, number = moment.match, moment.number
    view, names, has_hands = (
        moment.position.view(seat),
        wording.picture_names(moment.holders),
        painter(match.game.id).hand,
    )
    pictures = [
        images.board(view, names),
        *([images.hand(view, names)] if seat is not None and has_hands else []),
    ]
    steps = pager(number, match.frames, lambda to: Replay(match.id, seat, to))
    rows: list[Row] = [[*steps, Button("Animate", Animate(match.id))]]
    rows += button_rows(try_button(moment, seat))
    if match.is_over and has_hands:
        hands = [
            link(f"{name} (seat {n + 1})", Replay(match.id, n, number)) for n, name in enumerate(match.names)
        ]
        rows += link_menus("Show a hand", [link("No hands", Replay(match.id, None, number)), *hands])
    lines = list(map(wording.log_line, moment.passage.lines(None)))
    text = wording.stacked(
        f"**{wording.title(match)}** · replay, {number + 1} of {match.frames}", wording.quote(lines, 3000)
    )
    return Screen(text, rows, pictures)


@handles_match(Animate)
async def _animate(request: Request, _: Animate, match: MatchInfo) -> None:
    request.app.spend(ANIMATIONS, request.user_id)
    views = await request.app.read(history.spectators_views, match.id, MAX_FRAMES)
    frames = [(snapshot, recent, wording.picture_names(holders)) for snapshot, recent, holders in views]
    try:
        data = await request.app.processes.run(animate_match, match.position.edition, frames)
    except TimeoutError:
        raise Refusal(
            "The animation took too long to make. The replay can still be stepped through."
        ) from None
    picture = Picture(data, f"An animation of {wording.title(match)}, turn by turn.")
    await request.tell(Screen(f"**{wording.title(match)}** from the start", pictures=[picture]))


@handles_match(Export)
async def _export(request: Request, _: Export, match: MatchInfo) -> None:
    request.app.spend(EXPORTS, request.user_id)
    record = await request.app.read(history.export, match.id)
    remark = (
        "`longtable verify` checks every roll in it."
        if match.is_over
        else "Until the match is over it holds only what is public."
    )
    await request.show(
        Screen(
            f"The record of **{wording.title(match)}**. {remark}",
            files={f"longtable-{match.id}.json": record},
        )
    )
