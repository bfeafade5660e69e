"""Orchard: the smallest game that meets the contract. docs/adding-a-game.md explains it."""

from engine.core.events import events_in
from engine.core.game import Game
from tests.example_game import events
from tests.example_game.rules import Orchard, State

CREDIT = "Orchard is Longtable's own."
GUIDE = f"""# Orchard

{CREDIT}

## How to play

Eight trees stand in a row, each with a die's roll of apples. On your turn, `pick` a tree and take its apples.
The trees on either side of it grow two more, unless they are bare. When all are bare, the most apples win.
"""

GAME = Game(
    id="orchard",
    name="Orchard",
    blurb="Pick the most apples, from trees that grow as their neighbours are picked.",
    credit=CREDIT,
    rules=Orchard,
    state_type=State,
    events=events_in(events),
    guide=lambda _: GUIDE,
    usual_turns=4,
)
