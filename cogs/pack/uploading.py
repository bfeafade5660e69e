"""Checking and saving a pack, from a file or from a form."""

import discord
from discord import ui

from bot.errors import Refusal
from bot.limits import PACK_CHECKS, PACK_UPLOADS
from bot.service.packs import details, drafts, uploads
from bot.service.transaction import Transaction
from cogs.pack import screens, trying
from cogs.pack.controls import ChooseFile, Edit, FileForm, Mend, PackForm, Write
from cogs.ui import access
from cogs.ui.interaction import Request
from cogs.ui.routing import handles
from engine.core.packs.problems import BadPack
from engine.core.packs.reading import MAX_PACK_BYTES, TOO_LARGE, Pack
from engine.core.words import counted
from engine.registry import all_games, read_pack


async def upload_file(request: Request, file: discord.Attachment) -> None:
    await require_designer(request)
    if file.size > MAX_PACK_BYTES:
        raise Refusal(TOO_LARGE)
    request.app.spend(PACK_CHECKS, request.user_id)
    await _check_and_save(request, await file.read())


async def require_designer(request: Request) -> None:
    # A server without the bot could play no pack, and would never be seen to remove it.
    request.require_invited()
    await access.require_organiser(request)


@handles(ChooseFile)
async def _choose_file(request: Request, _: ChooseFile) -> None:
    await require_designer(request)
    form = ui.Modal(title="Upload a pack", custom_id=FileForm().id)
    await request.ask(form.add_item(ui.Label(text="Its file", component=ui.FileUpload(custom_id="file"))))


@handles(FileForm)
async def _read_file_form(request: Request, _: FileForm) -> None:
    await upload_file(request, request.upload(request.fields["file"][0]))


@handles(Write)
async def _write(request: Request, control: Write) -> None:
    samples = (game.packs.sample() for game in all_games() if game.packs and game.id == control.game)
    await _ask(request, next(samples, ""))


@handles(Edit)
async def _edit(request: Request, control: Edit) -> None:
    found = await request.app.read(details.look_up, request.guild_id, control.version)
    if (text := screens.editable(found.file)) is None:
        raise Refusal("That pack is too long to edit here. /pack export gives its file.")
    await _ask(request, text)


@handles(Mend)
async def _mend(request: Request, control: Mend) -> None:
    text = await request.app.read(drafts.read, request.user_id, control.draft)
    try:
        await request.app.for_a_press(read_pack, text.encode())
    except BadPack as bad:
        await _ask(request, text, screens.problems_in_form(text, bad.problems))
    else:
        await _ask(request, text)


@handles(PackForm)
async def _read_form(request: Request, _: PackForm) -> None:
    await require_designer(request)
    file = f"{request.fields.get('text', [''])[0]}\n".encode(errors="replace")
    try:
        request.app.spend(PACK_CHECKS, request.user_id)
    except Refusal as refusal:
        await _refuse(request, file, "**Not saved.**", [str(refusal)])
        return
    await _check_and_save(request, file)


async def _ask(request: Request, text: str, note: str = "") -> None:
    await require_designer(request)
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="text", style=discord.TextStyle.long, default=text or None, max_length=screens.FORM_ROOM
    )
    form = ui.Modal(title="Write a pack", custom_id=PackForm().id)
    if note:
        form.add_item(ui.TextDisplay(note))
    hint = "The same name makes a new version. Another name makes a new pack."
    await request.ask(form.add_item(ui.Label(text="The pack", description=hint, component=box)))


async def _check_and_save(request: Request, file: bytes) -> None:
    app = request.app

    def save(tx: Transaction, pack: Pack) -> tuple[int, bool]:
        version_id, is_new = uploads.save(tx, request.guild_id, request.user_id, pack, file)
        if is_new:
            app.spend(PACK_UPLOADS, request.guild_id)
        drafts.forget(tx, request.user_id)
        return version_id, is_new

    try:
        version_id, is_new = await app.write(save, await app.in_background(read_pack, file))
    except BadPack as bad:
        heading = f"**Not saved: {counted(len(bad.problems), 'problem')}.**"
        await _refuse(request, file, heading, [str(problem) for problem in bad.problems])
    except Refusal as refusal:
        await _refuse(request, file, "**Not saved.**", [str(refusal)])
    else:
        news = screens.News.SAVED if is_new else screens.News.SAME
        await trying.show_trial(request, await app.read(details.look_up, request.guild_id, version_id), news)


async def _refuse(request: Request, file: bytes, heading: str, problems: list[str]) -> None:
    text = screens.editable(file)
    draft = await request.app.write(drafts.keep, request.user_id, text) if text else None
    await request.show(screens.problems_screen(heading, problems, draft))
