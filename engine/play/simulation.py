"""Matches between computer players, and what they add up to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import median
from typing import Any

from engine.core.act import Tally
from engine.core.contract import Outcome
from engine.match import Match
from engine.play.players import Player, advise


@dataclass(frozen=True)
class Plan:
    game: str
    players: tuple[Player, Player]
    seed: str
    options: Mapping[str, str] = field(default_factory=dict)
    picks: tuple[str, ...] = ()
    """Decks or characters. Where sides are alike a pick follows its player; otherwise it is a seat's."""
    plain: bool = False
    """Options that are left out are the designers' own rules, and not the recommended ones."""

    def match(self, number: int) -> Match:
        return Match.new(self.game, f"{self.seed}:{number}".encode(), self.options, plain=self.plain)


@dataclass(frozen=True)
class Played:
    owners: tuple[int, ...]
    """For each seat, which of the plan's two players sat in it."""
    outcome: Outcome
    rounds: int
    tallies: tuple[Tally, ...]
    turn_seconds: tuple[list[float], list[float]]


def opening(plan: Plan, number: int) -> tuple[Match, tuple[int, ...]]:
    """Match `number` of the plan with its picks made, and who sits where. Players swap sides each match."""
    match = plan.match(number)
    game = match.edition.game
    owners = tuple((game.sides.index(game.side_of(seat)) + number) % 2 for seat in match.seats)
    if plan.picks and not game.pick_verb:
        raise ValueError(f"{game.name} has no decks or characters to choose.")
    if plan.picks and len(plan.picks) != len(match.seats):
        raise ValueError(f"Name one for each of the {len(match.seats)} seats, or 'any' to leave one open.")
    for seat in match.seats if plan.picks else ():
        pick = plan.picks[seat if game.side_of(seat).name else owners[seat]]
        if pick.lower() != "any":
            match = match.play(seat, f"{game.pick_verb} {pick}")
    return match, owners


def play_as(level: Player, match: Match, seat: int, rng: Random) -> Match:
    """Advise an awaited seat, and follow that advice."""
    return match.follow(seat, advise(match.edition, level, seat, match.table(seat), rng))


def play_out(plan: Plan, number: int, timer: Callable[[], float] = float) -> Played:
    match, owners = opening(plan, number)
    rng = Random(f"players:{plan.seed}:{number}")
    spent: defaultdict[tuple[int, int], float] = defaultdict(float)
    while not match.outcome:
        seat = match.waiting_on[0]
        began = timer()
        advice = advise(match.edition, plan.players[owners[seat]], seat, match.table(seat), rng)
        if match.turn and match.status.interrupted is None:
            spent[owners[seat], match.turn] += timer() - began
        match = match.follow(seat, advice)
    first, second = ([time for (owner, _), time in spent.items() if owner == who] for who in (0, 1))
    tallies = tuple(tally for entry in match.log for tally in entry.tallies)
    return Played(owners, match.outcome, match.status.round, tallies, (first, second))


def rate(wins: int, games: int) -> dict[str, Any]:
    """A win rate with its 95% Wilson interval."""
    share, z = wins / games, 1.96
    centre = share + z * z / (2 * games)
    spread = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games))
    interval = [round(abs(centre + sign * spread) / (1 + z * z / games), 3) for sign in (-1, 1)]
    return {"games": games, "wins": wins, "rate": round(share, 3), "interval": interval}


def summarise(plan: Plan, results: Iterable[Played]) -> dict[str, Any]:
    played = list(results)
    pinned = plan.match(0).edition
    game = pinned.game
    winners = Counter(result.owners[result.outcome.winners[0]] for result in played if result.outcome.winners)
    thinking = [[time for result in played for time in result.turn_seconds[who]] for who in (0, 1)]
    return {
        "games": len(played),
        "wins": [winners[0], winners[1]],
        "draws": len(played) - winners.total(),
        "median_turns": median(result.rounds for result in played),
        "game": game.id,
        "players": list(plan.players),
        "options": dict(pinned.options),
        "win_rates": [rate(winners[who], len(played)) for who in (0, 1)],
        "median_turn_seconds": [round(median(times), 4) if times else 0 for times in thinking],
        "longest_turn_seconds": [round(max(times, default=0), 4) for times in thinking],
        "sides": {
            side.name: rate(sum(side.seats[0] in result.outcome.winners for result in played), len(played))
            for side in game.sides
            if side.name
        },
        "endings": dict(Counter(result.outcome.way for result in played).most_common()),
        "usage": _usage(played),
        "pairings": _pairings(played, game.pick_verb) if len(game.seats) == 2 else {},
    }


def _usage(played: list[Played]) -> dict[str, dict[str, Any]]:
    """For each card, ability and so on: how often it was used, and how the seats that used it fared."""
    uses: Counter[tuple[str, str]] = Counter()
    fates: defaultdict[tuple[str, str], list[bool]] = defaultdict(list)
    for result in played:
        for tally, count in Counter(result.tallies).items():
            uses[tally.category, tally.subject] += count
            fates[tally.category, tally.subject].append(tally.seat in result.outcome.winners)
    usage: dict[str, dict[str, Any]] = {}
    for (category, subject), won in sorted(fates.items()):
        usage.setdefault(category, {})[subject] = {"uses": uses[category, subject]} | rate(sum(won), len(won))
    return usage


def _pairings(played: list[Played], category: str) -> dict[str, Any]:
    fates: defaultdict[str, list[bool]] = defaultdict(list)
    for result in played:
        picks = sorted((tally.subject, tally.seat) for tally in result.tallies if tally.category == category)
        if len(picks) == 2 and picks[0][0] != picks[1][0]:
            fates[f"{picks[0][0]} v {picks[1][0]}"].append(picks[0][1] in result.outcome.winners)
    return {pairing: rate(sum(won), len(won)) for pairing, won in sorted(fates.items())}
