"""Typed text as tokens, forgiving long names, filler words and either way of naming a target."""

from engine.cataclysm.content.grid import BY_NAME, NAMES, NOWHERE
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.content.spelling import SEPARATOR, VOCABULARY, typed_words
from engine.cataclysm.rules.approach import WAYS
from engine.cataclysm.rules.board import AIMED_AT_TILES, UNAIMED
from engine.cataclysm.rules.state import ENEMIES, VILLAIN, Battle
from engine.core.contract import Words

_LONGEST_NAME = 10
"""In words."""


def parse(settings: Settings, battle: Battle, seat: int, text: str) -> Words:
    words = VOCABULARY.tokens(typed_words(text), lambda run: settings.ids.get("".join(run)), _LONGEST_NAME)
    if not words:
        return ()
    if words[0] not in settings.abilities:
        words[0] = VOCABULARY.verb(words[0])
    if words[0] == "orders":
        return _order(words)
    if words[0] in WAYS and words[1:]:
        return (words[0], *_attack(battle, seat, words[1], words[2:]))
    if ability := settings.abilities.get(words[0]):
        if battle.pending:
            return ("react", *words)
        if len(words) == 2 and ability.target not in UNAIMED:
            words[1] = _target(battle, seat, words[1], ability.target in AIMED_AT_TILES)
    return tuple(words)


def _attack(battle: Battle, seat: int, card: str, rest: list[str]) -> Words:
    """The card and its target make one token. A lone enemy need not be named."""
    enemies = [battle.fighters[enemy].character for enemy in ENEMIES[seat] if battle.fighters[enemy].hp]
    named = [_target(battle, seat, word, False) for word in rest[:1]] or enemies * (len(enemies) == 1)
    return (SEPARATOR.join([card, *named]), *rest[1:])


def _order(words: list[str]) -> Words:
    """Reads "ask me", "10+" and "at least 10 or fatal"."""
    order = [word.rstrip("+") or word for word in words[2:3]]
    return (*words[:2], *order, *(word for word in words[3:] if word not in ("me", "fatal")))


def _target(battle: Battle, seat: int, word: str, wants_tile: bool) -> str:
    for other, fighter in enumerate(battle.fighters):
        called = other == seat and word in ("me", "self")
        named = called or word == fighter.character or (word == "villain" and other == VILLAIN)
        if fighter.tile != NOWHERE and (named or BY_NAME.get(word) == fighter.tile):
            return NAMES[fighter.tile] if wants_tile else fighter.character
    return word
