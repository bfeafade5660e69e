"""Packs and their rows, as a designer might write them."""

from engine.registry import read_pack
from tests.engine.cataclysm.generated import file_of


def pack(**sections):
    return read_pack(file_of(**sections))


def card(name="Zap", **fields):
    usual = {"skills": "arcana", "cost": 1, "target": "self"}
    return {"name": name, **usual, **fields}


def attack(name="Zap", **fields):
    return card(name, **{"target": "enemy", "reach": 5, "power": 5, "effects": "damage"} | fields)


def hero(name="Wren", **fields):
    talents = [attack(f"{name} One"), card(f"{name} Two", effects="guard 10")]
    special = {"name": "Hide", "kind": "armour", "amount": 1}
    return {"name": name, "hp": 90, "special": special, "talents": talents, **fields}


def drawing(*changes, between=""):
    """Flat ground, but for each (row, column, symbol), counted from the top left."""
    rows = [["."] * 15 for _ in range(15)]
    for row, column, symbol in changes:
        rows[row - 1][column - 1] = symbol
    return {"name": "Plain", "rows": "\n".join(between.join(row) for row in rows)}
