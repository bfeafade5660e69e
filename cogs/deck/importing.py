"""Saving a deck from a list, a file or a share code."""

import discord
from discord import ui

from bot.errors import Refusal
from bot.limits import MAX_SAVED
from bot.service import questions
from bot.service.people import saved
from bot.service.people.saved import Saved
from bot.service.transaction import Transaction
from cogs.deck.editor import CONTENT, EditDeck, cards_of, deck_screen
from cogs.ui import wording
from cogs.ui.asking import new_question
from cogs.ui.controls import Control
from cogs.ui.interaction import Request
from cogs.ui.routing import handles
from cogs.ui.screen import RISKY, Button, Screen
from engine.whisperer import GAME
from engine.whisperer.decklist import MAX_BYTES, TOO_LARGE, read_deck
from engine.whisperer.decks import DeckError, encode_deck

_UNTITLED = "Imported deck"


class ImportForm(Control, frozen=True, tag="deck-import"):
    pass


class ReplaceDeck(Control, frozen=True, tag="deck-replace"):
    deck: int
    question: int


def import_form(name: str) -> ui.Modal:
    form = ui.Modal(title="Import a deck", custom_id=ImportForm().id)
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
async def _read_form(request: Request, _: ImportForm) -> None:
    name, text, upload = (request.fields.get(key, [""])[0] for key in ("name", "list", "file"))
    await import_deck(request, name, text, request.upload(upload) if upload else None)


async def import_deck(request: Request, name: str, text: str, file: discord.Attachment | None) -> None:
    if bool(text.strip()) == bool(file):
        raise Refusal("Give a code or a list, or a file: one of the two.")
    if file and file.size > MAX_BYTES:
        raise Refusal(TOO_LARGE)
    source = await file.read() if file else text
    try:
        read = await request.app.for_a_press(read_deck, CONTENT, source, unfinished=True)
    except DeckError as error:
        await request.tell(_problems_screen(error, source))
        return
    kept, code = (
        await request.app.read(saved.all_of, request.user_id, GAME.id),
        encode_deck(CONTENT, read.deck),
    )
    if not name.strip():
        # Only a name that the player gave may replace a deck; a list's own title never does.
        title = read.title[: saved.MAX_NAME - 3] or _UNTITLED
        names = (title, *(f"{title} {number}" for number in range(2, MAX_SAVED + 2)))
        name = next(each for each in names if not saved.named(kept, each))
    old = saved.named(kept, name)
    if old and old.value != code:
        replace = Button("Replace it", ReplaceDeck(old.id, await new_question(request, None, code)), RISKY)
        text = f"Replace your deck **{wording.name(old.name)}**? Its share code is:\n`{old.value}`"
        await request.tell(Screen(wording.stacked(text, *map(wording.escape, read.remarks)), [[replace]]))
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


async def _show(request: Request, deck: Saved, *remarks: str) -> None:
    screen = await deck_screen(request, deck.name, cards_of(deck), [[Button("Edit", EditDeck(deck.id))]])
    screen.text = wording.stacked(screen.text, *map(wording.escape, remarks))
    await request.show(screen)


def _problems_screen(error: DeckError, source: str | bytes) -> Screen:
    first, *more = wording.pages(f"- {wording.name(problem)}" for problem in error.problems)
    screen = Screen(
        wording.stacked("**Nothing was saved.**", first, "… The file lists every problem." if more else "")
    )
    if more:
        screen.files["problems.txt"] = str(error).encode()
    if isinstance(source, str) and "\n" in source:
        # A form forgets what was typed into it.
        screen.files["your-list.txt"] = source.encode(errors="replace")
    return screen
