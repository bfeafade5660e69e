"""A trial's matches, each cut down to what its report needs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from math import inf
from traceback import format_exc

from engine.core.act import Tally
from engine.core.lineup import Lot
from engine.play.players import QUICK
from engine.play.simulation import Plan, Played, TooSlow, opening, play_out
from engine.registry import edition

STANDARD_MATCHES = 100
"""Enough to compare lengths and sides by. The pack's things need all the rest."""


@dataclass(frozen=True)
class Result:
    winners: tuple[int, ...]
    way: str
    rounds: int
    tallies: frozenset[Tally]
    lots: tuple[Lot, ...]
    ran_on: bool = False
    suspect: str = ""
    """What the match was lined up to try, which makes it no fair sample of the pack as a whole."""


@dataclass(frozen=True)
class Unfinished:
    traceback: str = ""
    """Of its crash. Empty if it was only too slow."""


def plan_for(game_id: str, content_json: str, seed: str = "trial") -> Plan:
    return Plan(game_id, (QUICK, QUICK), seed, content=content_json)


def standard_plan(plan: Plan) -> Plan:
    """The same without the pack, and without the picks or options that name the pack's own things."""
    same = replace(plan, content=edition(plan.game).content_json, seed=f"{plan.seed}:standard", suspects=())
    for each in (same, replace(same, picks=()), replace(same, options={})):
        try:
            opening(each, 0)
        except ValueError:
            continue
        return each
    return replace(same, picks=(), options={})


def attempt(
    plan: Plan, number: int, timer: Callable[[], float] = float, seconds: float = inf
) -> Played | Unfinished:
    try:
        return play_out(plan, number, timer, seconds)
    except TooSlow:
        return Unfinished()
    except Exception:
        return Unfinished(format_exc())


def result_of(tried: Played | Unfinished) -> Result | Unfinished:
    if isinstance(tried, Unfinished):
        return tried
    outcome, tallies = tried.outcome, frozenset(tried.tallies)
    return Result(
        outcome.winners, outcome.way, tried.rounds, tallies, tried.lots, tried.ran_on, tried.suspect
    )


def first_crash(attempts: Iterable[Played | Result | Unfinished]) -> str:
    """Its traceback, or "" if no match crashed."""
    return next((each.traceback for each in attempts if isinstance(each, Unfinished) and each.traceback), "")
