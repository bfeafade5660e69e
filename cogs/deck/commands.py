"""The subcommands of /deck."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.limits import MAX_SAVED
from bot.service.people import saved
from bot.service.people.saved import Saved
from bot.service.transaction import Transaction
from cogs.deck.editor import EditDeck, open_editor
from cogs.deck.importing import import_deck, import_form
from cogs.deck.opening import NoSuchPack, Opened, cards_of, deck_screen, open_code
from cogs.ui import wording
from cogs.ui.interaction import Request, answered, suggesting
from cogs.ui.pack_option import named_pack, suggestions
from cogs.ui.screen import Screen, link, link_menus
from engine.core.packs.names import key_of
from engine.core.words import counted
from engine.whisperer import GAME
from engine.whisperer.content.cards import Content, Starter
from engine.whisperer.content.decks import DeckError, deck_elements, encode_deck, find_starter, read_code
from engine.whisperer.content.lists import write_list

_PACK = "One of this server's packs, whose cards and starters are used."


def _label(starter: Starter) -> str:
    """It is also the value sent, so that a deck of the same name does not hide the starter."""
    return f"{starter.name} ({starter.name.lower()} starter)"


def _matching(typed: str, names: list[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names if typed.strip().casefold() in name.casefold()]


async def _content(request: Request, pack: str | None) -> Content:
    return cards_of(await named_pack(request, pack, GAME.id))


async def _my_names(request: Request) -> list[str]:
    return [deck.name for deck in await request.app.read(saved.all_of, request.user_id, GAME.id)]


async def _starters(request: Request) -> tuple[Starter, ...]:
    return (await _content(request, request.interaction.namespace.pack)).starters


@suggesting
async def _suggest_mine(request: Request, typed: str) -> list[tuple[str, str]]:
    return _matching(typed, await _my_names(request))


@suggesting
async def _suggest_starter(request: Request, typed: str) -> list[tuple[str, str]]:
    return _matching(typed, [starter.name for starter in await _starters(request)])


@suggesting
async def _suggest_any(request: Request, typed: str) -> list[tuple[str, str]]:
    return _matching(typed, [*await _my_names(request), *map(_label, await _starters(request))])


@suggesting
async def _suggest_pack(request: Request, typed: str) -> list[tuple[str, str]]:
    return await suggestions(request, typed, GAME.id)


async def _mine(request: Request, name: str) -> Saved:
    return await request.app.read(saved.by_name, request.user_id, GAME.id, name)


async def _mine_or_starter(request: Request, name: str, pack: str | None) -> tuple[str, Opened | str]:
    """Its name; and the starter, or the saved deck's code."""
    try:
        deck = await _mine(request, name)
    except Refusal:
        content = await _content(request, pack)
        labelled = {key_of(_label(each)): each for each in content.starters}
        starter = (labelled | content.starters_by_name).get(key_of(name))
        if starter is None:
            raise
        return starter.name, Opened(content, starter.cards)
    return deck.name, deck.value


async def _opened(request: Request, deck: Opened | str) -> Opened:
    return await request.app.read(open_code, request.guild_id, deck) if isinstance(deck, str) else deck


def _listing(tx: Transaction, guild_id: int, user_id: int) -> list[tuple[Saved, str]]:
    """Each deck, with a note on it."""
    found = []
    for deck in saved.all_of(tx, user_id, GAME.id):
        try:
            opened = open_code(tx, guild_id, deck.value)
        except NoSuchPack:
            found.append((deck, "Its pack is not here."))
        else:
            elements = ", ".join(deck_elements(opened.content, opened.cards)) or "empty"
            found.append((deck, f"{elements} · {opened.readiness}"))
    return found


class Decks(commands.GroupCog, name="deck", description=f"Build and keep your {GAME.name} decks."):
    @app_commands.command(description="Start a deck, empty or from a starter.")
    @app_commands.describe(name="What to call it.", starter="A starter deck to begin from.", pack=_PACK)
    @app_commands.autocomplete(pack=_suggest_pack, starter=_suggest_starter)
    @answered
    async def create(
        self, request: Request, name: str, pack: str | None = None, starter: str | None = None
    ) -> None:
        content = await _content(request, pack)
        try:
            code = encode_deck(content, find_starter(content, starter).cards if starter else {})
        except DeckError as error:
            raise Refusal(str(error)) from None
        await open_editor(
            request, EditDeck((await request.app.write(saved.save, request.user_id, GAME.id, name, code)).id)
        )

    @app_commands.command(description="Add and remove cards with menus.")
    @app_commands.describe(name="One of your decks.")
    @app_commands.autocomplete(name=_suggest_mine)
    @answered
    async def edit(self, request: Request, name: str) -> None:
        await open_editor(request, EditDeck((await _mine(request, name)).id))

    @app_commands.command(
        name="import", description="Save a deck from a share code or a list. With neither, a form opens."
    )
    @app_commands.describe(
        name="What to call it. You are asked before a deck of that name is replaced.",
        code="A share code, or a list on one line.",
        file="A list in a text or CSV file.",
        pack="One of this server's packs, for a list or code that names none.",
    )
    @app_commands.autocomplete(pack=_suggest_pack)
    @answered
    async def import_(
        self,
        request: Request,
        name: str = "",
        code: str = "",
        file: discord.Attachment | None = None,
        pack: str | None = None,
    ) -> None:
        pack = (await _content(request, pack)).pack
        if code or file:
            await import_deck(request, name, code, file, pack)
        else:
            await request.ask(import_form(name, pack))

    @app_commands.command(description="Get a deck's share code and list.")
    @app_commands.describe(name="One of your decks, or a starter.", pack="The pack that the starter is from.")
    @app_commands.autocomplete(name=_suggest_any, pack=_suggest_pack)
    @answered
    async def export(self, request: Request, name: str, pack: str | None = None) -> None:
        title, found = await _mine_or_starter(request, name, pack)
        code = found if isinstance(found, str) else encode_deck(found.content, found.cards)
        screen = Screen(f"The share code of **{wording.name(title)}**:\n`{code}`")
        try:
            deck = await _opened(request, found)
        except NoSuchPack:
            note = f"There is no list, since its pack, {read_code(code).pack}, is not here."
        else:
            note = deck.lost and f"{deck.lost} The list is of the rest."
            screen.files["deck.txt"] = f"{write_list(deck.content, deck.cards)}\n".encode()
        screen.text = wording.stacked(screen.text, wording.name(note))
        await request.tell(screen)

    @app_commands.command(description="See a deck with its cost curve.")
    @app_commands.describe(name="One of your decks, or a starter.", pack="The pack that the starter is from.")
    @app_commands.autocomplete(name=_suggest_any, pack=_suggest_pack)
    @answered
    async def show(self, request: Request, name: str, pack: str | None = None) -> None:
        title, found = await _mine_or_starter(request, name, pack)
        await request.tell(await deck_screen(request, title, await _opened(request, found), []))

    @app_commands.command(name="list", description="List your decks.")
    @answered
    async def list_(self, request: Request) -> None:
        decks = await request.app.read(_listing, request.guild_id, request.user_id)
        if not decks:
            await request.tell(
                "You have no decks yet. /deck create starts one; the starters are always there to play."
            )
            return
        lines, links = [], []
        for deck, note in decks:
            code = read_code(deck.value)
            parts = (deck.name, code.pack, counted(sum(code.counts.values()), "card"))
            lines.append(" · ".join(wording.name(part) for part in parts if part))
            links.append(link(deck.name, EditDeck(deck.id), note))
        text = wording.stacked(f"**Your decks** ({len(decks)} of {MAX_SAVED})", *lines)
        await request.tell(Screen(text, link_menus("Edit one", links)))

    @app_commands.command(description="Delete a deck. Matches that use it are not affected.")
    @app_commands.describe(name="One of your decks.")
    @app_commands.autocomplete(name=_suggest_mine)
    @answered
    async def delete(self, request: Request, name: str) -> None:
        deck = await request.app.write(saved.remove, request.user_id, (await _mine(request, name)).id)
        await request.tell(
            f"**{wording.name(deck.name)}** is deleted. Its share code, in case you want it "
            f"back:\n`{deck.value}`"
        )


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Decks())
