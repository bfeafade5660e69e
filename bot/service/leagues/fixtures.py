"""Starting a pairing's match, with those of its players who can be seated."""

from collections.abc import Collection, Mapping
from itertools import cycle

from sqlmodel import col

from bot.service.leagues import clashes, holdups, posts, scoring, stored
from bot.service.leagues.letters import LeagueNews, News
from bot.service.lifecycle import starting
from bot.service.packs import pinning
from bot.service.transaction import Transaction
from bot.store.tables import EntrantRow, LeagueRow, PairingRow
from bot.tournament import Result
from bot.values import Barrier, Hold, Membership, Terms, Venue
from engine.core.events import Ending
from engine.registry import find_game


def begin(tx: Transaction, league: LeagueRow, pairing: PairingRow) -> bool:
    """Start its match, unless it must wait. Whoever cannot sit forfeits, and teammates share their seats."""
    entrants = stored.by_number(tx, league, stored.seating_of(pairing))
    present = [each for each in entrants.values() if each.user_id and each.membership is Membership.IN]
    able = {each.number for each in present}
    if all(able.intersection(side) for side in pairing.sides):
        if shut_out := [each.number for each in present if each.shut_out]:
            holdups.note(tx, league, pairing, Hold.SHUT_OUT, shut_out)
            return False
        # A block costs the match to whoever made it, or it would be a way to choose one's opponents.
        blockers = {blocker.number: blocker.user_id or 0 for blocker, _ in clashes.among(tx, present)}
        if blockers and holdups.may_yet_unblock(tx, league, pairing, blockers.values()):
            return False
        able -= blockers.keys()
    pairing.hold = pairing.held_at = None
    pairing.quitters = sorted(entrants.keys() - able)
    sides = [[number for number in side if number in able] for side in pairing.sides]
    if not all(sides):
        results = [Result.WIN if side else Result.LOSS for side in sides]
        scoring.settle(tx, pairing, results, Ending.FORFEIT, unplayed=True)
        posts.changed(tx, league)
        return True
    holders = [
        stored.person_of(entrants[number if number in able else cover])
        for side, seated in zip(pairing.sides, sides, strict=True)
        for number, cover in zip(side, cycle(seated))
    ]
    game, pack = find_game(league.game), pinning.pinned(tx, league)
    terms = Terms(game, stored.venue_of(league), league.options, league.pace, league.friendly, pack=pack)
    match = starting.start_match(tx, terms, holders)
    match.row.league_id, pairing.match_id = league.id, match.id
    return True


def roll(tx: Transaction, league_id: int, numbers: Collection[int]) -> tuple[Venue, list[int]]:
    """Where it is played, and those of these entrants who are still in."""
    league = stored.load(tx, league_id)
    asked = (each for each in stored.still_in(tx, league) if each.number in numbers)
    return stored.venue_of(league), [each.user_id for each in asked if each.user_id]


def note_roll_call(tx: Transaction, league_id: int, found: Mapping[int, Barrier | None]) -> None:
    """Drop those who have left the server, and note who cannot see the league's channel."""
    league = stored.load(tx, league_id)
    asked = col(EntrantRow.user_id).in_(found), col(EntrantRow.membership) == Membership.IN
    for entrant in stored.entrants_of(tx, league, *asked):
        barrier = found[entrant.user_id or 0]
        was_shut_out, entrant.shut_out = entrant.shut_out, barrier is Barrier.SHUT_OUT
        if barrier is Barrier.LEFT:
            entrant.membership = Membership.DROPPED
            posts.tell(tx, league, LeagueNews(league.id, News.LEFT, entrant.number))
        if barrier is Barrier.LEFT or (was_shut_out and not entrant.shut_out):
            posts.changed(tx, league, title_too=True)
