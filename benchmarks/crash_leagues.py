"""The crash trial's leagues: one season after another, and what must be true of them after the kills."""

import asyncio
from collections import Counter, defaultdict
from random import Random
from typing import Any

from sqlmodel import col, select

from benchmarks.offline import GUILD, open_league
from bot.application import Application
from bot.service.dispatch.parcels import Parcel
from bot.service.leagues import info, organising
from bot.service.leagues.info import LeagueInfo
from bot.service.leagues.letters import Crowned, RoundPaired
from bot.service.lifecycle import seating
from bot.service.matches.stored import load
from bot.service.transaction import Transaction
from bot.store.tables import LeagueRow, MatchRow
from bot.tournament import Format, Result
from bot.values import LeagueStage, Person, Stage
from engine.registry import GAMES

_CHAMPION = 0
"""In place of a round's number."""
_DEADLINES = 0.15
"""How often a round's deadline comes early, so that rounds overlap."""


async def play_seasons(app: Application, rng: Random) -> None:
    while True:
        await app.write(_move_on, rng)
        await asyncio.sleep(0.02)


def _move_on(tx: Transaction, rng: Random) -> None:
    """Start a league if none is running; or else a deadline comes, or someone resigns a match."""
    if not any(league.stage.is_open for league in info.leagues_in(tx, GUILD)):
        game, format = rng.choice(list(GAMES)), rng.choice(list(Format))
        organising.start(tx, open_league(tx, game, format, rng.randint(3, 7)))
    live = select(MatchRow.id).where(col(MatchRow.league_id).is_not(None), MatchRow.stage == Stage.LIVE)
    if rng.random() < _DEADLINES:
        for league in tx.db.exec(select(LeagueRow).where(col(LeagueRow.deadline).is_not(None))):
            league.deadline, league.due_at = tx.now, 0
            tx.leagues.add(league.id)
    elif matches := tx.db.exec(live).all():
        match_id = rng.choice(matches)
        loser = rng.choice(sorted(load(tx, match_id).people))
        seating.resign(tx, match_id, Person(loser, ""))


def what_it_says(parcel: Parcel) -> list[tuple[int, int, str]]:
    """A league's post, as its league, each of its rounds and who meets in it."""
    league, letter = parcel.league, parcel.letter
    if league and isinstance(letter, RoundPaired):
        return [(league.id, number, _tables(league, number)) for number in letter.rounds]
    return [(league.id, _CHAMPION, "")] if league and isinstance(letter, Crowned) else []


def _tables(league: LeagueInfo, number: int) -> str:
    return "".join(str(pairing.sides) for pairing in league.history if pairing.round == number)


def audit(tx: Transaction, posts: list[list[Any]]) -> tuple[Counter[str], list[str]]:
    posted: defaultdict[tuple[int, int], set[str]] = defaultdict(set)
    for league_id, number, tables in posts:
        posted[league_id, number].add(tables)
    totals: Counter[str] = Counter()
    faults = []
    for heading in info.leagues_in(tx, GUILD):
        league = info.look_up(tx, heading.id)
        rounds = range(1, league.open_rounds.stop)
        totals.update({"leagues": 1, "league rounds": len(rounds)})
        found = faults_in(tx, league)
        for number in rounds:
            # A knockout's round may gain ties after it has been posted.
            if not all(_tables(league, number).startswith(each) for each in posted[league.id, number]):
                found.append(f"round {number} was paired twice")
            if not posted[league.id, number]:
                found.append(f"no post for round {number}")
        if league.stage is LeagueStage.FINISHED and not posted[league.id, _CHAMPION]:
            found.append("no champion's post")
        if league.stage is LeagueStage.RUNNING and all(pairing.is_over for pairing in league.history):
            found.append("it has stalled")
        faults += [f"league {league.id}: {fault}" for fault in found]
    return totals, faults


def faults_in(tx: Transaction, league: LeagueInfo) -> list[str]:
    """Where a league's pairings disagree with each other, or with its matches."""
    turns = Counter((pairing.round, each) for pairing in league.history for each in pairing.entrants)
    found = [f"round {number} was paired twice" for (number, _), times in turns.items() if times > 1]
    matches = {row.id: row for row in tx.db.exec(select(MatchRow).where(MatchRow.league_id == league.id))}
    tables = {table.match_id: table.pairing for table in league.tables if table.match_id}
    if tables.keys() != matches.keys() or any(not (t.match_id or t.pairing.is_over) for t in league.tables):
        return [*found, "its matches are not one for each pairing"]
    for number, pairing in tables.items():
        row = matches[number]
        won = [side.seats[0] in row.winners for side in league.game.sides if row.ending]
        if [result is Result.WIN for result in pairing.results] != won:
            found.append(f"match {number} is not scored as it ended")
    return found
