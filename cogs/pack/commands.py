"""The subcommands of /pack."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.client import Longtable
from bot.limits import EXPORTS
from bot.service.packs import details, finding, uploads
from cogs.pack import screens, trying, uploading
from cogs.pack.controls import Export, ListPacks, Page, Remove, Samples, Show
from cogs.ui import access, pack_option, wording
from cogs.ui.interaction import Request, answered, suggesting
from cogs.ui.routing import dispatch, handles
from cogs.ui.screen import Screen
from engine.core.words import counted

Number = Range[int, 1, 1_000_000]
_NAME, _NUMBER = "The pack's name.", "Its newest, unless you say."
_PAGES = {
    Page.CHANGES: screens.changes_screen,
    Page.RESULTS: screens.results_screen,
}


@suggesting
async def _suggest(request: Request, typed: str) -> list[tuple[str, str]]:
    return await pack_option.suggestions(request, typed, playable=False)


@app_commands.guild_only()
class Pack(commands.GroupCog, name="pack", description="This server's own cards, characters and maps."):
    @app_commands.command(description="Organisers: add a pack, or a new version of one.")
    @app_commands.describe(file="The pack's file. Leave it out to write one here, from a sample.")
    @answered
    async def upload(self, request: Request, file: discord.Attachment | None = None) -> None:
        if file:
            await uploading.upload_file(request, file)
            return
        await uploading.require_designer(request)
        await request.tell(screens.start_screen("**A new pack**", is_organiser=True))

    @app_commands.command(name="list", description="This server's packs.")
    @answered
    async def list_packs(self, request: Request) -> None:
        await dispatch(request, ListPacks())

    @app_commands.command(
        description="What a pack changes, how balanced it is, and how its matches have gone."
    )
    @app_commands.describe(pack=_NAME, version=_NUMBER)
    @app_commands.autocomplete(pack=_suggest)
    @answered
    async def show(self, request: Request, pack: str, version: Number | None = None) -> None:
        await dispatch(
            request, Show((await request.app.read(finding.named, request.guild_id, pack, version)).id)
        )

    @app_commands.command(description="A pack's file, as it was uploaded.")
    @app_commands.describe(pack=_NAME, version=_NUMBER)
    @app_commands.autocomplete(pack=_suggest)
    @answered
    async def export(self, request: Request, pack: str, version: Number | None = None) -> None:
        found = await request.app.read(finding.named, request.guild_id, pack, version)
        await dispatch(request, Export(found.id))

    @app_commands.command(description="Organisers: remove a pack. Matches that use it go on.")
    @app_commands.describe(pack=_NAME, version="Only this version. All of them, unless you say.")
    @app_commands.autocomplete(pack=_suggest)
    @answered
    async def remove(self, request: Request, pack: str, version: Number | None = None) -> None:
        await access.require_organiser(request)
        found = await request.app.read(finding.named, request.guild_id, pack, version)
        kept = await request.app.read(finding.versions, request.guild_id, pack)
        await request.tell(screens.removal_screen(found, kept, whole=version is None))


@handles(ListPacks)
async def _list(request: Request, _: ListPacks) -> None:
    packs = await request.app.read(finding.listed, request.guild_id, playable=False)
    await request.show(screens.list_screen(packs, await access.is_organiser(request)))


@handles(Samples)
async def _samples(request: Request, _: Samples) -> None:
    await request.tell(screens.samples_screen())


@handles(Show)
async def _show(request: Request, control: Show) -> None:
    found = await request.app.read(details.look_up, request.guild_id, control.version)
    if control.page is Page.OVERVIEW:
        await trying.show_overview(request, found)
    elif control.page is Page.REPORT:
        await request.show_drawn(lambda: screens.report_screen(found, control.part))
    else:
        await request.show_drawn(lambda: _PAGES[control.page](found))


@handles(Export)
async def _export(request: Request, control: Export) -> None:
    found = await request.app.read(details.look_up, request.guild_id, control.version)
    request.app.spend(EXPORTS, request.user_id)
    files = {screens.file_name(found.listed): found.file}
    await request.tell(Screen(f"{screens.title(found.listed)}, as it was uploaded.", files=files))


@handles(Remove)
async def _remove(request: Request, control: Remove) -> None:
    await access.require_organiser(request)
    gone = await request.app.write(uploads.remove, request.guild_id, control.version, control.which)
    if len(gone) == 1:
        await request.show(f"Removed {screens.title(gone[0])}.")
    else:
        name = f" of **{wording.name(gone[-1].name)}**" if gone else ""
        await request.show(f"Removed {counted(len(gone), 'version')}{name}.")


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Pack())
