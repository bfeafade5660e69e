"""Typed text as tokens."""

import re

from engine.contract import Words
from engine.soul_gems.board import LETTERS, NAMES, SQUARES, WORD, coloured
from engine.soul_gems.state import COLOUR, KINGS, State
from engine.words import split_words

_FILLERS = frozenset(
    "a an the my your to on at from with onto into as and own turn gem soul piece square then "
    "promote promoting spending until it hits hit most".split()
)
_VERBS = {"color": "colour", "place": "king", "tp": "teleport", "done": "end", "mend": "repair"}
_PIECES = {typed: kind for kind in LETTERS[0] for typed in (kind.lower(), WORD[kind].lower())}
_AMOUNT = re.compile(r"\b(lp|max)\s*[=:]?\s*(?=\d)|\b(lp|max)\s*=\s*")
_JOINED = re.compile(r"\b([a-h][1-8])\s*(?:->|[-x→–])?\s*([a-h][1-8])(?:=?([qrbn]))?\b")
_PREFIXED = re.compile(r"\b([kqrbnp])@?([a-h][1-8])\b")


def parse(state: State, text: str) -> Words:
    text = " ".join(split_words(text)).rstrip(".!").replace("at most ", "max=")
    text = _AMOUNT.sub(lambda found: f"{found[1] or found[2]}=", text)
    text = _PREFIXED.sub(r"\1 \2", _JOINED.sub(r"\1 \2 \3", text))
    typed = text.split()
    # A lone filler stays, so that half-typed "a" or "so" is refused by name and not read as nothing.
    words = [word for word in typed if word not in _FILLERS] or typed
    if not words:
        return ()
    verb, rest = _VERBS.get(words[0], words[0]), words[1:]
    if state.phase == COLOUR and verb in ("white", "black"):
        return ("colour", *words)
    if state.phase == KINGS and verb in SQUARES:
        return ("king", *words)
    if verb == "king":
        rest = [word for word in rest if word != "king"]
    elif verb == "summon" and rest:
        rest[0] = _PIECES.get(rest[0], rest[0])
    elif verb in ("move", "attack", "teleport", "steal"):
        rest = _squares(state, verb, rest)
        if verb == "attack" and "with" in typed[2:] and len(rest) > 1 and _is_enemy(state, rest[0]):
            rest[:2] = rest[1], rest[0]
    amounts = sorted(
        (word for word in rest if word.startswith(("lp=", "max="))), key=lambda word: word[0] == "l"
    )
    return (verb, *(word for word in rest if word not in amounts), *amounts)


def _is_enemy(state: State, word: str) -> bool:
    return word in SQUARES and state.board[SQUARES[word]] in LETTERS[1 - state.mover]


def _squares(state: State, verb: str, words: list[str]) -> list[str]:
    """Drop a piece's name before its square, and read a name alone as the only such piece's square."""
    result: list[str] = []
    for word, following in zip(words, [*words[1:], ""], strict=False):
        kind = _PIECES.get(word)
        if kind is None:
            result.append(word)
        elif verb == "move" and len(result) >= 2:
            result.append(kind)
        elif following not in SQUARES or state.board[SQUARES[following]].upper() != kind:
            enemy = verb == "steal" or (verb == "attack" and bool(result))
            piece = coloured(kind, state.mover ^ enemy)
            result.append(NAMES[state.board.index(piece)] if state.board.count(piece) == 1 else word)
    return result
