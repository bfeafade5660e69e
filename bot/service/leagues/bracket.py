"""A knockout that has gone on from a result which is then corrected."""

from contextlib import suppress
from itertools import groupby

from sqlmodel import col

from bot.errors import Damaged
from bot.service import moderation, questions
from bot.service.leagues import holdups, posts, stored
from bot.service.leagues.letters import Redrawn
from bot.service.lifecycle import progress
from bot.service.matches.stored import load
from bot.service.transaction import Transaction
from bot.store.tables import LeagueRow, MatchRow, PairingRow
from bot.tournament import Format, knockout
from bot.tournament.values import DUEL
from bot.values import Hold, LeagueStage, Membership, Stage
from engine.core.events import Ending
from engine.registry import find_game

_MOST_PINGED = 50


def follow_correction(tx: Transaction, league: LeagueRow, corrected: PairingRow) -> None:
    """Put the true winner through if little is lost by it. If not, an organiser must choose."""
    if league.format is not Format.KNOCKOUT or league.stage is LeagueStage.CANCELLED:
        return
    upset = _upset_by(tx, league, corrected)
    if not all(_has_barely_begun(tx, pairing) for pairing in upset):
        holdups.note(tx, league, corrected, Hold.UPSET)
    elif upset:
        _strike_out(tx, league, corrected, upset)


def ask(tx: Transaction, league_id: int, match_id: int, organiser: int) -> tuple[int, list[int]]:
    """A confirmation for `choose`, and the matches that redrawing would strike out."""
    _, _, upset = _in_doubt(tx, league_id, match_id, organiser)
    matches = [pairing.match_id for pairing in upset if pairing.match_id]
    return questions.ask_to_confirm(tx, organiser, None, _at_stake(match_id, upset)), matches


def choose(
    tx: Transaction, league_id: int, match_id: int, organiser: int, question: int, redraw: bool
) -> None:
    agreed = questions.confirm(tx, question, organiser, None)
    league, corrected, upset = _in_doubt(tx, league_id, match_id, organiser)
    if agreed != _at_stake(match_id, upset):
        raise questions.Closed
    corrected.hold = corrected.held_at = None
    if redraw:
        _strike_out(tx, league, corrected, upset)
    else:
        _leave_out(tx, league, corrected)
    posts.changed(tx, league, title_too=True)


def _at_stake(match_id: int, upset: list[PairingRow]) -> str:
    return f"{match_id} {[(pairing.match_id, pairing.results) for pairing in upset]}"


def _in_doubt(
    tx: Transaction, league_id: int, match_id: int, organiser: int
) -> tuple[LeagueRow, PairingRow, list[PairingRow]]:
    league = stored.load(tx, league_id)
    found = stored.pairings_of(
        tx, league, col(PairingRow.match_id) == match_id, col(PairingRow.hold) == Hold.UPSET
    )
    if not found or league.stage is LeagueStage.CANCELLED:
        raise questions.Closed
    upset = _upset_by(tx, league, found[0])
    for pairing in (*found, *upset):
        if pairing.match_id:
            moderation.check_impartial(tx, pairing.match_id, organiser)
    return league, found[0], upset


def _upset_by(tx: Transaction, league: LeagueRow, corrected: PairingRow) -> list[PairingRow]:
    """The later pairings that would not have been made as they were."""
    rows, table = stored.pairings_of(tx, league), stored.pairing_of(corrected)
    later = [row for row in rows if row.round > corrected.round]
    went_on = {number for row in later for number in stored.seating_of(row)}.intersection(table.entrants)
    places = stored.by_number(tx, league, table.entrants)
    able = [
        number for number, each in places.items() if each.membership is Membership.IN or number in went_on
    ]
    through = set(knockout.going_through(table, able))
    if through == went_on:
        return []
    if stored.shape_of(find_game(league.game)) == DUEL:
        # By place in the bracket, since where nobody went through, someone else was given a bye.
        place = knockout.places([stored.pairing_of(row) for row in rows])
        own = place[table.entrants[0]]
        return [row for row in later if place[row.sides[0][0]] >> (row.round - 1) == own >> (row.round - 1)]
    others = (last for number, last in _survivors(tx, league).items() if number not in table.entrants)
    drawn_in_full = min(others, default=league.paired_rounds)
    upset, wrong = [], went_on - through
    for number, group in groupby(later, key=lambda row: row.round):
        tables = list(group)
        struck = [row for row in tables if wrong.intersection(stored.seating_of(row))]
        can_sit_by_themselves = number == corrected.round + 1 and len(through - went_on) > 1
        is_in_time = can_sit_by_themselves and any(row.ended_at is None for row in tables)
        if not struck and number <= drawn_in_full and not is_in_time:
            # One table makes room, or those who now come through would get a late table or a bye.
            struck = [next((row for row in tables if _has_barely_begun(tx, row)), tables[-1])]
        upset += struck
        wrong.update(entrant for row in struck for entrant in stored.seating_of(row))
    return upset


def _survivors(tx: Transaction, league: LeagueRow) -> dict[int, int]:
    """Those who can still win, each with their latest round."""
    history = [stored.pairing_of(row) for row in stored.pairings_of(tx, league)]
    latest = {number: pairing.round for pairing in history for number in pairing.entrants}
    still_in = [entrant.number for entrant in stored.still_in(tx, league)]
    return {number: latest[number] for number in knockout.survivors(still_in, history)}


def _leave_out(tx: Transaction, league: LeagueRow, corrected: PairingRow) -> None:
    """Tables of teams have no fixed bracket, so winners whose places nobody took would be drawn again."""
    seated = set(stored.seating_of(corrected))
    later = stored.pairings_of(tx, league, col(PairingRow.round) > corrected.round)
    if all(seated.isdisjoint(stored.seating_of(row)) for row in later):
        for entrant in stored.by_number(tx, league, seated.intersection(_survivors(tx, league))).values():
            entrant.membership = Membership.DROPPED


def _has_barely_begun(tx: Transaction, pairing: PairingRow) -> bool:
    if pairing.match_id is None:
        return True
    try:
        match = load(tx, pairing.match_id)
        return match.row.stage is Stage.LIVE and match.match.status.round <= 1
    except Damaged:
        return False


def _strike_out(tx: Transaction, league: LeagueRow, corrected: PairingRow, upset: list[PairingRow]) -> None:
    """Their matches leave the league, and the next draw fills the gaps."""
    for pairing in upset:
        tx.db.delete(pairing)
        if pairing.match_id:
            row = tx.db.get_one(MatchRow, pairing.match_id)
            row.league_id = None
            with suppress(Damaged):
                if row.stage is Stage.LIVE:
                    match = load(tx, row.id)
                    progress.advance(tx, match, match.match.end(Ending.ABORTED), None)
    seated = stored.by_number(tx, league, [number for row in upset for number in stored.seating_of(row)])
    pings = [each.user_id for each in seated.values()][:_MOST_PINGED]
    posts.announce(tx, league, Redrawn(league.id, corrected.match_id or 0), pings)
