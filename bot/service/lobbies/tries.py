"""Try from here: a match against the computer, from a position of one that is over."""

from bot.errors import Refusal
from bot.service import servers
from bot.service.lifecycle import starting
from bot.service.matches import entries
from bot.service.matches.info import MatchInfo, info
from bot.service.matches.stored import StoredMatch, give_seat, load
from bot.service.transaction import Transaction
from bot.values import Pace, Person, Stage, Terms, Venue
from engine.core.contract import IllegalAction
from engine.core.game import Level
from engine.play.branching import origin_of


def try_from(
    tx: Transaction, match_id: int, frame: int, seat: int | None, venue: Venue, person: Person
) -> MatchInfo:
    """The person plays the side of `seat`; or else their own, or for a spectator the side that is to move."""
    old = load(tx, match_id)
    if old.row.stage is not Stage.OVER:
        raise Refusal(f"Match #{match_id} can be tried again once it is over.")
    if not 0 <= frame < old.row.frames:
        raise Refusal(f"Match #{match_id} has no such position.")
    if old.row.private and venue.channel_id != old.row.place_id:
        raise Refusal(f"Match #{match_id} was private, so try it from its own thread.")
    servers.check_allowed(tx, venue)
    starting.check_room(tx, person.id)

    found = entries.read_frame(tx, old, frame)
    position = old.restore(found.snapshot, entries.read_entries(tx, old, 0, found.entries))
    if seat is None:
        seat = (*(own.seat for own in old.seats_of(person.id)), *position.waiting_on, 0)[0]
    try:
        match = position.branch(starting.new_seed(), seat, origin_of(position))
    except IllegalAction as refusal:
        raise Refusal(f"That position cannot be tried. {refusal}") from None

    terms = Terms(old.game, venue, old.row.options, Pace.NONE, friendly=True, pack=old.pack)
    stored = starting.new_match(tx, terms)
    stored.row.opener_id, stored.row.is_try = person.id, True
    for row in stored.seats:
        give_seat(row, person if row.seat in old.game.side_of(seat).seats else _level(old, row.seat))
    starting.begin_as(tx, stored, match)
    return info(stored)


def _level(old: StoredMatch, seat: int) -> Level:
    """A computer that had the seat keeps its level."""
    return old.seats[seat].computer or Level.NORMAL
