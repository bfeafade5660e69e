"""What /card looks up: cards, tokens, keywords and starter decks."""

from engine.game import Card as Entry
from engine.whisperer.card_text import facts, rules_text
from engine.whisperer.cards import Content
from engine.whisperer.decks import DECK_SIZE, deck_cards, deck_elements
from engine.words import listed

KEYWORDS = {
    "Rush": "It may attack the player on the turn it arrives. Enemy souls still shield them.",
    "Overwhelm": "When it attacks a soul, attack beyond that soul's remaining health hits the opponent.",
    "Introduce": "Triggers when the soul enters the battlefield, from anywhere.",
    "Downfall": "Triggers when the soul is destroyed, but not when it is vanquished or returned.",
    "Soulwalk": "It may attack the player past their souls; on the turn it arrives, only with Rush.",
    "Flurry": "With Flurry X, it may attack X times a turn.",
    "Stasis": "It cannot attack, be attacked, take damage or be destroyed, and does not shield its player. "
    "Stasis X counts down at each start of turn of the player who applied it.",
    "High-Tide": "With High-Tide N, you may pay N if you drew it this turn and have played no card since.",
    "Sequence": "With Sequence N, you may pay N if you have already played a card this turn.",
    "Burst": "With Burst N, you may pay N. Your total for its element then drops by half of N, rounded up.",
    "Recursion": "To play it from your hand, also vanquish souls from your graveyard or battlefield whose "
    "costs add up to at least its cost.",
    "Heavenborn": "To play it, also shuffle souls from your battlefield into your deck whose costs add up to "
    "at least its cost.",
}
STARTER_PREFIX = "starter-"


def catalogue(content: Content) -> list[Entry]:
    entries = [
        Entry(card.id, card.name, card.element.title() if card.number else "Tokens", facts(card), text)
        for card in (
            *sorted(content.cards, key=lambda card: (card.pool, card.cost, card.name)),
            *content.tokens,
        )
        for text in [rules_text(content, card)]
    ]
    entries += [Entry(name.lower(), name, "Keywords", "Keyword", text) for name, text in KEYWORDS.items()]
    for starter in content.starters:
        elements = listed([element.title() for element in deck_elements(content, starter.cards)])
        cards = ", ".join(f"{count} {card.name}" for card, count in deck_cards(content, starter.cards))
        key, name = STARTER_PREFIX + starter.id, f"{starter.name} starter"
        entries.append(
            Entry(key, name, "Starter decks", f"{DECK_SIZE} cards · {elements}", f"{starter.blurb} {cards}.")
        )
    return entries
