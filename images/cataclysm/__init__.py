"""Pictures of Cataclysm."""

from engine.cataclysm.rules.lock_in import open_slots
from engine.cataclysm.rules.state import Table
from images.canvas import Picture
from images.cataclysm import board, cards, pack, sheet
from images.painter import Painter, Scene


def _panel(scene: Scene[Table]) -> Picture:
    """The board, but for the steps that choose a character, cards or points."""
    battle, seat = scene.view.table.battle, scene.view.seat
    verb = scene.focus.words[:1] if scene.focus else ()
    if seat is not None and not scene.view.status.outcome:
        if not battle.fighters[seat].character or verb in (("learn",), ("swap",), ("train",)):
            return sheet.draw(scene)
        if battle.phase == "lock-in" and battle.mover == seat and open_slots(battle):
            return sheet.offer(scene)
    return board.draw(scene)


PAINTER = Painter(
    board.draw, sheet.draw, cards.draw, pack=pack.draw, panel=_panel, detail=sheet.detail, zooms=True
)
