"""What the types cannot check about the standard content, or a pack's."""

import re
from collections.abc import Iterator

from engine.core.packs.names import key_of
from engine.core.packs.problems import Path, Problem, unknown
from engine.core.words import quoted
from engine.whisperer.content.card_checks import card_problems
from engine.whisperer.content.cards import Content, Starter
from engine.whisperer.content.decks import DECK_SIZE, MAX_COPIES, copies_problem, size_problem
from engine.whisperer.content.sections import SECTIONS

STARTER_PREFIX = "starter-"
"""Leads a starter's id where it is looked up among cards."""

_MOVE_WORDS = (
    "play cast summon attack attacks hit hits charge use activate aim target end endturn done pass deck keep "
    "mulligan replace swap all none player opponent face enemy yourself burst sequence hightide tide "
    "a and at for hand my on the their this to turn with vanquishing returning"
)
MOVE_WORDS = frozenset(_MOVE_WORDS.split())
"""A card of such a name could not be told from the rest of a typed move."""
_MARK = re.compile("[ab][1-8]|player[12]")
_NAME = re.compile(r"[^\W\d_](?:[^\W_]|[ '’,.!?&-])*")


def problems(content: Content) -> Iterator[Problem]:
    bodies = [("token", token) for token in content.tokens] + [("card", card) for card in content.cards]
    yield from _names(content)
    starters = {STARTER_PREFIX + starter.id for starter in content.starters}
    numbers: set[int] = set()
    for section, card in bodies:
        path = (section, card.id)
        keys = {key_of(card.name), key_of(card.id)}
        if keys & MOVE_WORDS or any(map(_MARK.fullmatch, keys)) or card.id in starters:
            yield Problem(
                (*path, "name"), f"{quoted(card.name)} means something in a move. Add a word to it."
            )
        if section == "token" and (card.number or card.cost or card.kind != "soul"):
            yield Problem(path, "A token is a soul with no cost and no number.")
        if section == "card" and (not card.number or card.number in numbers):
            yield Problem((*path, "number"), "Every card needs a number of its own.")
        numbers.add(card.number)
        yield from card_problems(content, card, path)
    for starter in content.starters:
        yield from starter_problems(content, starter)
    if not content.starters:
        yield Problem((), f"No starter deck is left. Keep one, or write a [[starter]] of {DECK_SIZE} cards.")


def starter_problems(content: Content, starter: Starter) -> Iterator[Problem]:
    path: Path = ("starter", starter.id, "cards")
    if starter.like:
        others = [each.name for each in content.starters if each is not starter]
        cause = unknown(starter.like, "earlier starter", [name for name in others if name != starter.like])
        yield Problem(("starter", starter.id, "like"), cause)
    left_out = {key_of(name) for _, name in content.left_out}
    for name, count in starter.cards.items():
        card = content.by_name.get(key_of(name))
        if card and card.id == name:
            if count > MAX_COPIES:
                yield Problem((*path, card.name), copies_problem(card, count))
        elif token := content.tokens_by_name.get(key_of(name)):
            yield Problem((*path, name), f"{token.name} is a token, which no deck can hold.")
        elif key_of(name) in left_out:
            yield Problem((*path, name), f"{quoted(name)} is in leave_out, so no deck can hold it.")
        else:
            yield Problem((*path, name), unknown(name, "card", [card.name for card in content.cards]))
    if (size := sum(starter.cards.values())) != DECK_SIZE and not starter.like:
        hint = "A count of 0 takes a card out." if size > DECK_SIZE else ""
        yield Problem(path, f"{size_problem(size)} {hint}".rstrip())


def _names(content: Content) -> Iterator[Problem]:
    for each in (named for section in SECTIONS for named in section.named(content)):
        if each.name and not _NAME.fullmatch(each.name):
            cause = "A name starts with a letter, and has only letters, digits, spaces and ' - , . ! ? &"
            yield Problem((*each.path, "name"), cause)
