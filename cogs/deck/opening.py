"""A deck with the cards that it is for: the standard ones, or those of a pack on this server."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.service.packs import finding
from bot.service.transaction import Transaction
from bot.values import PackVersion, content_of
from cogs.ui import wording
from cogs.ui.interaction import Request
from cogs.ui.screen import Row, Screen
from engine.core.words import quoted
from engine.whisperer import GAME
from engine.whisperer.content.cards import Content
from engine.whisperer.content.decks import DECK_SIZE, Deck, cards_in, deck_problems, lost_cards, read_code
from engine.whisperer.content.loading import current_content
from images.text import legible
from images.whisperer import deck_picture


class NoSuchPack(Refusal):
    """A person's decks go with them to every server, and a pack stays on its own."""


@dataclass(frozen=True)
class Opened:
    content: Content
    cards: Deck
    lost: str = ""
    """A sentence about the cards of its code that the pack no longer has."""

    @property
    def readiness(self) -> str:
        problems = self.lost or " ".join(deck_problems(self.content, self.cards))
        return problems or f"{DECK_SIZE} cards, ready to play."


def cards_of(pack: PackVersion | None) -> Content:
    content: Content = content_of(pack) or current_content()
    return content


def content_named(tx: Transaction, guild_id: int, pack: str) -> Content:
    """That of the pack's newest version here; with no name, the standard one."""
    if not pack:
        return current_content()
    if newest := finding.newest(tx, guild_id, pack, GAME.id):
        return cards_of(newest)
    raise NoSuchPack(f"That deck is for the pack {quoted(pack)}. Open it in a server that has that pack.")


def open_code(tx: Transaction, guild_id: int, text: str) -> Opened:
    code = read_code(text)
    content = content_named(tx, guild_id, code.pack)
    return Opened(content, cards_in(content, code), lost_cards(content, code))


async def deck_screen(request: Request, name: str, deck: Opened, rows: list[Row]) -> Screen:
    picture = await request.app.for_a_press(deck_picture, deck.content, deck.cards, legible(name, "Deck"))
    parts = (f"**{wording.name(name)}**", wording.name(deck.content.pack), wording.name(deck.readiness))
    return Screen(" · ".join(filter(None, parts)), rows, [picture])
