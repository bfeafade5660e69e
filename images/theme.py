"""The look that all pictures share: a dark table, parchment text and gold for what matters now."""

Colour = tuple[int, int, int]

WIDTH = 960
MARGIN = 28
"""Kept clear at the edges, since Discord crops previews."""
MIN_TEXT = 24
"""The smallest size that is still legible when the picture is 400 px wide."""
RADIUS = 16

TABLE: Colour = (22, 25, 35)
PANEL: Colour = (37, 42, 58)
LINE: Colour = (70, 77, 101)
TEXT: Colour = (243, 237, 223)
MUTED: Colour = (166, 172, 192)
INK: Colour = (14, 15, 21)
GOLD: Colour = (244, 195, 84)
"""Whose turn it is, and what happened last."""
GREEN: Colour = (98, 210, 145)
"""What may be chosen."""
RED: Colour = (238, 94, 90)
"""Harm."""
BLUE: Colour = (106, 176, 250)
VIOLET: Colour = (180, 140, 250)


def mix(first: Colour, second: Colour, amount: float) -> Colour:
    """The colour that lies `amount` of the way from the first to the second."""
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(first, second, strict=True))
    return red, green, blue
