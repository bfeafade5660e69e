"""Opponents that no lobby offers. Good options must neither reward nor rule out those who save up."""

from itertools import product
from random import Random

from msgspec.structs import replace

from benchmarks.soul_gems.matches import Player, play_styled
from engine.core.game import Advice
from engine.soul_gems.game import SoulGems
from engine.soul_gems.players.advice import advice
from engine.soul_gems.players.hard.ambush.lookahead import best_line
from engine.soul_gems.players.normal import normal
from engine.soul_gems.players.style import Style
from engine.soul_gems.rules.state import UPKEEP, State

FOR_EVER = 200


HABITS = tuple(product((4, 6, 9, FOR_EVER), (False, True), (0, 3), (False, True)))
"""The arguments that `hoarder` is tried with."""


def hoarder(style: Style, turns: int, strikes: bool, shelter: int, floods: bool) -> Player:
    """For `turns` turns it fields nothing but guards for its King, and saves.

    Then it `floods` the board as fast as it may, or else goes on as the style would.
    """
    saving = replace(
        style,
        army=0,
        against_savers=(),
        pressure=0,
        plenty=10_000,
        shelter=shelter,
        runners=0,
        reluctance=30,
        sabotage=7 * strikes,
        strike_reserve=0,
    )
    spending = replace(style, army=max(style.army, 28), growth=30, against_savers=(), delay=0, reluctance=0)

    spending = spending if floods else replace(style)

    def player(rules: SoulGems, state: State, rng: Random) -> Advice:
        return play_styled(saving if (state.turn + 1) // 2 <= turns else spending, rules, state, rng)

    return player


def stranger(rules: SoulGems, state: State, rng: Random) -> Advice:
    """Ambush's look-ahead, whatever the options. Training must never use it."""
    return normal(rules, state, rng) if state.phase < UPKEEP else advice(best_line(state, rules.settings))
