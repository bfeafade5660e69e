from images.canvas import Canvas
from images.painter import Painter
from images.theme import GOLD, GREEN, INK, MARGIN, MUTED, PANEL, TEXT, WIDTH
from tests.example_game.events import Picked
from tests.example_game.rules import TREES


def board(scene):
    view, canvas = scene.view, Canvas.blank(WIDTH, 380)
    just_picked = [event.tree for event in view.events if isinstance(event, Picked)][-1:]
    for place, (tree, apples) in enumerate(zip(TREES, view.table.trees, strict=True)):
        x = 88 + 112 * place
        canvas.disc((x, 230), 50, GREEN if apples else PANEL, GOLD if tree in just_picked else None, 6)
        canvas.text((x, 230), str(apples or ""), 56, INK, "bold", "centre")
        canvas.text((x, 322), tree, 44, MUTED, align="centre")
    for seat, (name, apples) in enumerate(zip(scene.names, view.table.baskets, strict=True)):
        colour = GOLD if seat in view.status.waiting_on else TEXT
        canvas.text((MARGIN + 10, 56 + 64 * seat), f"{apples} for {name}", 44, colour, room=WIDTH - 80)
    return canvas.picture(view.rules.describe(view.table))


PAINTER = Painter(board)
