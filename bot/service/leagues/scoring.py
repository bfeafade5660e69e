"""From a match's result to its league's: who scores, and who never came."""

from collections.abc import Collection, Sequence

from sqlmodel import col, or_, select

from bot.service.leagues import bracket, holdups, posts, stored
from bot.service.leagues.letters import LeagueNews, News, ResultIn
from bot.service.matches.stored import StoredMatch
from bot.service.transaction import Transaction
from bot.store.tables import EntrantRow, LeagueRow, PairingRow, SeatRow, TenureRow
from bot.tournament import Format, Result
from bot.values import HOUR, Barrier, Hold, LeagueStage, Membership
from engine.core.events import Ending

_FAIR_CHANCE = 12 * HOUR
"""Whoever has kept a table waiting this long, and never played, has had their chance."""

_BY_THE_CLOCK = (Ending.FORFEIT, Ending.EMPTY_BANK, Ending.NO_SHOW)


def score(tx: Transaction, match: StoredMatch) -> None:
    row = match.row
    if row.league_id is None or row.ending is None:
        return
    pairing = _pairing_of(tx, match)
    league = stored.load(tx, pairing.league_id)
    is_correction = pairing.ended_at is not None or pairing.hold is Hold.RESULT_LOST
    if row.ending is Ending.SEED_REVEALED:
        # Somebody won it, in the time that a restore took back.
        pairing.results, pairing.ending, pairing.ended_at = [], None, None
        holdups.note(tx, league, pairing, Hold.RESULT_LOST)
        posts.changed(tx, league, title_too=True)
        return
    if row.ending.is_void:
        call_off(tx, league, pairing, row.ending)
    else:
        won = [side.seats[0] in row.winners for side in match.game.sides]
        results = [Result.WIN if each else Result.LOSS if any(won) else Result.DRAW for each in won]
        settle(tx, pairing, results, row.ending, unplayed=False)
    # A match that is played in the league's channel has just posted its own result there.
    announce = posts.tell_followers if row.place_id == league.channel_id else posts.announce
    if league.stage is not LeagueStage.CANCELLED:
        announce(tx, league, ResultIn(league.id, match.id, pairing.round, is_correction))
    if not is_correction:
        _note_absentees(tx, league, pairing, match)
    else:
        # The correction is the last word on a side that was one person's.
        alone = {side[0] for side in pairing.sides if len(set(side)) == 1}
        pairing.quitters = [number for number in pairing.quitters if number not in alone]
        bracket.follow_correction(tx, league, pairing)
    posts.changed(tx, league, title_too=is_correction)


def note_leaver(tx: Transaction, match: StoredMatch) -> None:
    """At once, since the next round may be paired long before their team has finished."""
    if match.row.league_id and match.row.ending is None:
        league = stored.load(tx, match.row.league_id)
        _note_absentees(tx, league, _pairing_of(tx, match), match)
        posts.changed(tx, league)


def _pairing_of(tx: Transaction, match: StoredMatch) -> PairingRow:
    return tx.db.exec(select(PairingRow).where(PairingRow.match_id == match.id)).one()


def settle(
    tx: Transaction, pairing: PairingRow, results: Sequence[Result], ending: Ending, *, unplayed: bool
) -> None:
    pairing.results, pairing.ending, pairing.unplayed = list(results), ending, unplayed
    pairing.ended_at, pairing.hold, pairing.held_at = pairing.ended_at or tx.now, None, None


def call_off(tx: Transaction, league: LeagueRow, pairing: PairingRow, ending: Ending) -> None:
    """Nobody scores. A knockout treats it as a draw, unless the players themselves are to blame."""
    drawn = league.format is Format.KNOCKOUT and ending is not Ending.NO_SHOW
    settle(tx, pairing, [Result.DRAW if drawn else Result.LOSS] * 2, ending, unplayed=True)


def _has_had_a_chance(seat: SeatRow) -> bool:
    return bool(seat.strikes) or seat.time_used >= _FAIR_CHANCE


def _note_absentees(tx: Transaction, league: LeagueRow, pairing: PairingRow, match: StoredMatch) -> None:
    """Whoever gave up a seat loses, whatever became of it; and whoever never came is dropped as well."""
    numbers = stored.seating_of(pairing)
    entrants = stored.entrants_of(tx, league, col(EntrantRow.number).in_(numbers))
    tenures = tx.db.exec(select(TenureRow).where(TenureRow.match_id == match.id)).all()
    quitters, missing = set(pairing.quitters), set()
    for number in set(numbers):
        # A replacement plays for the same place, so taking over its seats gives up nothing.
        people = {entrant.user_id for entrant in entrants if entrant.number == number}
        seats = [seat for seat in match.seats if numbers[seat.seat] == number]
        earlier = [tenure for tenure in tenures if numbers[tenure.seat] == number]
        holders: list[SeatRow | TenureRow] = [*seats, *earlier]
        if any(holder.computer or holder.user_id not in people for holder in holders):
            quitters.add(number)
        has_lost = match.row.winners and not any(seat.seat in match.row.winners for seat in seats)
        if has_lost and any(seat.barrier is Barrier.LEFT for seat in seats):
            quitters.add(number)
        kept = [seat for seat in seats if seat.user_id in people and not seat.computer]
        timed_out = any(tenure.never_came and tenure.user_id in people for tenure in earlier)
        if not any(seat.turned_up for seat in kept) and (timed_out or _let_it_pass(match, kept)):
            missing.add(number)
    newly_missing = missing.difference(pairing.quitters)
    pairing.quitters = sorted(quitters | missing)
    pairing.unplayed = pairing.unplayed or any(missing.issuperset(side) for side in pairing.sides)
    for entrant in entrants if league.stage is LeagueStage.RUNNING else ():
        if entrant.number in newly_missing and entrant.membership is Membership.IN:
            _drop(tx, league, entrant, match)


def _let_it_pass(match: StoredMatch, seats: Collection[SeatRow]) -> bool:
    """Whether the holder of these seats, who has never played, is to blame for a match that time ended."""
    if match.row.ending not in _BY_THE_CLOCK or not any(map(_has_had_a_chance, seats)):
        return False
    # Where they are all of the winning side, it was the other that kept the table waiting.
    return {seat.seat for seat in seats} != set(match.row.winners)


def _drop(tx: Transaction, league: LeagueRow, entrant: EntrantRow, missed: StoredMatch) -> None:
    """Unless they have played in another match of the league that they had at the same time."""
    overlaps = or_(col(PairingRow.ended_at).is_(None), col(PairingRow.ended_at) > missed.row.created_at)
    seen = (
        select(SeatRow.match_id)
        .join(PairingRow, col(PairingRow.match_id) == SeatRow.match_id)
        .where(PairingRow.league_id == league.id, overlaps)
        .where(SeatRow.user_id == entrant.user_id, col(SeatRow.turned_up))
    )
    if tx.db.exec(seen).first() is None:
        entrant.membership = Membership.DROPPED
        posts.tell(tx, league, LeagueNews(league.id, News.DROPPED, entrant.number), [entrant.user_id])
