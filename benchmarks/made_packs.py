"""Packs whose worth is known: copies of standard things under new names, and plainly broken ones."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import cycle, islice, product
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import Any

import msgspec

from engine.core.edition import standard_content
from engine.core.packs.reading import Pack
from engine.registry import find_game, read_pack

EXAMPLES = sorted((Path(__file__).parent.parent / "examples").glob("*.toml"))


@dataclass(frozen=True)
class Case:
    game: str
    name: str
    body: str
    alarm: str = ""
    """Words that one alarm must hold, before and after a colon. Empty for a harmless pack."""

    @property
    def text(self) -> str:
        return f'game = "{self.game}"\nname = "{self.name}"\n{self.body}'

    def read(self) -> Pack:
        return read_pack(self.text.encode())


def copies(game_id: str, counts: Mapping[str, int] | None = None) -> str:
    """So many standard items of each section, under new names; or else as many as a pack may have."""
    game = find_game(game_id)
    names = ("Copy " + "".join(letters).title() for letters in product(ascii_lowercase, repeat=2))
    tables = []
    for section in game.packs.sections if game.packs else ():
        standard = msgspec.to_builtins(getattr(standard_content(game), section.field))
        if section.most is None:
            continue
        count = section.most if counts is None else counts.get(section.key, 0)
        for item in islice(cycle(Random(0).sample(standard, len(standard))), count):
            row = {key: value for key, value in _renamed(item, names).items() if key not in section.hidden}
            row |= {key: 0 for key in section.needed if key not in row}  # Stored content omits a 0.
            tables.append("\n".join([f"[[{section.key}]]", *_pairs(row)]))
    return "\n".join(tables) + "\n"


def _renamed(value: Any, names: Iterator[str]) -> Any:
    if isinstance(value, tuple | list):
        return [_renamed(each, names) for each in value]
    if not isinstance(value, dict):
        return value
    row = {key: _renamed(each, names) for key, each in value.items() if key != "id"}
    if "do" in row:
        row.setdefault("to", "you")  # Stored content omits it, and a pack's damage must say it.
    return row | {"name": next(names)} if "id" in value else row


def _pairs(row: Mapping[str, Any]) -> list[str]:
    return [f"{json.dumps(key)} = {_toml(value)}" for key, value in row.items() if value is not None]


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(_pairs(value))}}}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, tuple | list) else json.dumps(value)


_FEW_FOR_CATACLYSM = {"ability": 6, "character": 3, "map": 1}
_DOOM = """[[ability]]
name = "Doom"
skills = ["force"]
cost = 2
target = "enemy"
reach = 6
power = 20
effects = ["damage"]
"""
_TITAN = '[[card]]\nname = "Titan"\nelement = "earth"\ncost = 2\nattack = 8\nhealth = 8\n'
_DUD = """[[card]]
name = "Dud"
element = "fire"
kind = "swift"
cost = 10
[[card.abilities]]
effects = [{ do = "gain", amount = 1 }]
"""


def cases() -> list[Case]:
    cataclysm = copies("cataclysm", _FEW_FOR_CATACLYSM)
    whisperer, many = (copies("whisperer", {"card": count, "starter": 1}) for count in (6, 30))
    return [
        Case("whisperer", "7 copies", whisperer),
        Case("whisperer", "31 copies", many),
        Case("whisperer", "An 8/8 for 2 among 7", whisperer + _TITAN, "Wins too much: Titan"),
        Case("whisperer", "An 8/8 for 2 among 31", many + _TITAN, "Wins too much: Titan"),
        Case("whisperer", "1 life for 10", whisperer + _DUD, "Hardly ever used: Dud"),
        Case("soul-gems", "Small changes", "[numbers]\nrook_value = 6\nking_health = 18\nstarting_lp = 25"),
        Case("soul-gems", "A race to 60 LP", "[numbers]\nwinning_lp = 60", "Very short"),
        Case("soul-gems", "A King of 9 health", "[numbers]\nking_health = 9", "White won"),
        Case("soul-gems", "Strikes cost 200", "[numbers]\nstrike_price = 200", "Hardly ever used"),
        Case("cataclysm", "10 copies", cataclysm),
        Case("cataclysm", "A card among them", cataclysm + _DOOM, "Wins too much: Doom"),
        Case(
            "cataclysm", "Villain with double HP", '[[character]]\nname = "Baruka"\nhp = 500', "much: Baruka"
        ),
        Case("cataclysm", "Hero with 25 HP", '[[character]]\nname = "Sefa"\nhp = 25', "little: Sefa"),
    ]
