"""Offering a draw, and answering the offer. It takes every person at the table."""

from bot.errors import Refusal
from bot.service import questions
from bot.service.lifecycle import progress
from bot.service.matches.info import MatchInfo, info
from bot.service.matches.stored import StoredMatch, load, load_live
from bot.service.people import blocks
from bot.service.people.blocks import Approach
from bot.service.posts import sending
from bot.service.posts.letters import DrawOff, DrawOffered
from bot.service.transaction import Transaction
from bot.values import Person, Topic
from engine.core.events import Ending


def would_end_it(tx: Transaction, match_id: int, person: Person) -> bool:
    """Whether nobody else's consent is still needed."""
    stored = load_live(tx, match_id)
    stored.held_seat(person.id)
    return all(seat.wants_draw for seat in stored.seats if seat.user_id not in (None, person.id))


def offer(tx: Transaction, match_id: int, person: Person, may_end: bool = False) -> MatchInfo:
    """Offer a draw, or agree to the pending one."""
    stored = load_live(tx, match_id)
    seat, others = stored.held_seat(person.id), stored.people - {person.id}
    if would_end_it(tx, match_id, person) != may_end:
        raise questions.Closed
    if stored.row.draw_round is None and others:
        for other in others:
            blocks.check_welcome(tx, person.id, other, Approach.DRAW)
        stored.row.draw_round = stored.match.status.round
        question = questions.ask(tx, Topic.DRAW, stored.id, asker_id=person.id, seat=seat.seat)
        sending.tell_table(tx, stored, DrawOffered(question.id, seat.seat), others)
    return _agree(tx, stored, person)


def accept(tx: Transaction, match_id: int, number: int, person: Person) -> MatchInfo:
    stored = load(tx, match_id)
    stored.held_seat(person.id)
    questions.find(tx, number, Topic.DRAW, match_id)
    return _agree(tx, stored, person)


def decline(tx: Transaction, match_id: int, number: int, person: Person) -> bool:
    """Decline the offer, or withdraw from it; True if it was that."""
    stored = load(tx, match_id)
    seat = stored.held_seat(person.id)
    questions.find(tx, number, Topic.DRAW, match_id)
    withdrawn = seat.wants_draw
    for other in stored.people - {person.id}:
        if withdrawn:
            blocks.withdrew(tx, person.id, other, Approach.DRAW)
        elif stored.held_seat(other).wants_draw:
            blocks.declined(tx, other, person.id, Approach.DRAW)
    progress.drop_draw_offer(tx, stored)
    sending.tell_table(tx, stored, DrawOff(seat.seat, withdrawn))
    return withdrawn


def _agree(tx: Transaction, stored: StoredMatch, person: Person) -> MatchInfo:
    mine = stored.seats_of(person.id)
    if mine[0].wants_draw:
        raise Refusal("You have already agreed to a draw; it is waiting on the others.")
    for seat in mine:
        seat.wants_draw = True
    if all(seat.wants_draw for seat in stored.seats if seat.user_id):
        progress.advance(tx, stored, stored.match.end(Ending.AGREEMENT), person.id)
    return info(stored)
