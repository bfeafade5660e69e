"""The numbers that a pack changes, a tile for each."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import asdict

from engine.core.packs.schema import Change
from engine.soul_gems.content.board import BLACK, WHITE
from engine.soul_gems.content.numbers import Content
from engine.soul_gems.content.packs import standard
from images.canvas import Canvas, Picture
from images.sketch import Point
from images.soul_gems.pieces import SOUL, TRAY, gem_sprite, piece_sprite
from images.theme import GOLD, GREEN, INK, MARGIN, MUTED, PANEL, RED, TEXT, WIDTH

_TILES = {
    "pawn_value": ("Pawn's value", "P"),
    "knight_value": ("Knight's value", "N"),
    "bishop_value": ("Bishop's value", "B"),
    "rook_value": ("Rook's value", "R"),
    "queen_value": ("Queen's value", "Q"),
    "king_value": ("King's value", "K"),
    "king_health": ("King's health", "K"),
    "starting_lp": ("Starting LP", "LP"),
    "starting_sp": ("Starting SP", "SP"),
    "winning_lp": ("Winning LP", "LP"),
    "income": ("Income", "gem"),
    "capture_reward": ("Capture reward", "SP"),
    "least_pass": ("Least Pass", "LP"),
    "summon_fee": ("Summon fee", "gem"),
    "jump_price": ("Jump price", "N"),
    "attack_price": ("Attack price", "×"),
    "steal_price": ("Steal price", "SP"),
    "strike_price": ("Strike price", "cracked"),
    "repair_price": ("Repair price", "broken"),
    "convert_price": ("Convert price", "SP"),
    "hit_chance": ("Hit chance", "%"),
    "steal_chance": ("Steal chance", "%"),
    "cracks_to_break": ("Cracks to break", "cracked"),
    "mends_to_repair": ("Mends to repair", "broken"),
}
"""Each number's label and emblem."""
_COINS = {"LP": GREEN, "SP": SOUL[WHITE], "×": RED, "%": GOLD}
_GEMS = {"gem": (WHITE, 0, False), "cracked": (BLACK, 3, False), "broken": (BLACK, 0, True)}
_TITLE, _HEIGHT, _GAP, _EMBLEM = 84, 132, 14, 46
_WIDTH = (WIDTH - 2 * MARGIN - _GAP) // 2


def pack(content: Content, _: Sequence[Change]) -> Picture | None:
    usual = asdict(standard().numbers)
    changed = [
        (*_TILES[key], usual[key], now) for key, now in asdict(content.numbers).items() if now != usual[key]
    ]
    if not changed:
        return None
    canvas = Canvas.blank(WIDTH, 2 * MARGIN + _TITLE + ceil(len(changed) / 2) * (_HEIGHT + _GAP) - _GAP)
    canvas.text((MARGIN, MARGIN + 30), content.pack, 52, TEXT, "bold", room=WIDTH - 2 * MARGIN)
    for place, (label, emblem, was, now) in enumerate(changed):
        left, top = MARGIN + place % 2 * (_WIDTH + _GAP), MARGIN + _TITLE + place // 2 * (_HEIGHT + _GAP)
        canvas.box((left, top, left + _WIDTH, top + _HEIGHT), PANEL)
        _emblem(canvas, emblem, (left + 16 + _EMBLEM, top + _HEIGHT / 2))
        x, y = left + 32.0 + 2 * _EMBLEM, top + 90
        canvas.text((x, top + 36), label, 36, TEXT)
        x += canvas.text((x, y), str(was), 38, MUTED, "bold")
        canvas.arrow((x + 10, y), (x + 48, y), MUTED, 6)
        canvas.text((x + 58, y), str(now), 50, GOLD, "bold")
    told = "; ".join(f"{label} {now}, from {was}" for label, _, was, now in changed)
    return canvas.picture(f"The numbers of {content.pack}. {told}.")


def _emblem(canvas: Canvas, emblem: str, centre: Point) -> None:
    if emblem in _GEMS:
        canvas.stamp(gem_sprite(*_GEMS[emblem], 2 * _EMBLEM), centre)
    elif emblem in _COINS:
        canvas.disc(centre, _EMBLEM, _COINS[emblem])
        canvas.text(centre, emblem, 48, INK, "bold", "centre")
    else:
        canvas.disc(centre, _EMBLEM, TRAY)
        canvas.stamp(piece_sprite(emblem, 78), centre)
