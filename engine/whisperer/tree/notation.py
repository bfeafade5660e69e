"""Typed actions as tokens: names become ids and marks, whatever their case and spacing."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from engine.core.contract import IllegalAction, Words
from engine.core.notation import Vocabulary
from engine.core.packs.names import key_of
from engine.core.words import listed, split_words
from engine.whisperer.content.cards import Content
from engine.whisperer.content.codes import looks_like_code
from engine.whisperer.rules.field import PLAYER, Field, next_copy
from engine.whisperer.rules.setup import needs_deck
from engine.whisperer.rules.souls import Soul

_VOCABULARY = Vocabulary(
    {
        **dict.fromkeys(("cast", "summon"), "play"),
        **dict.fromkeys(("replace", "swap"), "mulligan"),
        **dict.fromkeys(("hit", "hits", "attacks"), "attack"),
        "pass": "end",
        "activate": "use",
        "target": "aim",
    },
    ("and", "a", "my", "their", "this", "for", "hand", "vanquishing", "returning"),
)
_PRICES = {"burst": "burst", "sequence": "sequence", "hightide": "high-tide", "tide": "high-tide"}
_OPPONENT = frozenset(("opponent", "face", "enemy"))
_LONGEST_NAME = 7
_DECK_FILLERS = frozenset(("deck", "starter", "choose", "pick", "use", "the"))
_PUNCTUATION = re.compile(r":(?=burst|sequence|high-tide)|->|[→.!()\"“”]")


def parse(content: Content, field: Field, seat: int, text: str) -> Words:
    words = split_words(text)
    if deck := _deck(content, words, needs_deck(field.state, seat)):
        return deck
    named = _VOCABULARY.tokens(_plain(field, words), partial(_token, content), _LONGEST_NAME)
    tokens = _with_verb(field, named)
    if not tokens:
        return ()
    verb, rest = tokens[0], _without_repeats(field, tokens)
    if (verb, *rest) in (("keep", "all"), ("mulligan", "none")):
        return ("keep",)
    if verb == "mulligan":
        return (verb, *_copies(list(field.state.sides[seat].hand) if rest == ["all"] else rest))
    if verb == "play":
        return (verb, *_play(field, rest))
    if verb == "attack" and rest:
        if rest == ["all", PLAYER]:
            return (verb, "all")
        is_several = len(rest) > 2 or rest[0] == "all" or "+" in rest[0]
        if is_several and (together := _together(field, rest[-1], rest[:-1])):
            return together
        attacker = _marked(rest[0], field.attackers(), field.own)
        return (verb, attacker, *(_marked(token, field.defenders(), field.enemies) for token in rest[1:]))
    if verb == "charge" and rest:
        return _charge(field, rest[0], rest[1:])
    if verb == "use" and len(rest) > 1 and rest[0] in field.cards:
        ability = field.cards[rest[0]].triggers.get("once-a-turn")
        return (verb, rest[0], _aimed(field, rest[1], field.aims(ability)), *rest[2:])
    if verb == "aim" and rest and field.state.stack:
        entry, ability = field.waiting()
        return (verb, _aimed(field, rest[0], field.aims(ability, entry.source)), *rest[1:])
    return (verb, *rest)


def _deck(content: Content, words: list[str], choosing: bool) -> Words:
    """The action, if these words choose a deck. While decks are being chosen its name alone will do."""
    has_verb = words[:1] == ["deck"]
    if not (has_verb or choosing):
        return ()
    name = "-".join(word for word in words if word not in _DECK_FILLERS)
    for typed in ("".join(words[has_verb:]), name):
        if starter := content.starters_by_name.get(key_of(typed)):
            return ("deck", starter.id)
    if not (has_verb or looks_like_code(name)):
        return ()
    return ("deck", name.upper() if looks_like_code(name) else name) if name else ("deck",)


def _plain(field: Field, words: list[str]) -> list[str]:
    """Without punctuation, and with an attacker ahead of what it attacks."""
    text = " ".join(_PUNCTUATION.sub(" ", " ".join(words)).split())
    text = re.sub(
        r"\bplayer ([12])\b", lambda seat: "yourself" if int(seat[1]) == field.seat + 1 else PLAYER, text
    )
    return re.sub(r"^(attack|hit) (.+) with (.+)", r"\1 \3 \2", text).split()


def _with_verb(field: Field, tokens: list[str]) -> list[str]:
    """Led by one of our own verbs, where another word or the order implies it."""
    if not tokens:
        return tokens
    first = tokens[0]
    if len(tokens) > 1 and _VOCABULARY.verb(tokens[1]) == "attack":
        return ["attack", first, *tokens[2:]]
    if first in _PRICES.values() or first in field.cards:
        return ["use" if first in field.usable() and first not in field.side.hand else "play", *tokens]
    return [_VOCABULARY.verb(first), *tokens[1:]]


def _without_repeats(field: Field, tokens: list[str]) -> list[str]:
    """What follows the verb, with "B1 Reef Shark" and "enemy Reef Shark" each as one token."""
    rest = tokens[1:]
    # In these, a name beside a mark may well be another soul.
    if (tokens[0] in ("attack", "charge") and len(rest) <= 2) or any(
        field.cards[token].recursion for token in rest[:1] if token in field.cards and tokens[0] == "play"
    ):
        return rest
    cards = {soul.piece.mark: soul.card.id for soul in (*field.own, *field.enemies)}
    enemies = {name for soul in field.enemies for name in (soul.piece.mark, soul.card.id)}
    kept, rest = (rest[:1], rest[1:]) if tokens[0] == "play" else ([], rest)
    while rest:
        first, second = rest[0], "".join(rest[1:2])
        if cards.get(first) == second:
            del rest[1]
        elif cards.get(second) == first or (first == PLAYER and second in enemies):
            del rest[0]
        kept.append(rest.pop(0))
    return kept


def _token(content: Content, words: Sequence[str]) -> str | None:
    """The card, price or opponent that these words name."""
    key = key_of("".join(words))
    if card := content.by_name.get(key) or content.tokens_by_name.get(key):
        return card.id
    return PLAYER if len(words) == 1 and words[0] in _OPPONENT else _PRICES.get(key)


def _play(field: Field, tokens: list[str]) -> list[str]:
    prices = [token for token in tokens if token in _PRICES.values()]
    rest = [token for token in tokens if token not in prices]
    if not rest:
        return tokens
    card = field.cards.get(rest[0])
    if card is None:
        # Every word of a misspelt name, so that the refusal can suggest the right one.
        return ["-".join(takewhile(lambda word: word.isalpha() and word != PLAYER, rest)) or rest[0]]
    if not prices and card.bargain[0] and str(card.bargain[1]) in rest:
        prices = [card.bargain[0]]
    price = str(card.bargain[1] if prices else card.cost)
    head, rest = (
        [":".join([card.id, *dict.fromkeys(prices)])],
        [token for token in rest[1:] if token != price],
    )
    if rest and (legal := field.aims(card.on_play)):
        head.append(_aimed(field, rest.pop(0), legal))
    buried = field.offerings(card) if card.recursion else {}
    for token in rest:
        copy = next_copy(token, head[1:])
        spare = [soul for soul in field.own if soul.piece.mark not in head]
        head.append(copy if copy in buried else _marked(token, spare))
    return head


def _together(field: Field, target: str, team: list[str]) -> Words:
    """The action, if an attack names several souls and then their one target."""
    if target == PLAYER:
        named = {mark for token in _charge(field, target, team)[2:] for mark in token.split("+")}
        return ("charge", PLAYER) if named == {soul.piece.mark for soul in field.raiders()} else ()
    return _charge(field, target, team) if team else ()


def _charge(field: Field, target: str, team: list[str]) -> Words:
    if team == ["all"] and target == PLAYER:
        return ("charge", PLAYER)
    spare = [soul for soul in field.attackers() for _ in range(soul.attacks_left)]
    marks = [soul.piece.mark for soul in spare] if team == ["all"] else []
    for token in team if not marks else ():
        if token != "+":
            marks.append(_marked(token, spare, field.own))
            spare = [soul for soul in spare if marks.count(soul.piece.mark) < soul.attacks_left]
    return ("charge", _marked(target, field.defenders(), field.enemies), *marks)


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
