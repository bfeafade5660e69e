"""Having the computer try a version, with its progress on the screen.

That a trial is under way is only remembered, never stored, so a restart leaves a version merely untried.
"""

from weakref import WeakKeyDictionary

from bot.application import Application
from bot.errors import Refusal
from bot.limits import PACK_TRIALS
from bot.service.packs import details, uploads
from bot.service.packs.details import Details
from bot.workers.trials import Progress
from cogs.pack import screens
from cogs.pack.controls import Try
from cogs.pack.screens import News
from cogs.ui import access
from cogs.ui.interaction import Request
from cogs.ui.routing import handles
from cogs.ui.screen import Screen

_under_way: WeakKeyDictionary[Application, set[int]] = WeakKeyDictionary()


def is_under_way(app: Application, version_id: int) -> bool:
    return version_id in _under_way.get(app, ())


async def show_overview(request: Request, found: Details, news: News = News.NONE) -> None:
    app = request.app
    untried = "The computer is trying it now." if is_under_way(app, found.listed.id) else ""
    is_organiser, drawn = await access.is_organiser(request), await app.in_background(screens.picture, found)
    await request.show_drawn(
        lambda: screens.overview(found, drawn, news, is_organiser=is_organiser, untried=untried)
    )


async def show_trial(request: Request, found: Details, news: News = News.NONE) -> None:
    """Try it, unless that has been done or is being done."""
    under_way, version_id = _under_way.setdefault(request.app, set()), found.listed.id
    if version_id in under_way or not found.needs_trial:
        await show_overview(request, found, news)
        return
    if found.report:
        await access.require_organiser(request)
        request.app.spend(PACK_TRIALS, request.guild_id)
    under_way.add(version_id)
    try:
        await _try(request, found, news)
    finally:
        under_way.discard(version_id)


@handles(Try)
async def _try_again(request: Request, control: Try) -> None:
    await show_trial(request, await request.app.read(details.look_up, request.guild_id, control.version))


async def _try(request: Request, found: Details, news: News) -> None:
    app, untried = request.app, ""
    is_organiser, drawn = await access.is_organiser(request), await app.in_background(screens.picture, found)
    await request.show_drawn(lambda: screens.trying_screen(found, drawn, news, Progress(0)))

    async def show_progress(progress: Progress) -> None:
        await request.revise(screens.trying_screen(found, drawn, news, progress))

    try:
        report = await app.trials.run(found.pack, request.guild_id, show_progress)
    except Refusal as refusal:
        untried = f"Not tried yet. {refusal}"
    else:
        await app.write(uploads.keep_report, found.listed.id, report)
        try:
            found = await app.read(details.look_up, request.guild_id, found.listed.id)
        except Refusal:
            await request.revise(Screen(f"{screens.title(found.listed)} was removed during its trial."))
            return
    await request.revise(screens.overview(found, drawn, news, is_organiser=is_organiser, untried=untried))
