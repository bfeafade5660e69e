"""Typed text as tokens."""

import re

from engine.core.contract import Words
from engine.core.notation import Vocabulary
from engine.core.words import split_words
from engine.soul_gems.content.board import LETTERS, NAMES, SQUARES, WORD, coloured
from engine.soul_gems.rules.actions import COLOUR_CHOICES
from engine.soul_gems.rules.compounds.assault import CAP, PART, WITH
from engine.soul_gems.rules.compounds.batches import FINISHES
from engine.soul_gems.rules.state import COLOUR, KINGS, State

_FILLERS = (
    "a an my your their own from onto into as and then gem soul piece square "
    "promote promoting spending until it hit hits most"
)
_VOCABULARY = Vocabulary(
    {"color": "colour", "place": "king", "tp": "teleport", "mend": "repair", "advance": "march"},
    _FILLERS.split(),
)
_PIECES = {typed: kind for kind in LETTERS[0] for typed in (kind.lower(), WORD[kind].lower())}
_AMOUNT = re.compile(r"\b(lp|max)\s*[=:]?\s*(?=\d)|\b(lp|max)\s*=\s*")
_JOINED = re.compile(r"\b([a-h][1-8])\s*(?:->|[-x→–])?\s*([a-h][1-8])(?:=?([qrbn]))?\b")
_PREFIXED = re.compile(r"\b([kqrbnp])@?([a-h][1-8])\b")


def parse(state: State, text: str) -> Words:
    text = " ".join(split_words(text)).rstrip(".!").replace("at most ", "max=")
    text = _AMOUNT.sub(lambda found: f"{found[1] or found[2]}=", text)
    if compound := _compound(state, text.split()):
        return compound
    text = _PREFIXED.sub(r"\1 \2", _JOINED.sub(r"\1 \2 \3", text))
    typed = text.split()
    amounts = [word for name in ("max=", "lp=") for word in typed[1:] if word.startswith(name)]
    typed = [word for word in typed if word not in amounts]
    if typed[:1] == ["attack"] and "with" in typed:
        middle = typed.index("with")
        typed = ["attack", *typed[middle:], *typed[1:middle]]
    # A lone filler stays, so that half-typed "a" or "so" is refused by name and not read as nothing.
    words = _VOCABULARY.without_fillers(typed) or typed
    if not words:
        return ()
    verb, rest = _VOCABULARY.verb(words[0]), words[1:]
    if state.phase == COLOUR and verb in COLOUR_CHOICES:
        return ("colour", *words)
    if state.phase == KINGS and verb in SQUARES:
        return ("king", *words)
    if verb == "king":
        rest = [word for word in rest if word != "king"]
    elif verb == "muster" or (verb == "summon" and len(rest) > 3):
        return ("muster", *_summons(rest), *amounts)
    elif verb == "march":
        rest = [word for word in rest if word not in ("p", "pawn", "pawns")]
    elif verb == "summon" and rest:
        rest[0] = _PIECES.get(rest[0], rest[0])
    elif verb in ("move", "attack", "teleport", "steal"):
        rest = _squares(state, verb, rest)
    if verb == "attack" and "until" in typed and "max=" not in text:
        rest.append("max=")  # Refused with an example, where a single try would mislead.
    return (verb, *rest, *amounts)


def _compound(state: State, typed: list[str]) -> Words:
    """An assault, or a way to finish the turn; () for anything else."""
    words = _VOCABULARY.without_fillers(typed)
    if "-".join(words) in FINISHES:
        return ("-".join(words),)
    if words[:1] != ["assault"]:
        return ()
    caps = [word for word in words if word.startswith(CAP)]
    named = [word for word in words[1:] if word not in caps]
    target_length = 2 if len(named) > 1 and _PIECES.get(named[0]) and _holds(state, *named[:2]) else 1
    target = _squares(state, "steal", named[:target_length])
    parts = [_part(word) for word in _squares(state, "teleport", named[target_length:])]
    joint = [WITH] if parts or WITH in typed else []
    return ("assault", *target, *joint, *parts, *caps)


def _holds(state: State, name: str, square: str) -> bool:
    return square in SQUARES and state.board[SQUARES[square]].upper() == _PIECES[name]


def _part(word: str) -> str:
    word = re.sub("->|[→–]", "-", word)
    return word.capitalize() if PART.fullmatch(word.capitalize()) else word


def _summons(words: list[str]) -> list[str]:
    """Join each piece to the square after it."""
    tokens: list[str] = []
    for word in words:
        if word in SQUARES and tokens and tokens[-1] in LETTERS[0]:
            tokens[-1] += word
        else:
            tokens.append(_PIECES.get(word, word))
    return tokens


def _squares(state: State, verb: str, words: list[str]) -> list[str]:
    """Drop a piece's name before its square, and read a name alone as the only such piece's square."""
    result: list[str] = []
    for word, following in zip(words, [*words[1:], ""], strict=False):
        kind = _PIECES.get(word)
        if kind is None:
            result.append(word)
        elif verb == "move" and len(result) >= 2:
            result.append(kind)
        elif not _holds(state, word, following):
            enemy = verb == "steal" or (verb == "attack" and bool(result))
            piece = coloured(kind, state.mover ^ enemy)
            result.append(NAMES[state.board.index(piece)] if state.board.count(piece) == 1 else word)
    return result
