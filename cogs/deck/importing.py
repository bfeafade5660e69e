"""Saving a deck from a list, a file or a share code."""

from collections.abc import Sequence

import discord
from discord import ui

from bot.errors import Refusal
from bot.limits import MAX_SAVED
from bot.service import questions
from bot.service.people import saved
from bot.service.people.saved import Saved
from bot.service.transaction import Transaction
from cogs.deck.editor import EditDeck
from cogs.deck.opening import NoSuchPack, Opened, content_named, deck_screen, open_code
from cogs.ui import wording
from cogs.ui.asking import new_question
from cogs.ui.controls import Control
from cogs.ui.interaction import Request
from cogs.ui.routing import handles
from cogs.ui.screen import RISKY, Button, Screen
from engine.whisperer import GAME
from engine.whisperer.content.decks import DeckError, deck_elements, encode_deck
from engine.whisperer.content.lists import MAX_BYTES, TOO_LARGE, pack_named, read_deck

_UNTITLED = "Imported deck"
_MOST_READINESS = 200
_LIST_ROOM = 900


class ImportForm(Control, frozen=True, tag="deck-import"):
    pack: str = ""


class ReplaceDeck(Control, frozen=True, tag="deck-replace"):
    deck: int
    question: int


class KeepDeck(Control, frozen=True, tag="deck-keep"):
    deck: int
    question: int


def import_form(name: str, pack: str) -> ui.Modal:
    form = ui.Modal(title="Import a deck", custom_id=ImportForm(pack).id)
    fields: dict[str, ui.Item[ui.Modal]] = {
        "Name": ui.TextInput(
            custom_id="name",
            default=name[: saved.MAX_NAME] or None,
            required=False,
            max_length=saved.MAX_NAME,
        ),
        "List or share code": ui.TextInput(custom_id="list", style=discord.TextStyle.long, required=False),
        "Or a file": ui.FileUpload(custom_id="file", required=False),
    }
    for label, field in fields.items():
        form.add_item(ui.Label(text=label, component=field))
    return form


@handles(ImportForm)
async def _read_form(request: Request, control: ImportForm) -> None:
    name, text, upload = (request.fields.get(key, [""])[0] for key in ("name", "list", "file"))
    await import_deck(request, name, text, request.upload(upload) if upload else None, control.pack)


async def import_deck(
    request: Request, name: str, text: str, file: discord.Attachment | None, pack: str
) -> None:
    """Unless a `pack` is given, the deck is for the one that its list or code names."""
    if bool(text.strip()) == bool(file):
        raise Refusal("Give a code or a list, or a file: one of the two.")
    if file and file.size > MAX_BYTES:
        raise Refusal(TOO_LARGE)
    source = await file.read() if file else text
    try:
        pack = pack or await request.app.for_a_press(pack_named, source)
        content = await request.app.read(content_named, request.guild_id, pack)
        read = await request.app.for_a_press(read_deck, content, source, unfinished=True)
    except DeckError as error:
        await request.tell(_problems_screen(error, source))
        return
    kept, code = (
        await request.app.read(saved.all_of, request.user_id, GAME.id),
        encode_deck(content, read.deck),
    )
    if not name.strip():
        # Only a name that the player gave may replace a deck; a list's own title never does.
        title = read.title[: saved.MAX_NAME - 3] or _UNTITLED
        names = (title, *(f"{title} {number}" for number in range(2, MAX_SAVED + 2)))
        name = next(each for each in names if not saved.named(kept, each))
    old = saved.named(kept, name)
    if old and old.value != code:
        question = await new_question(request, None, code)
        answers = [
            Button("Replace it", ReplaceDeck(old.id, question), RISKY),
            Button("Keep the old one", KeepDeck(old.id, question)),
        ]
        new = Opened(content, read.deck)
        screen = await deck_screen(request, old.name, new, [answers])
        screen.text = wording.stacked(
            f"Replace your deck **{wording.name(old.name)}** with this one?",
            f"New: {_described(new)}",
            f"Old: {await _described_if_here(request, old)} Its share code is `{old.value}`",
        )
        await request.tell(_with_list(screen, read.remarks, "remarks"))
    else:
        await _show(
            request,
            old or await request.app.write(saved.save, request.user_id, GAME.id, name, code),
            *read.remarks,
        )


@handles(ReplaceDeck)
async def _replace(request: Request, control: ReplaceDeck) -> None:
    def replace(tx: Transaction) -> tuple[Saved, Saved]:
        old, code = (
            saved.by_id(tx, request.user_id, control.deck),
            questions.confirm(tx, control.question, request.user_id, None),
        )
        return old, saved.replace(tx, request.user_id, control.deck, code)

    # A second tap is refused in a message of its own, so that the old code stays on the screen.
    old, new = await request.app.write(replace)
    await _show(request, new, f"It replaced {old.value}")


@handles(KeepDeck)
async def _keep(request: Request, control: KeepDeck) -> None:
    def keep(tx: Transaction) -> Saved:
        questions.confirm(tx, control.question, request.user_id, None)
        return saved.by_id(tx, request.user_id, control.deck)

    await _show(request, await request.app.write(keep), "It is unchanged.")


def _described(deck: Opened) -> str:
    counts = deck_elements(deck.content, deck.cards)
    elements = ", ".join(f"{count} {name.title()}" for name, count in counts.items()) or "Empty"
    pack = f", for {deck.content.pack}" if deck.content.pack else ""
    return wording.name(f"{elements}{pack}. {deck.readiness[:_MOST_READINESS]}")


async def _described_if_here(request: Request, deck: Saved) -> str:
    try:
        return _described(await request.app.read(open_code, request.guild_id, deck.value))
    except NoSuchPack:
        return "It is for a pack that is not here."


async def _show(request: Request, deck: Saved, *remarks: str) -> None:
    try:
        opened = await request.app.read(open_code, request.guild_id, deck.value)
    except NoSuchPack:
        screen = Screen(f"**{wording.name(deck.name)}** is for a pack that is not here.")
    else:
        screen = await deck_screen(request, deck.name, opened, [[Button("Edit", EditDeck(deck.id))]])
    await request.show(_with_list(screen, remarks, "remarks"))


def _with_list(screen: Screen, lines: Sequence[str], kind: str) -> Screen:
    """With as many of the lines as fit, and a file of them all if that is not all."""
    first, *more = wording.pages((f"- {wording.name(line)}" for line in lines), _LIST_ROOM)
    screen.text = wording.stacked(screen.text, first, f"… The file lists all the {kind}." if more else "")
    if more:
        screen.files[f"{kind}.txt"] = "\n".join(lines).encode()
    return screen


def _problems_screen(error: DeckError, source: str | bytes) -> Screen:
    screen = _with_list(Screen("**Nothing was saved.**"), error.problems, "problems")
    if isinstance(source, str) and "\n" in source:
        # A form forgets what was typed into it.
        screen.files["your-list.txt"] = source.encode(errors="replace")
    return screen
