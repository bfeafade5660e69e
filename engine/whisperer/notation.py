"""Typed actions as tokens: names become ids and marks, whatever their case and spacing."""

import re

from engine.contract import IllegalAction, Words
from engine.whisperer.cards import Content, name_key
from engine.whisperer.decks import looks_like_code
from engine.whisperer.field import PLAYER, Field, next_copy
from engine.whisperer.souls import Soul
from engine.whisperer.text import listed
from engine.words import split_words

_VERBS = {
    **dict.fromkeys(("cast", "summon"), "play"),
    **dict.fromkeys(("pass", "done", "endturn", "end-turn"), "end"),
    **dict.fromkeys(("replace", "swap"), "mulligan"),
    "activate": "use",
    "target": "aim",
    "hit": "attack",
}
_PRICES = {"burst": "burst", "sequence": "sequence", "hightide": "high-tide", "tide": "high-tide"}
_FILLERS = frozenset(("at", "on", "to", "with", "and", "the", "a", "my", "for", "turn", "hand", "->", "→"))
_OPPONENT = frozenset(("opponent", "face", "enemy"))
_LONGEST_NAME = 4
_GLUED_PRICE = re.compile(r":(?=burst|sequence|high-tide)")


def parse(content: Content, field: Field, text: str) -> Words:
    words = split_words(text)
    if words and words[0] == "deck":
        name = "-".join(word for word in words[1:] if word not in ("deck", "starter"))
        return ("deck", name.upper() if looks_like_code(name) else name) if name else ("deck",)
    tokens = _named(content, split_words(_GLUED_PRICE.sub(" ", " ".join(words))))
    if not tokens:
        return ()
    if tokens[0] in _PRICES.values() or tokens[0] in content.by_id:
        tokens.insert(0, "play")
    verb, rest = _VERBS.get(tokens[0], tokens[0]), tokens[1:]
    if verb == "mulligan":
        return (verb, *_copies(rest))
    if verb == "play":
        return (verb, *_play(field, rest))
    if verb == "attack" and rest:
        if rest == ["all", PLAYER]:
            return (verb, "all")
        attacker = _marked(rest[0], field.attackers(), field.own)
        return (verb, attacker, *(_marked(token, field.defenders(), field.enemies) for token in rest[1:]))
    if verb == "use" and len(rest) > 1 and rest[0] in field.cards:
        ability = field.cards[rest[0]].triggers.get("once-a-turn")
        return (verb, rest[0], _aimed(field, rest[1], field.aims(ability)), *rest[2:])
    if verb == "aim" and rest and field.state.stack:
        entry, ability = field.waiting()
        return (verb, _aimed(field, rest[0], field.aims(ability, entry.source)), *rest[1:])
    return (verb, *rest)


def _named(content: Content, words: list[str]) -> list[str]:
    """With each run of words that names a card or a price as one token, and without filler."""
    tokens, at = [], 0
    while at < len(words):
        for length in range(min(_LONGEST_NAME, len(words) - at), 0, -1):
            key = name_key("".join(words[at : at + length]))
            card = content.by_name.get(key) or content.by_id.get(key)
            if card or key in _PRICES:
                tokens.append(card.id if card else _PRICES[key])
                break
        else:
            if words[at] not in _FILLERS:
                tokens.append(PLAYER if words[at] in _OPPONENT else words[at])
        at += length
    return tokens


def _play(field: Field, tokens: list[str]) -> list[str]:
    prices = [token for token in tokens if token in _PRICES.values()]
    rest = [token for token in tokens if token not in prices]
    if not rest:
        return tokens
    card, head = field.cards.get(rest[0]), [":".join([rest[0], *prices])]
    rest = rest[1:]
    if card and rest and (legal := field.aims(card.on_play)):
        head.append(_aimed(field, rest.pop(0), legal))
    buried = field.offerings(card) if card and card.recursion else {}
    for token in rest:
        copy = next_copy(token, head[1:])
        spare = [soul for soul in field.own if soul.piece.mark not in head]
        head.append(copy if copy in buried else _marked(token, spare))
    return head


def _copies(tokens: list[str]) -> list[str]:
    found: list[str] = []
    for token in tokens:
        found.append(next_copy(token, found))
    return found


def _aimed(field: Field, token: str, legal: list[int]) -> str:
    return _marked(token, [soul for soul in (*field.own, *field.enemies) if soul.piece.uid in legal])


def _marked(token: str, *groups: list[Soul]) -> str:
    """The mark of the soul that a card id stands for, from the first group that has one; else the token."""
    for souls in groups:
        named = [soul for soul in souls if soul.card.id == token]
        if len({(soul.attack, soul.health, soul.traits, soul.piece.stasis) for soul in named}) > 1:
            marks = listed([f"{soul.piece.mark.upper()} ({soul.stats})" for soul in named], "or")
            raise IllegalAction(f"Which {named[0].card.name}? Say {marks}.")
        if named:
            return named[0].piece.mark
    return token
