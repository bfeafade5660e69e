"""Matches between computer players, and what they add up to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf, sqrt
from random import Random
from statistics import median
from typing import Any

from engine.core.act import Tally
from engine.core.contract import IllegalAction, Outcome, Words
from engine.core.edition import decoded_content
from engine.core.game import Advice, Game
from engine.core.lineup import Lineup, Lot
from engine.core.packs.changes import from_standard
from engine.core.packs.schema import Change
from engine.match import Match
from engine.play.players import MOST_DECISIONS, Player, advise
from engine.registry import edition, find_game

_MOST_DRAWS = 100


class TooSlow(Exception):
    """A match was given up, since it had used all of its time."""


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
    content: str | None = None
    """As JSON. With it, the game lines up each match so that whatever is not standard gets played."""
    suspects: tuple[str, ...] = ()
    """The names of things that need more matches. Two matches in three go to them, by turns."""

    def suspect(self, number: int) -> str:
        return self.suspects[number // 3 % len(self.suspects)] if self.suspects and number % 3 else ""

    def lineup(self, number: int) -> Lineup:
        game = find_game(self.game)
        if self.content is None or game.packs is None:
            return Lineup()
        content, rng = decoded_content(game, self.content), Random(f"lineup:{self.seed}:{number}")
        suspect = self.suspect(number)
        wanted = [change for change in changes_in(game, self.content) if suspect in ("", change.name)]
        for _ in range(_MOST_DRAWS):
            lineup = game.packs.trial_picks(content, wanted, rng)
            if not suspect or any(lot.name == suspect for lot in lineup.lots):
                break
        return lineup

    def match(self, number: int) -> Match:
        game = find_game(self.game)
        content = decoded_content(game, self.content) if self.content else None
        usual = {} if self.plain else game.recommended_for(content)
        options = {**usual, **self.lineup(number).options, **self.options}
        return Match.begin(edition(self.game, options, self.content), f"{self.seed}:{number}".encode())


@dataclass(frozen=True)
class Played:
    owners: tuple[int, ...]
    """For each seat, which of the plan's two players sat in it."""
    outcome: Outcome
    rounds: int
    tallies: tuple[Tally, ...]
    turn_seconds: tuple[list[float], list[float]]
    lots: tuple[Lot, ...] = ()
    ran_on: bool = False
    """A turn had so many actions that it was ended for the computer."""
    suspect: str = ""


@lru_cache(maxsize=4)
def changes_in(game: Game, content_json: str) -> tuple[Change, ...]:
    return from_standard(game, decoded_content(game, content_json))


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


def play_out(plan: Plan, number: int, timer: Callable[[], float] = float, seconds: float = inf) -> Played:
    """Play a match to its end, or raise TooSlow once the timer has gone on by `seconds`."""
    deadline, lineup = timer() + seconds, plan.lineup(number)
    match, owners = opening(plan, number)
    rng, unplayed = Random(f"players:{plan.seed}:{number}"), list(lineup.actions)
    spent: defaultdict[tuple[int, int], float] = defaultdict(float)
    decisions: Counter[int] = Counter()
    while not match.outcome:
        seat, began = match.waiting_on[0], timer()
        if began > deadline:
            raise TooSlow
        if lined_up := _play_one_of(unplayed, match, seat):
            match = lined_up
            continue
        decisions[match.turn] += 1
        if decisions[match.turn] > 2 * MOST_DECISIONS:
            raise OverflowError("a turn never comes to an end")
        if decisions[match.turn] > MOST_DECISIONS:
            advice = Advice(tuple(match.default_action(seat).split()))
        else:
            advice = advise(match.edition, plan.players[owners[seat]], seat, match.table(seat), rng)
        if match.turn and match.status.interrupted is None:
            spent[owners[seat], match.turn] += timer() - began
        match = match.follow(seat, advice)
    first, second = ([time for (owner, _), time in spent.items() if owner == who] for who in (0, 1))
    tallies = tuple(tally for entry in match.log for tally in entry.tallies)
    lots = _lots_in_force(plan, lineup, unplayed)
    ran_on = max(decisions.values(), default=0) > MOST_DECISIONS
    return Played(
        owners,
        match.outcome,
        match.status.round,
        tallies,
        (first, second),
        lots,
        ran_on,
        plan.suspect(number),
    )


def _play_one_of(actions: list[tuple[int, Words]], match: Match, seat: int) -> Match | None:
    """Play the first of the seat's actions that is legal, and strike it off."""
    for actor, words in actions:
        if actor == seat:
            with suppress(IllegalAction):
                after = match.play_words(seat, words)
                actions.remove((actor, words))
                return after
    return None


def _lots_in_force(plan: Plan, lineup: Lineup, unplayed: list[tuple[int, Words]]) -> tuple[Lot, ...]:
    """Less those that the plan's own picks and options overruled."""
    verb = find_game(plan.game).pick_verb
    overruled: set[int | None] = {seat for seat, words in unplayed if words[0] == verb}
    if lineup.options.keys() & plan.options.keys():
        overruled.add(None)
    return tuple(lot for lot in lineup.lots if lot.seat not in overruled)


def wilson(wins: int, games: int, z: float = 1.96) -> tuple[float, float]:
    """The interval of a rate, by default at 95%."""
    if not games:
        return 0, 1
    share = wins / games
    centre = share + z * z / (2 * games)
    spread = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games))
    return abs(centre - spread) / (1 + z * z / games), (centre + spread) / (1 + z * z / games)


def rate(wins: int, games: int) -> dict[str, Any]:
    """A win rate with its 95% Wilson interval."""
    interval = [round(end, 3) for end in wilson(wins, games)]
    return {"games": games, "wins": wins, "rate": round(wins / games, 3), "interval": interval}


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
