"""What /card looks up: cards, tokens, keywords, other words and starter decks."""

from engine.core.game import Card, slug
from engine.core.words import listed
from engine.whisperer.content.cards import Content
from engine.whisperer.content.checks import STARTER_PREFIX
from engine.whisperer.content.decks import DECK_SIZE, deck_cards, deck_elements
from engine.whisperer.text.card_text import facts, rules_text
from engine.whisperer.text.glossary import KEYWORDS, TERMS


def catalogue(content: Content) -> list[Card]:
    entries = [
        Card(card.id, card.name, card.element.title() if card.number else "Tokens", facts(card), text)
        for card in (
            *sorted(content.cards, key=lambda card: (card.pool, card.cost, card.name)),
            *content.tokens,
        )
        for text in [rules_text(content, card)]
    ]
    for section, kind, words in (("Keywords", "Keyword", KEYWORDS), ("Other words", "Rules word", TERMS)):
        for name, text in words.items():
            # A pack may call a card Heal. No card's id has an underscore.
            key = f"{slug(name)}_" if slug(name) in content.by_id else slug(name)
            entries.append(Card(key, name, section, kind, text))
    for starter in content.starters:
        elements = listed([element.title() for element in deck_elements(content, starter.cards)])
        cards = ", ".join(f"{count} {card.name}" for card, count in deck_cards(content, starter.cards))
        key, name = STARTER_PREFIX + starter.id, f"{starter.name} starter"
        entries.append(
            Card(key, name, "Starter decks", f"{DECK_SIZE} cards · {elements}", f"{starter.blurb} {cards}.")
        )
    return entries
