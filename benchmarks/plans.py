"""Whether one plan dominates Soul Gems: `normal` with one habit changed, against plain `normal`."""

from collections.abc import Callable
from random import Random
from typing import Any
from unittest.mock import patch

from engine.act import Act
from engine.edition import edition
from engine.game import Advice, Player
from engine.simulation import rate
from engine.soul_gems.planning.style import Style
from engine.soul_gems.players import tactics
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.normal import normal, plan
from engine.soul_gems.state import KINGS, UPKEEP, State

MATCHES = 300


def habit(opening: Callable[[Draft], object] | None = None, **style: Any) -> Player:
    def player(rules: Any, state: State, rng: Random) -> Advice:
        if state.phase < UPKEEP:
            return normal(rules, state, rng)
        draft = Draft(state, rules.variant)
        if opening and state.turn <= 2 and state.phase == UPKEEP:
            opening(draft)
        return plan(draft, Style(**style)).advice()

    return player


def without_runners(rules: Any, state: State, rng: Random) -> Advice:
    with patch("engine.soul_gems.players.normal.runners", return_value=[]):
        return normal(rules, state, rng)


def wins(player: Player, colour: int, rules: Any, number: int) -> bool:
    rng, act, state = Random(f"players {number}"), Act.imagined(Random(f"dice {number}")), State(0, KINGS)
    while state.winner is None and state.turn <= 400:
        advice = (player if state.mover == colour else normal)(rules, state, rng)
        for words in (advice.words, *advice.then):
            state = rules.apply(state, state.mover, words, act)
    return state.winner == colour


PLANS: tuple[tuple[str, Player, str, tuple[int, ...]], ...] = (
    ("no change, as White", normal, "until-hit", (0,)),
    ("knight to d8 on turn 1", habit(tactics.block_queen), "until-hit", (0,)),
    ("knight to d1 on turn 1", habit(tactics.block_queen), "until-hit", (1,)),
    ("no change, as White", normal, "unlimited", (0,)),
    ("knight to d8 on turn 1", habit(tactics.block_queen), "unlimited", (0,)),
    ("knight to d1 on turn 1", habit(tactics.block_queen), "unlimited", (1,)),
    ("three pawns run every turn", habit(runners=3), "until-hit", (0, 1)),
    ("eight pawns run every turn", habit(runners=8), "until-hit", (0, 1)),
    ("no pawns run after a break", without_runners, "until-hit", (0, 1)),
    ("strikes at the Gem only for 5 or less", habit(strike_reserve=10_000), "until-hit", (0, 1)),
)


def main() -> None:
    for name, player, attacks, colours in PLANS:
        rules = edition("soul-gems", {"attacks": attacks}).rules
        won = sum(wins(player, colours[number % len(colours)], rules, number) for number in range(MATCHES))
        print(f"{name} ({attacks}): {rate(won, MATCHES)}", flush=True)
