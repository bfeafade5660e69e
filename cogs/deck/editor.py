"""The deck editor: a picture, and menus that add and remove cards. Each change is saved at once."""

from bot.errors import Refusal
from bot.service.people import saved
from bot.service.people.saved import Saved
from bot.service.transaction import Transaction
from cogs.ui import wording
from cogs.ui.controls import Control
from cogs.ui.interaction import Request
from cogs.ui.routing import handles
from cogs.ui.screen import MAIN, MAX_CHOICES, PLAIN, Button, Choice, Menu, Row, Screen, button_rows
from engine.whisperer import GAME
from engine.whisperer.content.cards import ELEMENTS
from engine.whisperer.content.decks import (
    DECK_SIZE,
    MAX_COPIES,
    Deck,
    deck_cards,
    deck_elements,
    deck_problems,
    decode_deck,
    encode_deck,
)
from engine.whisperer.content.loading import current_content
from images.text import legible
from images.whisperer import deck_picture

CONTENT = current_content()
_TEXTS = {card.key: card for card in GAME.cards(CONTENT)}


class EditDeck(Control, frozen=True, tag="deck"):
    deck: int
    element: str = ""


class ChangeCounts(Control, frozen=True, tag="deck-change"):
    deck: int
    element: str
    change: int


def cards_of(deck: Saved) -> dict[str, int]:
    return decode_deck(CONTENT, deck.value)


def readiness(deck: Deck) -> str:
    return " ".join(deck_problems(CONTENT, deck)) or f"{DECK_SIZE} cards, ready to play."


async def deck_screen(request: Request, name: str, deck: Deck, rows: list[Row]) -> Screen:
    picture = await request.app.for_a_press(deck_picture, CONTENT, deck, legible(name, "Deck"))
    return Screen(f"**{wording.name(name)}** · {readiness(deck)}", rows, [picture])


@handles(EditDeck)
async def open_editor(request: Request, control: EditDeck) -> None:
    row = await request.app.read(saved.by_id, request.user_id, control.deck)
    deck = cards_of(row)
    element = control.element or next(iter(deck_elements(CONTENT, deck)), ELEMENTS[0])
    pool = sorted(
        (card for card in CONTENT.cards if card.element == element), key=lambda card: (card.cost, card.name)
    )
    addable = [
        Choice(
            f"{card.name} · {deck.get(card.id, 0)} in deck",
            card.id,
            f"{_TEXTS[card.id].facts} · {_TEXTS[card.id].text}",
        )
        for card in pool
        if deck.get(card.id, 0) < MAX_COPIES
    ]
    # With more different cards than a menu holds, those of the element on show come first.
    held = sorted(deck_cards(CONTENT, deck), key=lambda pair: pair[0].element != element)
    removable = [
        Choice(f"{card.name} · {count} in deck", card.id, _TEXTS[card.id].facts) for card, count in held
    ]
    menus = [
        Menu(label, ChangeCounts(row.id, element, change), choices[:MAX_CHOICES], MAX_CHOICES)
        for label, change, choices in (
            (f"Add one of each {element} card that you pick", 1, addable),
            (f"Fill up to {MAX_COPIES} of each", MAX_COPIES, addable),
            ("Remove one of each", -1, removable),
        )
        if choices
    ]
    tabs = [
        Button(each.title(), EditDeck(row.id, each), MAIN if each == element else PLAIN) for each in ELEMENTS
    ]
    await request.show(
        await deck_screen(request, row.name, deck, [*menus, *button_rows(tabs[:3]), *button_rows(tabs[3:])])
    )


@handles(ChangeCounts)
async def _change(request: Request, control: ChangeCounts) -> None:
    await request.app.write(_change_counts, request.user_id, control.deck, request.values, control.change)
    await open_editor(request, EditDeck(control.deck, control.element))


def _change_counts(tx: Transaction, user_id: int, saved_id: int, card_ids: list[str], change: int) -> None:
    row = saved.by_id(tx, user_id, saved_id)
    deck = cards_of(row)
    for card_id in card_ids:
        if card_id not in CONTENT.by_id:
            raise Refusal("That card is no longer in the game.")
        deck[card_id] = min(max(deck.get(card_id, 0) + change, 0), MAX_COPIES)
    saved.replace(tx, user_id, saved_id, encode_deck(CONTENT, deck))
