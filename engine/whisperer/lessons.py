"""What a guided first match explains, and when."""

from engine.contract import Words
from engine.game import Lesson
from engine.whisperer.card_text import rules_text
from engine.whisperer.catalogue import KEYWORDS
from engine.whisperer.field import Field
from engine.whisperer.rules import Whisperer
from engine.whisperer.state import MAX_HAND, Table

TEXTS = {
    "goal": "Whisperer is a card duel: take your opponent from 30 life to 0. First choose a deck. Fire is "
    "the simplest to begin with.",
    "mulligan": "The number in a card's corner is its cost. You will have just 1 to spend on your first "
    "turn, and about 2 on your second, so replace cards that cost 4 or more.",
    "devotion": "Cards are paid for with devotion to their element, shown as available/total. It refills "
    "each turn. Cards that you can play now have a green edge.",
    "growth": "Each card you play raises your total for its element by 1, for your next turn, and lowers "
    "the others. So playing cheap cards early is how you afford big ones.",
    "soul": "A soul stays and fights. It shows attack on the left and health on the right. On the turn it "
    "arrives it may attack souls, but not the player.",
    "swift": "A swift does what it says at once, then goes to your graveyard.",
    "constant": "A constant stays on your battlefield and keeps working. It cannot be attacked.",
    "attack": "Each soul may attack once a turn. Two souls deal their attack to each other, and damage "
    "stays. Each button says how the fight would end.",
    "shield": "While your opponent has a soul, you cannot attack them. Clear their souls, and keep one of "
    "your own to shield you.",
    "open": "Your opponent can be attacked now. It costs your souls nothing: players do not hit back.",
    "use": "One of your constants has a once-a-turn effect. It is free, so use it every turn.",
    "aim": "One of your cards has triggered, and you choose its target. On your opponent's turn it would "
    "pick at random, so that nobody waits.",
    "full-hand": f"A hand holds {MAX_HAND} cards. Play some, or the next that you draw goes to the "
    "graveyard.",
    "fatigue": "Your deck is nearly empty. Each draw from an empty deck costs life: 1, then 2, then 3, and "
    "so on.",
    **{name: f"{name}: {text}" for name, text in KEYWORDS.items()},
}


def lessons(rules: Whisperer, table: Table, words: Words) -> list[Lesson]:
    state = table.state
    if not state.turn:
        keys = ["goal"] if state.phase == "decks" else ["mulligan"]
    elif state.stack:
        keys = ["aim"]
    elif table.seat != state.active:
        keys = []
    else:
        keys = _due(rules, rules.field(state), words[0] if words else "")
    return [Lesson(key, TEXTS[key]) for key in dict.fromkeys(keys)]


def _due(rules: Whisperer, field: Field, verb: str) -> list[str]:
    if verb == "play":
        cards = [card for card, _ in field.playable()]
        keys: list[str] = [card.kind for card in cards]
    else:
        cards = [soul.card for soul in (*field.enemies, *field.own)]
        due = {
            "devotion": not verb,
            "growth": not verb and field.state.plays,
            "attack": field.attackers() and field.defenders(),
            "shield": field.own and field.defenders(),
            "open": field.raiders(),
            "use": field.usable(),
            "Stasis": any(soul.in_stasis for soul in (*field.enemies, *field.own)),
            "full-hand": len(field.side.hand) >= MAX_HAND,
            "fatigue": len(field.side.deck) <= 3,
        }
        keys = [key for key, now in due.items() if now]
    texts = " ".join(rules_text(rules.content, card) for card in cards)
    return keys + [name for name in KEYWORDS if name in texts]
