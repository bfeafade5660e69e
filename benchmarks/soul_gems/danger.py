"""The assault search: how near it comes to the best, and what a panel's danger costs."""

import time
from statistics import quantiles

from benchmarks.soul_gems import exhaustive
from benchmarks.soul_gems.matches import play
from engine.soul_gems.content.board import BLACK, king_of
from engine.soul_gems.game import SoulGems
from engine.soul_gems.players.normal import normal
from engine.soul_gems.rules.danger import threat_to
from engine.soul_gems.rules.search import best, offers
from engine.soul_gems.rules.state import State


def accuracy(rules: SoulGems, positions: int, seed: str) -> dict[str, str]:
    """Against the exhaustive search, on those positions that hold an assault of 20% or more."""
    found = []
    for number in range(positions):
        state = exhaustive.siege(f"{seed} {number}", rules.settings)
        king = king_of(state.board, BLACK)
        if (chance := exhaustive.best_chance(state, rules.settings, king)) >= 0.2:
            offer = offers.best_offer(state, rules.settings, king)
            found.append((chance, offer.chance if offer else 0))
    gaps = [100 * (chance - ours) for chance, ours in found]
    return {
        "assaults": str(len(found)),
        "silent": str(sum(not ours for _, ours in found)),
        "over 10 points short": str(sum(gap > 10 for gap in gaps)),
        "most points short": f"{max(gaps, default=0):.1f}",
    }


def panel_time(rules: SoulGems, games: int, seed: str) -> dict[str, str]:
    """The CPU time of the alarm and the dangers at the start of each turn, with no search remembered."""
    starts, times = list[State](), []
    for number in range(games):
        play(rules, normal, normal, f"{seed} {number}", starts.append)
    for state in starts:
        for remembered in (best.best_assault, offers.best_offer, offers.standing_offer, threat_to):
            remembered.cache_clear()
        began = time.process_time()
        rules.alarm(state, state.seat, ())
        rules.dangers(state, state.seat, ())
        times.append(1000 * (time.process_time() - began))
    cuts = quantiles(times, n=100, method="inclusive")
    return {
        "panels": str(len(times)),
        "median": f"{cuts[49]:.1f} ms",
        "99th": f"{cuts[98]:.1f} ms",
        "longest": f"{max(times):.1f} ms",
    }
