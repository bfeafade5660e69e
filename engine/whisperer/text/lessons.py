"""What a guided first match explains, and when."""

from engine.core.contract import Words
from engine.core.course import Course
from engine.core.game import Lesson
from engine.whisperer.content.cards import Card
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.setup import needs_deck
from engine.whisperer.rules.state import MAX_HAND
from engine.whisperer.text.card_text import rules_text
from engine.whisperer.text.glossary import KEYWORDS, keywords_in

_PLAY, _ATTACK = ("play",), ("charge", "attack")
_WITH_A_PACK = "Any starter deck will do; those that the pack adds come first."
_PRICE_KEYWORDS = ("High-Tide", "Sequence", "Burst", "Recursion", "Heavenborn")

COURSE = Course(
    Lesson(
        "goal",
        "Take your opponent from 30 life to 0. {advice}",
        "The goal",
        ("deck",),
    ),
    Lesson(
        "mulligan",
        "A card's cost is in its corner. You have just 1 to spend on your first turn, so replace any that "
        "cost 4 or more.",
        "Your opening hand",
    ),
    Lesson(
        "devotion",
        "Cards cost devotion, shown beside your name as available/total. It refills each turn. A green edge "
        "means that you can pay.",
        "Paying for cards",
        _PLAY,
    ),
    Lesson(
        "growth",
        "Each card raises your total for its element by 1, for next turn. So cheap cards now pay for big "
        "ones later.",
        "Growing devotion",
    ),
    Lesson(
        "soul",
        "A soul stays and fights, with attack in the disc and health in the shield. A new one may attack "
        "only souls.",
        "Souls",
        _PLAY,
    ),
    Lesson("swift", "A swift does what it says at once, then goes to your graveyard.", "Swifts", _PLAY),
    Lesson(
        "constant",
        "A constant stays on your battlefield and keeps working. It cannot be attacked.",
        "Constants",
        _PLAY,
    ),
    Lesson(
        "attack",
        "Each soul may attack once a turn, and is hit back. Damage stays, so several can bring down one. The "
        "buttons say how it ends.",
        "Attacking",
        _ATTACK,
    ),
    Lesson(
        "shield",
        "While your opponent has a soul, you cannot attack them. Clear their souls, and keep one of your own "
        "to shield you.",
        "Souls shield their player",
    ),
    Lesson(
        "open",
        "Your opponent can be attacked now. It costs your souls nothing: players do not hit back.",
        "Attacking the opponent",
        _ATTACK,
    ),
    Lesson(
        "use",
        "One of your constants has a once-a-turn effect. It is free, so use it every turn.",
        "Using a constant",
        ("use",),
    ),
    Lesson(
        "aim",
        "One of your cards has triggered, and you choose its target. On your opponent's turn it would pick "
        "at random, so that nobody waits.",
        "Aiming a trigger",
        ("aim",),
    ),
    Lesson(
        "full-hand",
        f"A hand holds {MAX_HAND} cards. Play some, or the next that you draw goes to the graveyard.",
        "A full hand",
    ),
    Lesson(
        "fatigue",
        "Your deck is nearly empty. Each draw from an empty deck costs life: 1, then 2, then 3, and so on.",
        "An empty deck",
    ),
    *(
        Lesson(name, f"{name}: {text}", name, _PLAY if name in _PRICE_KEYWORDS else ())
        for name, text in KEYWORDS.items()
    ),
)


def due(field: Field, seat: int | None, words: Words) -> list[Lesson]:
    state = field.state
    if not state.turn:
        advice = _WITH_A_PACK if field.settings.content.pack else "Fire is the simplest deck to begin with."
        return COURSE.due({"goal" if needs_deck(state, seat or 0) else "mulligan": True}, advice=advice)
    if state.stack:
        return COURSE.due({"aim": True})
    return COURSE.due(_conditions(field, words[0] if words else "")) if seat == state.active else []


def _conditions(field: Field, verb: str) -> dict[str, object]:
    # Cards are on the first screen, so what explains them is due there too.
    playable = [card for card, _ in field.playable()] if verb in ("", "play") else []
    in_play = [] if verb == "play" else [*field.enemies, *field.own]
    conditions: dict[str, object] = {"devotion": not verb}
    # The dearest card has the blue button, so it is explained first.
    for card in sorted(playable, key=lambda card: -card.cost):
        conditions[card.kind] = True
        conditions |= {word: True for word in _keywords(field, card) if word in _PRICE_KEYWORDS}
    if verb != "play":
        conditions |= {
            "growth": not verb and field.state.plays,
            "attack": field.attackers() and field.defenders(),
            "shield": field.own and field.defenders(),
            "open": field.raiders(),
            "use": field.usable(),
            "Stasis": any(soul.in_stasis for soul in in_play),
            "full-hand": len(field.side.hand) >= MAX_HAND,
            "fatigue": len(field.side.deck) <= 3,
        }
    # How a soul was paid for is not shown once it is in play.
    cards = (*playable, *(soul.card for soul in in_play))
    return conditions | {word: True for word in _keywords(field, *cards) if word not in _PRICE_KEYWORDS}


def _keywords(field: Field, *cards: Card) -> list[str]:
    return list(keywords_in(" ".join(rules_text(field.settings.content, card) for card in cards)))
