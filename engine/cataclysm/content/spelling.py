"""The words of typed actions, which no ability or character may be called."""

from engine.cataclysm.content.grid import BY_NAME
from engine.cataclysm.content.schema import MICROS, SKILLS
from engine.core.notation import Vocabulary
from engine.core.words import split_words

SEPARATOR = "/"
"""Joins a card and its target in one token."""
VOCABULARY = Vocabulary(
    {
        "go": "move",
        "walk": "move",
        "pass": "end",
        "choose": "pick",
        "equip": "learn",
        "place": "train",
        "recommended": "auto",
        "begin": "start",
        "charge": "approach",
        "order": "orders",
        "no": "decline",
    },
    ("cast", "use", "for", "least", "or", "damage", "if", "when"),
)
_WORDS = (
    *("pick", "start", "auto", "always", "take", "learn", "train", "swap", "pray"),
    *("move", "approach", "climb", "end", "react", "decline", "orders", "points"),
    *("ask", "never", "fatal", "me", "self", "villain", "endturn"),
)
_RESERVED = frozenset((*_WORDS, *VOCABULARY.fillers))
_JOINS = str.maketrans(dict.fromkeys(("-", "_", SEPARATOR), " "))


def typed_words(text: str) -> list[str]:
    return split_words(text.translate(_JOINS))


def other_meaning(name: str) -> str:
    """What a name or an id already means in a typed action, or ""."""
    word = "".join(typed_words(name))
    if word in BY_NAME:
        return "a tile"
    if word in SKILLS or word in MICROS:
        return "a proficiency"
    if word.rstrip("+").isdigit():
        return "a number"
    return "a word of typed moves" if word in _RESERVED else ""
