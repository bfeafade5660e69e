"""A match's past: its log and its record."""

from bot.limits import EXPORTS
from bot.service.matches.info import MatchInfo
from bot.service.past import history
from cogs.ui import buttons, wording
from cogs.ui.controls import MatchControl
from cogs.ui.interaction import Request
from cogs.ui.links import Log
from cogs.ui.routing import handles_match
from cogs.ui.screen import Screen, pager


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


@handles_match(Export)
async def _export(request: Request, _: Export, match: MatchInfo) -> None:
    request.app.spend(EXPORTS, request.user_id)
    whole = await request.app.read(history.whole, match.id)
    record = await request.app.in_background(whole.record)
    pack = f", with the pack {wording.name(wording.pack_label(match.pack))} inside it" if match.pack else ""
    remark = (
        "`longtable verify` checks every roll in it."
        if match.is_over
        else "Until the match is over it holds only what is public."
    )
    await request.show(
        Screen(
            f"The record of **{wording.title(match)}**{pack}. {remark}",
            files={f"longtable-{match.id}.json": record},
        )
    )
