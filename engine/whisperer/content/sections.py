"""The tables of Whisperer's data files and packs, and what a pack's rows may leave unsaid."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from engine.core.packs.names import key_of
from engine.core.packs.namesakes import Named
from engine.core.packs.schema import Row, Section, as_list
from engine.whisperer.content.cards import Card, Content, Starter
from engine.whisperer.content.vocabulary import ON_SOULS, WORDS

_ENTRY = re.compile(r"([0-9]{1,3}) ?[x×]? (.+)")
_OWN_TRIGGERS = dict.fromkeys(("enter", "enters", "play", "played"), "introduce") | dict.fromkeys(
    ("dies", "death", "falls", "destroyed"), "downfall"
)
"""Everyday words for a card's own coming and going. Their nearest spellings are about other cards."""


def _card(row: Row, before: Card | None) -> Row:
    if before is None:
        row = {"emblem": ""} | ({"kind": "soul"} if row.keys() & {"attack", "health"} else {}) | row
    if "abilities" not in row:
        return row
    kind = key_of(str(row.get("kind", before and before.kind)))
    return row | {"abilities": _each(row["abilities"], lambda ability: _ability(ability, kind))}


def _token(row: Row, before: Card | None) -> Row:
    return _card(row | {"kind": "soul"}, before)


def _ability(ability: Row, kind: str) -> Row:
    ability = dict(ability)
    for key, value in ability.items():
        if key_of(key) == "effects":
            ability[key] = _each(value, _effect)
        elif key_of(key) == "when" and (meant := _OWN_TRIGGERS.get(key_of(str(value)))):
            ability[key] = "cast" if meant == "introduce" and kind != "soul" else meant
    return _with_default(ability, "when", "cast") if kind == "swift" else ability


def _effect(effect: Row) -> Row:
    verb = next((key_of(str(value)) for key, value in effect.items() if key_of(key) == "do"), "")
    if verb == "summon":
        return _with_default(effect, "amount", 1)
    # Damage that names nobody must be asked about, and not be dealt to the card's owner.
    return _with_default(effect, "to", "target") if verb == "damage" or verb in ON_SOULS else effect


def _starter(row: Row, before: Starter | None) -> Row:
    if isinstance(row.get("cards"), str | list):
        row = row | {"cards": _counts(row["cards"])}
    if before is None:
        return {"blurb": "", "cards": {}} | row
    if row.get("like"):
        return {"cards": {}} | row
    return row | {"like": before.id} if "cards" in row else row


def _counts(listing: str | list[Any]) -> dict[str, int]:
    """From a deck list as it is exported: "3 Spark" on each line."""
    counts: Counter[str] = Counter()
    for line in listing.splitlines() if isinstance(listing, str) else map(str, listing):
        count, name = entry.groups() if (entry := _ENTRY.fullmatch(line.strip())) else ("1", line.strip())
        if name and not name.lower().startswith(("pack:", "#")):
            counts[name] += int(count)
    return dict(counts)


def _each(rows: Any, prepare: Callable[[Row], Row]) -> list[Any]:
    return [prepare(row) if isinstance(row, dict) else row for row in as_list(rows)]


def _with_default(row: Row, key: str, value: object) -> Row:
    return row if key in map(key_of, row) else row | {key: value}


SECTIONS = (
    Section("card", "cards", Card, 120, ("number",), ("kind", "emblem"), _card, WORDS, needed=("cost",)),
    Section(
        "token",
        "tokens",
        Card,
        30,
        ("number", "kind", "cost", "high_tide", "sequence", "burst", "recursion", "heavenborn"),
        ("emblem",),
        _token,
        judged=False,
    ),
    Section("starter", "starters", Starter, 16, (), ("blurb", "cards"), _starter),
)


def bodies(content: Content) -> list[Named]:
    """Cards and tokens, which a typed move names alike."""
    return [each for section in SECTIONS if section.kind is Card for each in section.named(content)]
