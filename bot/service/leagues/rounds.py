"""Moving a season on, one small transaction at a time. What is left to do is always in the database."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from sqlmodel import col, insert, select

from bot import tournament
from bot.service.leagues import deadlines, info, posts, scoring, stored
from bot.service.leagues.letters import RoundPaired
from bot.service.matches import starting
from bot.service.people import blocks
from bot.service.transaction import Transaction
from bot.store.tables import EntrantRow, LeagueRow, PairingRow
from bot.tournament import Format, Pairing, Points, Result, Shape
from bot.values import DAY, LeagueStage, Membership, Terms
from engine.core.events import Ending
from engine.registry import find_game


@dataclass(frozen=True)
class Draw:
    """All that pairing needs, so that it can be done outside any transaction."""

    version: int
    format: Format
    shape: Shape
    entrants: Sequence[int]
    history: Sequence[Pairing]
    points: Points
    rounds: int
    """The most to pair now."""


@dataclass(frozen=True)
class Step:
    """Something was done, and there may be more."""

    match_id: int | None = None
    """The match that it posted in."""
    needs_pairing: bool = False


def due(tx: Transaction) -> list[int]:
    return list(tx.db.exec(select(LeagueRow.id).where(col(LeagueRow.due_at) <= tx.now)))


def step(tx: Transaction, league_id: int) -> Step | None:
    """Do the next thing that is due, if there is one."""
    league = tx.db.get(LeagueRow, league_id)
    if league is None or league.stage is not LeagueStage.RUNNING:
        return None
    for pairing in stored.unfinished(tx, league, col(PairingRow.match_id).is_(None), limit=1):
        _begin(tx, league, pairing)
        return Step(pairing.match_id)
    if league.posted_rounds < league.paired_rounds:
        # Only now is there a thread for each table to link to.
        for number in range(league.posted_rounds + 1, league.paired_rounds + 1):
            posts.announce(tx, league, RoundPaired(league.id, number))
        league.posted_rounds = league.paired_rounds
        posts.refresh(tx, league)
    if league.deadline is None or not stored.unfinished(tx, league, limit=1):
        return Step(needs_pairing=True)
    if league.deadline <= tx.now:
        if overdue := deadlines.next_overdue(tx, league):
            deadlines.decide(tx, league, overdue)
            return Step(overdue.match_id)
        deadlines.put_off(tx, league)
    warning = league.deadline - deadlines.warning_time(league)
    if warning <= tx.now:
        for pairing in stored.unfinished(tx, league, ~col(PairingRow.warned), limit=1):
            deadlines.warn(tx, league, pairing)
            return Step(pairing.match_id)
    league.due_at = warning if warning > tx.now else league.deadline
    return None


def draw_for(tx: Transaction, league_id: int) -> Draw:
    league = info.look_up(tx, league_id)
    entrants, paired = league.still_in, league.open_rounds.stop - 1
    rounds = tournament.rounds_at_once(league.format, league.shape, len(entrants))
    # Left to itself, a round robin goes on until a late entrant has caught up.
    if most := league.planned_rounds if league.format is Format.SWISS else league.most_rounds:
        rounds = min(rounds, most - paired)
    return Draw(league.version, league.format, league.shape, entrants, league.history, league.points, rounds)


def pair(draw: Draw) -> list[Pairing]:
    """Pure, and for a large league slow. It gives nothing once the season is complete."""
    made: list[Pairing] = []
    for _ in range(draw.rounds):
        history = [*draw.history, *made]
        made += tournament.next_round(draw.format, draw.shape, draw.entrants, history, draw.points)
    return made


def keep_pairings(tx: Transaction, league_id: int, version: int, pairings: Sequence[Pairing]) -> None:
    """Open the new rounds, or with none end the season; unless anything has changed since the draw."""
    league = stored.load(tx, league_id)
    if league.version != version:
        return
    league.version += 1
    if not pairings:
        stored.end(tx, league, LeagueStage.FINISHED)
        scoring.crown(tx, league)
        posts.refresh(tx, league)
        return
    rows: list[dict[str, object]] = [
        {
            "league_id": league.id,
            "guild_id": league.guild_id,
            "round": pairing.round,
            "place": place,
            "sides": pairing.sides,
            "results": pairing.results,
            "unplayed": pairing.unplayed,
            "quitters": [],
            "warned": False,
            "ending": Ending.FORFEIT if pairing.unplayed else None,
            "ended_at": tx.now if pairing.is_over else None,
        }
        for number in range(pairings[0].round, pairings[-1].round + 1)
        for place, pairing in enumerate(each for each in pairings if each.round == number)
    ]
    tx.db.connection().execute(insert(PairingRow), rows)
    league.first_open_round, league.paired_rounds = pairings[0].round, pairings[-1].round
    league.deadline = tx.now + league.round_days * DAY


def _begin(tx: Transaction, league: LeagueRow, pairing: PairingRow) -> None:
    """Start its match. Whoever cannot be seated forfeits, and their teammates share their seats."""
    entrants = stored.by_number(tx, league, stored.seating_of(pairing))
    able = _able_to_sit(tx, list(entrants.values()))
    sides = [[number for number in side if number in able] for side in pairing.sides]
    pairing.quitters = sorted(entrants.keys() - able)
    if not all(sides):
        results = [Result.WIN if side else Result.LOSS for side in sides]
        scoring.settle(tx, pairing, results, Ending.FORFEIT, unplayed=True)
        return
    holders = [
        stored.person_of(entrants[number if number in able else cover])
        for side, present in zip(pairing.sides, sides, strict=True)
        for number, cover in zip(side, cycle(present))
    ]
    game, venue = find_game(league.game), stored.venue_of(league)
    match = starting.start_match(
        tx, Terms(game, venue, league.options, league.pace, league.friendly), holders
    )
    match.row.league_id, pairing.match_id = league.id, match.id


def _able_to_sit(tx: Transaction, entrants: Sequence[EntrantRow]) -> set[int]:
    """A block costs the match to whoever made it, or it would be a way to choose one's opponents."""
    present = {
        entrant.user_id: entrant.number
        for entrant in entrants
        if entrant.user_id and entrant.membership is Membership.IN and starting.has_room(tx, entrant.user_id)
    }
    if not blocks.any_between(tx, list(present), list(present)):
        return set(present.values())
    return {
        number
        for user_id, number in present.items()
        if present.keys().isdisjoint(blocks.blocked_by(tx, user_id))
    }
