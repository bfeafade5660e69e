"""The subcommands of /deck."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.limits import MAX_SAVED
from bot.service.people import saved
from bot.service.people.saved import Saved
from cogs.deck.editor import CONTENT, EditDeck, cards_of, deck_screen, open_editor, readiness
from cogs.deck.importing import import_deck, import_form
from cogs.ui import wording
from cogs.ui.interaction import Request, answered, suggesting
from cogs.ui.screen import Screen, link, link_menus
from engine.core.words import counted
from engine.whisperer import GAME
from engine.whisperer.content.decks import Deck, DeckError, deck_elements, encode_deck, find_starter
from engine.whisperer.content.lists import write_list

_STARTERS = {f"{starter.name} ({starter.id} starter)": starter for starter in CONTENT.starters}
"""By a label that is also the value sent, so that a deck of the same name does not hide one."""


async def _names(request: Request, typed: str, *more: str) -> list[tuple[str, str]]:
    names = [*(deck.name for deck in await request.app.read(saved.all_of, request.user_id, GAME.id)), *more]
    return [(name, name) for name in names if typed.strip().casefold() in name.casefold()]


@suggesting
async def _suggest_mine(request: Request, typed: str) -> list[tuple[str, str]]:
    return await _names(request, typed)


@suggesting
async def _suggest_any(request: Request, typed: str) -> list[tuple[str, str]]:
    return await _names(request, typed, *_STARTERS)


async def _mine(request: Request, name: str) -> Saved:
    return await request.app.read(saved.by_name, request.user_id, GAME.id, name)


async def _mine_or_starter(request: Request, name: str) -> tuple[str, Deck]:
    try:
        deck = await _mine(request, name)
    except Refusal as refusal:
        labelled = (
            each for label, each in _STARTERS.items() if label.casefold() == " ".join(name.split()).casefold()
        )
        try:
            starter = next(labelled, None) or find_starter(CONTENT, name)
        except DeckError:
            raise refusal from None
        return starter.name, starter.cards
    return deck.name, cards_of(deck)


class Decks(commands.GroupCog, name="deck", description=f"Build and keep your {GAME.name} decks."):
    @app_commands.command(description="Start a deck, empty or from a starter.")
    @app_commands.describe(name="What to call it.", starter="A starter deck to begin from.")
    @app_commands.choices(
        starter=[app_commands.Choice(name=f"{s.name} ({s.id})", value=s.id) for s in CONTENT.starters]
    )
    @answered
    async def create(self, request: Request, name: str, starter: str | None = None) -> None:
        code = encode_deck(CONTENT, find_starter(CONTENT, starter).cards if starter else {})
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
    )
    @answered
    async def import_(
        self, request: Request, name: str = "", code: str = "", file: discord.Attachment | None = None
    ) -> None:
        await (import_deck(request, name, code, file) if code or file else request.ask(import_form(name)))

    @app_commands.command(description="Get a deck's share code and list.")
    @app_commands.describe(name="One of your decks, or a starter.")
    @app_commands.autocomplete(name=_suggest_any)
    @answered
    async def export(self, request: Request, name: str) -> None:
        title, deck = await _mine_or_starter(request, name)
        text = f"The share code of **{wording.name(title)}**:\n`{encode_deck(CONTENT, deck)}`"
        await request.tell(Screen(text, files={"deck.txt": f"{write_list(CONTENT, deck)}\n".encode()}))

    @app_commands.command(description="See a deck with its cost curve.")
    @app_commands.describe(name="One of your decks, or a starter.")
    @app_commands.autocomplete(name=_suggest_any)
    @answered
    async def show(self, request: Request, name: str) -> None:
        await request.tell(await deck_screen(request, *await _mine_or_starter(request, name), []))

    @app_commands.command(name="list", description="List your decks.")
    @answered
    async def list_(self, request: Request) -> None:
        decks = await request.app.read(saved.all_of, request.user_id, GAME.id)
        if not decks:
            await request.tell(
                "You have no decks yet. /deck create starts one; the starters are always there to play."
            )
            return
        lines, links = [], []
        for deck in decks:
            cards = cards_of(deck)
            elements = ", ".join(deck_elements(CONTENT, cards)) or "empty"
            lines.append(f"{wording.name(deck.name)} · {counted(sum(cards.values()), 'card')}")
            links.append(link(deck.name, EditDeck(deck.id), f"{elements} · {readiness(cards)}"))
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
