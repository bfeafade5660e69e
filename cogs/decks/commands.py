"""The subcommands of /deck."""

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.limits import MAX_SAVED
from bot.service import saved
from bot.store.tables import SavedRow
from cogs import wording
from cogs.call import Call, answered, suggesting
from cogs.decks.editor import CONTENT, cards_of, deck_screen, open_editor, readiness
from cogs.routes import control_id, link_menu, route
from cogs.screen import Button, Choice, Screen
from engine.whisperer import GAME
from engine.whisperer.decklist import MAX_BYTES, TOO_LARGE, read_deck, write_list
from engine.whisperer.decks import Deck, DeckError, deck_elements, encode_deck, find_starter

group = app_commands.Group(name="deck", description=f"Build and keep your {GAME.name} decks.")

_UNTITLED = "Imported deck"


@suggesting
async def _suggest_mine(call: Call, typed: str) -> list[tuple[str, str]]:
    rows = await call.app.read(saved.all_of, call.user_id, GAME.id)
    return [(row.name, row.name) for row in rows if typed.strip().casefold() in row.name.casefold()]


@suggesting
async def _suggest_any(call: Call, typed: str) -> list[tuple[str, str]]:
    rows = await call.app.read(saved.all_of, call.user_id, GAME.id)
    found = [(row.name, row.name) for row in rows] + [
        (f"{s.name} ({s.id} starter)", s.id) for s in CONTENT.starters
    ]
    return [pair for pair in found if typed.strip().casefold() in pair[0].casefold()]


async def _mine(call: Call, name: str) -> SavedRow:
    return await call.app.read(saved.by_name, call.user_id, GAME.id, name)


async def _mine_or_starter(call: Call, name: str) -> tuple[str, Deck]:
    try:
        row = await _mine(call, name)
    except Refusal as refusal:
        try:
            starter = find_starter(CONTENT, name)
        except DeckError:
            raise refusal from None
        return starter.name, starter.cards
    return row.name, cards_of(row)


@group.command(name="create", description="Start a deck, empty or from a starter.")
@app_commands.describe(name="What to call it.", starter="A starter deck to begin from.")
@app_commands.choices(
    starter=[app_commands.Choice(name=f"{s.name} ({s.id})", value=s.id) for s in CONTENT.starters]
)
@answered
async def create(call: Call, name: str, starter: str | None = None) -> None:
    code = encode_deck(CONTENT, find_starter(CONTENT, starter).cards if starter else {})
    row = await call.app.write(saved.save, call.user_id, GAME.id, name, code, replace=False)
    await open_editor(call, str(row.id))


@group.command(name="edit", description="Add and remove cards with menus.")
@app_commands.describe(name="One of your decks.")
@app_commands.autocomplete(name=_suggest_mine)
@answered
async def edit(call: Call, name: str) -> None:
    await open_editor(call, str((await _mine(call, name)).id))


@group.command(
    name="import", description="Save a deck from a share code or a list. With neither, a form opens."
)
@app_commands.describe(
    name="What to call it. A deck of yours with this name is replaced.",
    code="A share code, or a list on one line.",
    file="A list in a text or CSV file.",
)
@answered
async def import_(call: Call, name: str = "", code: str = "", file: discord.Attachment | None = None) -> None:
    if code and file:
        raise Refusal("Give a code or a file, not both.")
    if file and file.size > MAX_BYTES:
        raise Refusal(TOO_LARGE)
    if code or file:
        await _import(call, name, await file.read() if file else code)
        return
    form = discord.ui.Modal(title="Import a deck", custom_id=control_id("deck-import"))
    name_field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        label="Name",
        custom_id="name",
        default=name[: saved.MAX_NAME] or None,
        required=False,
        max_length=saved.MAX_NAME,
    )
    form.add_item(name_field)
    form.add_item(
        discord.ui.TextInput(label="List or share code", custom_id="list", style=discord.TextStyle.long)
    )
    await call.ask(form)


@route("deck-import")
async def _import_form(call: Call) -> None:
    name, text = call.values
    await _import(call, name, text)


async def _import(call: Call, name: str, source: str | bytes) -> None:
    try:
        read = await call.app.for_a_press(read_deck, CONTENT, source)
    except DeckError as error:
        await call.tell(_problems_screen(error, source))
        return
    # Only a name that the player gave may replace a deck; a list's own title never does.
    given = bool(name.strip())
    if not given:
        rows, title = (
            await call.app.read(saved.all_of, call.user_id, GAME.id),
            read.title[: saved.MAX_NAME - 3] or _UNTITLED,
        )
        name = next(
            each
            for each in (title, *(f"{title} {n}" for n in range(2, MAX_SAVED + 2)))
            if not saved.named(rows, each)
        )
    row = await call.app.write(
        saved.save, call.user_id, GAME.id, name, encode_deck(CONTENT, read.deck), replace=given
    )
    await call.tell(
        await deck_screen(call, row.name, read.deck, [[Button("Edit", control_id("deck", row.id))]])
    )


def _problems_screen(error: DeckError, source: str | bytes) -> Screen:
    first, *more = wording.pages(f"- {wording.escape(problem)}" for problem in error.problems)
    screen = Screen(
        wording.stacked("**Nothing was saved.**", first, "… The file lists every problem." if more else "")
    )
    if more:
        screen.files["problems.txt"] = str(error).encode()
    if isinstance(source, str) and "\n" in source:
        # A form forgets what was typed into it.
        screen.files["your-list.txt"] = source.encode(errors="replace")
    return screen


@group.command(name="export", description="Get a deck's share code and list.")
@app_commands.describe(name="One of your decks, or a starter.")
@app_commands.autocomplete(name=_suggest_any)
@answered
async def export(call: Call, name: str) -> None:
    title, deck = await _mine_or_starter(call, name)
    text = f"The share code of **{wording.name(title)}**:\n`{encode_deck(CONTENT, deck)}`"
    await call.tell(Screen(text, files={"deck.txt": f"{write_list(CONTENT, deck)}\n".encode()}))


@group.command(name="show", description="See a deck with its cost curve.")
@app_commands.describe(name="One of your decks, or a starter.")
@app_commands.autocomplete(name=_suggest_any)
@answered
async def show(call: Call, name: str) -> None:
    await call.tell(await deck_screen(call, *await _mine_or_starter(call, name), []))


@group.command(name="list", description="List your decks.")
@answered
async def list_(call: Call) -> None:
    rows = await call.app.read(saved.all_of, call.user_id, GAME.id)
    if not rows:
        await call.tell(
            "You have no decks yet. /deck create starts one; the starters are always there to play."
        )
        return
    lines, choices = [], []
    for row in rows:
        deck = cards_of(row)
        elements = ", ".join(deck_elements(CONTENT, deck)) or "empty"
        lines.append(f"{wording.name(row.name)} · {sum(deck.values())} cards")
        choices.append(Choice(row.name, control_id("deck", row.id), f"{elements} · {readiness(deck)}"))
    await call.tell(
        Screen(
            wording.stacked(f"**Your decks** ({len(rows)} of {MAX_SAVED})", *lines),
            [link_menu("Edit one", choices)],
        )
    )


@group.command(name="delete", description="Delete a deck. Matches that use it are not affected.")
@app_commands.describe(name="One of your decks.")
@app_commands.autocomplete(name=_suggest_mine)
@answered
async def delete(call: Call, name: str) -> None:
    row = await call.app.write(saved.remove, call.user_id, (await _mine(call, name)).id)
    await call.tell(
        f"**{wording.name(row.name)}** is deleted. Its share code, in case you want it back:\n`{row.value}`"
    )
