"""A match's past: its log, its replay and its record."""

import images
from bot.films import MAX_FRAMES, film
from bot.limits import ANIMATIONS, EXPORTS
from bot.service import history
from bot.service.stored import Stored
from cogs import wording
from cogs.call import Call
from cogs.looking import viewpoint
from cogs.routes import control_id, link_menu, match_route, pager
from cogs.screen import Button, Choice, Row, Screen
from images import Picture
from images.registry import painter

_SPECTATOR = "-"


@match_route("log")
async def _show_log(call: Call, stored: Stored, page_text: str = "", _tag: str = "") -> None:
    turns = await call.app.read(history.log, stored.id, viewpoint(call, stored))

    def paged() -> list[str]:
        names = wording.names(stored)
        lines = (
            line for heading, events in turns for line in (f"**{heading}**", *map(wording.escape, events))
        )
        return wording.pages(wording.seated(line, names) for line in lines)

    pages = await call.app.for_a_press(paged)
    page = min(int(page_text or len(pages)), len(pages) - 1)
    text = f"{pages[page]}\n-# {wording.title(stored)} · page {page + 1} of {len(pages)}"
    await (call.show if page_text else call.tell)(Screen(text, [pager(page, len(pages), "log", stored.id)]))


@match_route("replay")
async def _show_replay(
    call: Call, stored: Stored, viewer: str = "", frame: str = "0", _tag: str = ""
) -> None:
    moment = await call.app.read(history.moment, stored.id, int(frame))
    over, count = bool(moment.stored.match.outcome), moment.stored.row.frames
    seat = int(viewer) if over and viewer.isdigit() else None
    view, names, has_hands = (
        moment.match.view(seat),
        wording.picture_names(stored),
        painter(stored.row.game).hand,
    )
    pictures = [await call.app.for_a_press(images.board, view, names)]
    if seat is not None and has_hands:
        pictures.append(await call.app.for_a_press(images.hand, view, names))
    animate = Button("Animate", control_id("animate", stored.id))
    rows: list[Row] = [
        [*pager(moment.number, count, "replay", stored.id, _SPECTATOR if seat is None else seat), animate]
    ]
    if over and has_hands:
        viewers = {_SPECTATOR: "No hands"} | {
            str(n): f"{name} (seat {n + 1})" for n, name in enumerate(stored.names)
        }
        choices = [
            Choice(label, control_id("replay", stored.id, key, moment.number))
            for key, label in viewers.items()
        ]
        rows.append(link_menu("Show a hand", choices))
    lines = [wording.told(line, stored) for line in moment.lines]
    text = wording.stacked(
        f"**{wording.title(stored)}** · replay, {moment.number + 1} of {count}", wording.quote(lines, 1800)
    )
    await (call.show if viewer else call.tell)(Screen(text, rows, pictures))


@match_route("animate")
async def _animate(call: Call, stored: Stored) -> None:
    call.app.spend(ANIMATIONS, call.user_id)
    snapshots = await call.app.read(history.snapshots, stored.id, MAX_FRAMES)
    data = await call.app.workshop.run(film, stored.edition, snapshots, wording.picture_names(stored))
    picture = Picture(data, f"An animation of {wording.title(stored)}, turn by turn.")
    await call.tell(Screen(f"**{wording.title(stored)}** from the start", pictures=[picture]))


@match_route("export")
async def _export(call: Call, stored: Stored) -> None:
    over = stored.match.outcome
    call.app.spend(EXPORTS, call.user_id)
    record = await call.app.read(history.export, stored.id)
    remark = (
        "`longtable verify` checks every roll in it."
        if over
        else "Until the match is over it holds only what is public."
    )
    await call.show(
        Screen(
            f"The record of **{wording.title(stored)}**. {remark}",
            files={f"longtable-{stored.id}.json": record},
        )
    )
