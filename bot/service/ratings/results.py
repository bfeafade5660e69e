"""The one place that decides whose a result is, and that moves ratings by it.

A seat's result belongs to whoever began the match in it. If they gave up any seat, it counts for them
only as a loss. A substitute has none.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean
from typing import Any

from sqlalchemy.orm import aliased
from sqlmodel import col, select

from bot.service.matches import stakes
from bot.service.matches.stored import StoredMatch
from bot.service.past.holders import succession
from bot.service.ratings import model
from bot.service.ratings.model import Skill
from bot.service.transaction import Transaction
from bot.store.tables import RatingRow, ResultRow
from bot.values import Person, Score
from engine.core.contract import Outcome
from engine.core.events import Ending
from engine.core.game import Game, Level

ESTABLISHED = 3
"""A rating is provisional until it has met this many opponents."""

_Key = tuple[int, str]
"""A person and a side."""


@dataclass(frozen=True)
class RatingChange:
    name: str
    rating: int
    change: int


def record(tx: Transaction, stored: StoredMatch, outcome: Outcome) -> None:
    """Keep the result. If it replaces one, every later rating that it bears on is worked out again."""
    row = stored.row
    unrated = stakes.unrated_if_it_ends(stored, outcome.ending)
    if stakes.counts(stored) and stakes.unrated_by_terms(stored) is None:
        row.rated, row.unrated = unrated is None, unrated
    results = of_match(tx, stored.id)
    later = _since(tx, stored, results) if results else []
    before = _take_back(tx, later)
    for key in before.keys() & _by_person(results).keys():
        before[key].opponents = 0  # Counted again, since this match may no longer be rated.
    results = results or _new_results(tx, stored, outcome)
    for result in results:
        result.score, result.rated = _score(outcome, result.seat), row.rated
    _apply(tx, stored.game, later or results, before)


def of_match(tx: Transaction, match_id: int) -> list[ResultRow]:
    return list(
        tx.db.exec(select(ResultRow).where(ResultRow.match_id == match_id).order_by(col(ResultRow.seat)))
    )


def rating_changes(tx: Transaction, match_id: int) -> list[RatingChange]:
    """What this match, and no other, did to each rating."""
    moved = {result.user_id: result for result in of_match(tx, match_id) if result.user_id}
    return [
        RatingChange(result.name, result.rating, result.rating - _skill(result).shown)
        for result in moved.values()
        if result.rating is not None
    ]


def _score(outcome: Outcome, seat: int) -> Score:
    if outcome.ending.is_void:
        return Score.VOID
    return Score.WIN if seat in outcome.winners else Score.LOSS if outcome.winners else Score.DRAW


def _new_results(tx: Transaction, stored: StoredMatch, outcome: Outcome) -> list[ResultRow]:
    holders = succession(tx, stored)
    owners = holders.at(0)
    leavers = {owner for seat, owner in enumerate(owners) if holders.was_given_up(seat)}
    vanished = outcome.ending in (Ending.FORFEIT, Ending.EMPTY_BANK, Ending.NO_SHOW, Ending.DESERTED)
    results = [
        ResultRow(
            match_id=stored.id,
            seat=seat,
            guild_id=stored.row.guild_id,
            game=stored.row.game,
            side=stored.game.side_of(seat).name,
            user_id=owner.id if isinstance(owner, Person) else None,
            name=owner.name if isinstance(owner, Person) else "",
            computer=owner if isinstance(owner, Level) else None,
            score=_score(outcome, seat),
            stayed=not any(_same(owner, leaver) for leaver in leavers),
            finished=not holders.was_given_up(seat) and not (vanished and seat not in outcome.winners),
            ended_at=tx.now,
        )
        for seat, owner in enumerate(owners)
    ]
    tx.db.add_all(results)
    return results


def _same(first: object, second: object) -> bool:
    return isinstance(first, Person) and isinstance(second, Person) and first.id == second.id


def _since(tx: Transaction, stored: StoredMatch, results: Sequence[ResultRow]) -> list[ResultRow]:
    """These results and the rated ones after them. One with no skills kept needs the whole ladder."""
    start = 0 if results[0].mu is None else min(result.id for result in results)
    query = select(ResultRow).where(
        ResultRow.guild_id == stored.row.guild_id,
        ResultRow.game == stored.row.game,
        ResultRow.id >= start,
        col(ResultRow.rated) | (col(ResultRow.match_id) == stored.id),
    )
    return list(tx.db.exec(query.order_by(col(ResultRow.id))))


def _moves(result: ResultRow) -> bool:
    return result.rated and result.user_id is not None and (result.stayed or result.score is Score.LOSS)


def _by_match(results: Iterable[ResultRow]) -> Iterable[list[ResultRow]]:
    return (list(seats) for _, seats in groupby(results, key=lambda result: result.match_id))


def _by_person(results: Iterable[ResultRow]) -> dict[_Key, list[ResultRow]]:
    found: dict[_Key, list[ResultRow]] = {}
    for result in results:
        if result.user_id:
            found.setdefault((result.user_id, result.side), []).append(result)
    return found


def _skill(result: ResultRow) -> Skill:
    return Skill() if result.mu is None or result.sigma is None else Skill(result.mu, result.sigma)


def _rating(tx: Transaction, result: ResultRow, known: dict[_Key, RatingRow]) -> RatingRow:
    """The person's rating; for a newcomer, one that is not stored yet."""
    key = result.user_id or 0, result.side
    if key not in known:
        fields: dict[str, Any] = {
            "guild_id": result.guild_id,
            "game": result.game,
            "side": result.side,
            "user_id": key[0],
        }
        known[key] = tx.db.get(RatingRow, fields) or RatingRow(
            **fields, name="", mu=Skill().mu, sigma=Skill().sigma
        )
    return known[key]


def _count(rating: RatingRow, score: Score, step: int) -> None:
    rating.wins += step if score is Score.WIN else 0
    rating.draws += step if score is Score.DRAW else 0
    rating.losses += step if score is Score.LOSS else 0


def _take_back(tx: Transaction, results: Sequence[ResultRow]) -> dict[_Key, RatingRow]:
    """Put every rating back to where it stood before these results."""
    ratings: dict[_Key, RatingRow] = {}
    for seats in _by_match(results[::-1]):
        for result, *_ in _by_person(filter(_moves, seats)).values():
            rating = _rating(tx, result, ratings)
            rating.mu, rating.sigma, rating.history = *_skill(result), rating.history[:-1]
            _count(rating, result.score, -1)
    return ratings


def _apply(tx: Transaction, game: Game, results: Sequence[ResultRow], ratings: dict[_Key, RatingRow]) -> None:
    for seats in _by_match(results):
        for result in seats:
            result.rating = None
            if result.user_id:
                rating = _rating(tx, result, ratings)
                result.mu, result.sigma = rating.mu, rating.sigma
            else:
                result.mu, result.sigma = _skill(result)
        if seats[0].rated:
            _rate(tx, game, seats, ratings)
    for rating in ratings.values():
        if rating.history:
            tx.db.add(rating)
            if rating.opponents < ESTABLISHED:
                rating.opponents = max(rating.opponents, _opponents_met(tx, rating))
        elif rating in tx.db:
            tx.db.delete(rating)


def _rate(tx: Transaction, game: Game, seats: list[ResultRow], ratings: dict[_Key, RatingRow]) -> None:
    sides = [[_skill(seats[seat]) for seat in side.seats] for side in game.sides]
    rated = model.rate(sides, [seats[side.seats[0]].score for side in game.sides])
    after = dict(zip(game.seats, (skill for side in rated for skill in side), strict=True))
    for theirs in _by_person(filter(_moves, seats)).values():
        rating = _rating(tx, theirs[0], ratings)
        skill = Skill(*map(fmean, zip(*(after[result.seat] for result in theirs), strict=True)))
        rating.name, rating.mu, rating.sigma = theirs[0].name, *skill
        rating.history = [*rating.history, skill.shown]
        _count(rating, theirs[0].score, 1)
        for result in theirs:
            result.rating = skill.shown


def _opponents_met(tx: Transaction, rating: RatingRow) -> int:
    theirs = aliased(ResultRow)
    query = (
        select(theirs.user_id)
        .join(ResultRow, col(ResultRow.match_id) == theirs.match_id)
        .where(
            ResultRow.user_id == rating.user_id, ResultRow.guild_id == rating.guild_id, col(ResultRow.rated)
        )
        .where(ResultRow.game == rating.game, ResultRow.side == rating.side, theirs.user_id != rating.user_id)
        .where((col(theirs.side) != rating.side) | (col(theirs.side) == ""))
    )
    return len(tx.db.exec(query.distinct().limit(ESTABLISHED)).all())
