"""The deck editor: a picture, and menus that add and remove cards. Each change is saved at once."""

from bot.errors import Refusal
from bot.service.people import saved
from bot.service.transaction import Transaction
from cogs.deck.opening import Opened, deck_screen, open_code
from cogs.ui import wording
from cogs.ui.controls import Control
from cogs.ui.interaction import Request
from cogs.ui.routing import handles
from cogs.ui.screen import MAIN, MAX_CHOICES, PLAIN, Button, Choice, Menu, batches, button_rows
from engine.whisperer.content.cards import ELEMENTS, Card
from engine.whisperer.content.decks import MAX_COPIES, deck_cards, deck_elements, encode_deck
from engine.whisperer.text.card_text import facts, rules_text


class EditDeck(Control, frozen=True, tag="deck"):
    deck: int
    element: str = ""
    page: int = 0


class ChangeCounts(Control, frozen=True, tag="deck-change"):
    deck: int
    element: str
    change: int
    page: int = 0


@handles(EditDeck)
async def open_editor(request: Request, control: EditDeck) -> None:
    row = await request.app.read(saved.by_id, request.user_id, control.deck)
    deck = await request.app.read(open_code, request.guild_id, row.value)
    content = deck.content
    element = control.element or next(iter(deck_elements(content, deck.cards)), ELEMENTS[0])
    pool = [card for card in content.cards if card.element == element]
    pool.sort(key=lambda card: (not card.is_new, card.cost, card.name))
    pages = batches(pool, MAX_CHOICES) or [[]]
    page = control.page % len(pages)
    addable = [
        _choice(deck, card, f"{facts(card)} · {rules_text(content, card)}")
        for card in pages[page]
        if deck.cards.get(card.id, 0) < MAX_COPIES
    ]
    # With more different cards than a menu holds, those on show come first.
    held = [card for card, _ in deck_cards(content, deck.cards)]
    held.sort(key=lambda card: card not in pages[page])
    menus = [
        Menu(label, ChangeCounts(row.id, element, change, page), choices[:MAX_CHOICES], MAX_CHOICES)
        for label, change, choices in (
            (f"Add one of each {element} card that you pick", 1, addable),
            (f"Fill up to {MAX_COPIES} of each", MAX_COPIES, addable),
            ("Remove one of each", -1, [_choice(deck, card, facts(card)) for card in held]),
        )
        if choices
    ]
    tabs = [
        Button(each.title(), EditDeck(row.id, each), MAIN if each == element else PLAIN) for each in ELEMENTS
    ]
    if len(pages) > 1:
        tabs.append(Button(f"{page + 1} of {len(pages)} ▶", EditDeck(row.id, element, page + 1)))
    screen = await deck_screen(
        request, row.name, deck, [*menus, *button_rows(tabs[:3]), *button_rows(tabs[3:])]
    )
    screen.text = wording.stacked(screen.text, "Your next change takes those out." if deck.lost else "")
    await request.show(screen)


def _choice(deck: Opened, card: Card, note: str) -> Choice:
    return Choice(f"{card.name} · {deck.cards.get(card.id, 0)} in deck", card.id, note)


@handles(ChangeCounts)
async def _change(request: Request, control: ChangeCounts) -> None:
    await request.app.write(_change_counts, request.guild_id, request.user_id, control, request.values)
    await open_editor(request, EditDeck(control.deck, control.element, control.page))


def _change_counts(
    tx: Transaction, guild_id: int, user_id: int, control: ChangeCounts, card_ids: list[str]
) -> None:
    deck = open_code(tx, guild_id, saved.by_id(tx, user_id, control.deck).value)
    cards, pool = dict(deck.cards), {card.id for card in deck.content.cards}
    for card_id in card_ids:
        if card_id not in pool:
            raise Refusal("That card is no longer in the game.")
        cards[card_id] = min(max(cards.get(card_id, 0) + control.change, 0), MAX_COPIES)
    saved.replace(tx, user_id, control.deck, encode_deck(deck.content, cards))
