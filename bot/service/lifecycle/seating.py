"""Leaving a live match, and seats changing hands in one. Nobody is seated without saying yes."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.errors import Refusal
from bot.service import questions
from bot.service.clocks import running
from bot.service.lifecycle import progress, starting
from bot.service.matches import stakes
from bot.service.matches.stored import StoredMatch, load, load_live
from bot.service.past import holders
from bot.service.people import blocks
from bot.service.people.blocks import Approach
from bot.service.posts import sending
from bot.service.posts.letters import SeatOffered, SeatOfferOff, SeatOpen
from bot.service.transaction import Transaction
from bot.store.tables import QuestionRow, SeatRow
from bot.values import DAY, Holder, Person, Stage, Topic, Unrated
from engine.core.events import Departure, Ending, SeatLeft, SeatTaken
from engine.core.game import Level

STAND_IN_LEVEL = Level.NORMAL
OFFER_LIFE = 3 * DAY


class Grounds(StrEnum):
    """By what right a seat is offered."""

    HOLDER = "holder"
    ABSENCE = "absence"
    VACANCY = "vacancy"
    MODERATOR = "moderator"


class Aftermath(Enum):
    """What becomes of the match when someone leaves it with no person to take over."""

    PLAYS_ON = auto()
    LOST = auto()
    CALLED_OFF = auto()


@dataclass(frozen=True)
class Consequence:
    aftermath: Aftermath
    unrated: Unrated | None
    owner: Holder
    """Whose result it is."""
    in_league: bool


@dataclass(frozen=True)
class Offer:
    number: int
    seat: int
    grounds: Grounds
    owner: Holder


def aftermath_of(stored: StoredMatch, seats: Sequence[SeatRow], how: Departure) -> Aftermath:
    """The one rule for leaving. Confirmations are worded from it, so they say what will happen."""
    staying = {seat.seat for seat in stored.seats if seat.user_id and seat not in seats}
    side = stored.game.side_of(seats[0].seat).seats
    alone = how is Departure.TIMED_OUT and len(side) == 1
    if staying.isdisjoint(side) and (how is Departure.RESIGNED or alone or stakes.counts(stored)):
        return Aftermath.LOST
    return Aftermath.PLAYS_ON if staying else Aftermath.CALLED_OFF


def consequence(
    tx: Transaction, stored: StoredMatch, seats: Sequence[SeatRow], how: Departure
) -> Consequence:
    aftermath = aftermath_of(stored, seats, how)
    lost = aftermath is Aftermath.LOST
    unrated = stakes.unrated_if_it_ends(stored, _ending(how)) if lost else stakes.why_unrated(stored)
    return Consequence(aftermath, unrated, holders.owner(tx, stored, seats), stored.row.league_id is not None)


def vacate(
    tx: Transaction,
    stored: StoredMatch,
    seats: Sequence[SeatRow],
    how: Departure,
    ending: Ending | None = None,
) -> Aftermath:
    """Leave seats to the computer until someone takes them; or, where nobody would be left, end the match."""
    if any(seat.computer for seat in seats):
        raise Refusal("The computer already has that seat.")
    match, first, aftermath = stored.match, seats[0], aftermath_of(stored, seats, how)
    actor = first.user_id if how in (Departure.RESIGNED, Departure.STEPPED_OUT, Departure.LEFT) else None
    if aftermath is Aftermath.LOST:
        lost = match.end(ending or _ending(how), stored.game.opponents(first.seat), first.seat)
        progress.advance(tx, stored, lost, actor)
    elif aftermath is Aftermath.CALLED_OFF:
        progress.advance(tx, stored, match.end(Ending.DESERTED), actor)
    else:
        for seat in seats:
            _hand_over(
                tx,
                stored,
                seat,
                STAND_IN_LEVEL,
                barred=how is Departure.REMOVED,
                timed_out=how is Departure.TIMED_OUT,
            )
            seat.stand_in, match = True, match.note(SeatLeft(seat.seat, how))
        progress.advance(tx, stored, match, None, tuple(seat.seat for seat in seats))
        for seat in seats if stored.row.stage is Stage.LIVE else ():
            question = questions.ask(tx, Topic.VACANCY, stored.id, seat=seat.seat)
            sending.tell_table(tx, stored, SeatOpen(question.id, seat.seat))
        tx.on_seat_left(tx, stored)
    return aftermath


def foresee_resigning(tx: Transaction, match_id: int, person: Person) -> Consequence:
    stored = load_live(tx, match_id)
    stored.held_seat(person.id)
    return consequence(tx, stored, stored.seats_of(person.id), Departure.RESIGNED)


def resign(tx: Transaction, match_id: int, person: Person) -> Aftermath:
    """Concede; or, while a teammate plays on, leave the seats to the computer."""
    stored = load_live(tx, match_id)
    stored.held_seat(person.id)
    return vacate(tx, stored, stored.seats_of(person.id), Departure.RESIGNED)


def foresee_stepping_out(
    tx: Transaction, match_id: int, asker: Person, number: int | None, holder_gone: bool
) -> Consequence:
    stored = load_live(tx, match_id)
    seat, grounds = _seat_to_hand_on(stored, asker, number, holder_gone)
    return consequence(tx, stored, [seat], _departure(grounds))


def step_out(
    tx: Transaction, match_id: int, asker: Person, number: int | None, holder_gone: bool
) -> Aftermath:
    """Hand the computer the asker's seat, or that of someone who has left the server."""
    stored = load_live(tx, match_id)
    seat, grounds = _seat_to_hand_on(stored, asker, number, holder_gone)
    return vacate(tx, stored, [seat], _departure(grounds))


def substitute(
    tx: Transaction, match_id: int, asker: Person, number: int | None, to: Person, holder_gone: bool
) -> Offer | None:
    """Offer a seat to a person. Naming oneself takes a free seat at once, and there is no offer."""
    stored = load_live(tx, match_id)
    if to.id != asker.id:
        return offer(tx, stored, *_seat_to_hand_on(stored, asker, number, holder_gone), asker.id, to)
    vacant = next((seat for seat in stored.seats if seat.stand_in), None)
    seat = (vacant or stored.held_seat(asker.id)) if number is None else stored.find_seat(number)
    if seat.user_id != asker.id and not (seat.stand_in or holder_gone):
        raise Refusal("Only its holder or a moderator can hand that seat on.")
    _seat(tx, stored, seat, to, Grounds.VACANCY)
    return None


def offer(
    tx: Transaction, stored: StoredMatch, seat: SeatRow, grounds: Grounds, asker_id: int, to: Person
) -> Offer:
    _check_may_sit(tx, stored, seat, to, grounds)
    blocks.check_welcome(tx, asker_id, to.id, Approach.SEAT)
    pending = questions.about(tx, stored.id, Topic.SEAT)
    if any(other.asked_id == to.id and other.seat == seat.seat for other in pending):
        raise Refusal("That player has yet to answer an offer of that seat.")
    for other in pending:
        if other.seat == seat.seat:
            _withdraw(tx, other)
    question = questions.ask(
        tx,
        Topic.SEAT,
        stored.id,
        asker_id=asker_id,
        asked_id=to.id,
        seat=seat.seat,
        detail=grounds,
        life=OFFER_LIFE,
    )
    seat.offered_away = grounds is Grounds.ABSENCE
    sending.tell_table(tx, stored, SeatOffered(question.id, seat.seat, tx.now + OFFER_LIFE), [to.id])
    return Offer(question.id, seat.seat, grounds, holders.owner(tx, stored, [seat]))


def take(
    tx: Transaction, match_id: int, seat_number: int, number: int, person: Person, holder_gone: bool
) -> bool:
    """Accept an offered seat, or take one from the computer. False if its holder is back after all."""
    stored = load(tx, match_id)
    seat = stored.find_seat(seat_number)
    question = questions.find(tx, number, (Topic.SEAT, Topic.VACANCY), match_id, seat_number)
    if question.asked_id not in (None, person.id):
        raise Refusal("That seat is not on offer to you.")
    grounds = Grounds(question.detail or Grounds.VACANCY)
    if grounds is Grounds.ABSENCE and not holder_gone:
        questions.close_offers_of(tx, stored, seat)
        return False
    _seat(tx, stored, seat, person, grounds)
    return True


def seat_replacement(tx: Transaction, stored: StoredMatch, seat: SeatRow, person: Person) -> None:
    """For someone who has agreed to take over its holder's place in a league."""
    _seat(tx, stored, seat, person, Grounds.MODERATOR)


def decline(tx: Transaction, match_id: int, seat_number: int, number: int, person: Person) -> bool:
    """Decline an offer of a seat, or withdraw it; True if it was that."""
    stored = load(tx, match_id)
    question = questions.find(tx, number, Topic.SEAT, match_id, seat_number)
    holder = stored.find_seat(seat_number).user_id if question.detail != Grounds.MODERATOR else None
    withdrawn = person.id != question.asked_id
    if withdrawn and person.id not in (question.asker_id, holder):
        raise Refusal("That seat is not on offer to you.")
    if withdrawn:
        _withdraw(tx, question)
    else:
        blocks.declined(tx, question.asker_id or 0, person.id, Approach.SEAT)
        questions.close(tx, question)
    sending.tell_table(tx, stored, SeatOfferOff(seat_number, withdrawn))
    return withdrawn


def _withdraw(tx: Transaction, question: QuestionRow) -> None:
    blocks.withdrew(tx, question.asker_id or 0, question.asked_id or 0, Approach.SEAT)
    questions.close(tx, question)


def _ending(how: Departure) -> Ending:
    return {Departure.TIMED_OUT: Ending.FORFEIT, Departure.REMOVED: Ending.DECISION}.get(
        how, Ending.RESIGNATION
    )


def _departure(grounds: Grounds) -> Departure:
    return Departure.STEPPED_OUT if grounds is Grounds.HOLDER else Departure.LEFT


def _seat_to_hand_on(
    stored: StoredMatch, asker: Person, number: int | None, holder_gone: bool
) -> tuple[SeatRow, Grounds]:
    """It must be the asker's own; or else one that the computer only keeps warm, or whose holder is gone."""
    seat = stored.held_seat(asker.id) if number is None else stored.find_seat(number)
    if seat.user_id == asker.id:
        return seat, Grounds.HOLDER
    if not (seat.stand_in or holder_gone):
        raise Refusal("Only its holder or a moderator can hand that seat on.")
    stored.held_seat(asker.id)
    return seat, Grounds.VACANCY if seat.stand_in else Grounds.ABSENCE


def _seat(tx: Transaction, stored: StoredMatch, seat: SeatRow, person: Person, grounds: Grounds) -> None:
    _check_may_sit(tx, stored, seat, person, grounds)
    if not (stored.seats_of(person.id) or stored.row.league_id):
        starting.check_room(tx, person.id)
    # Among those who have sat here the clock runs on, or passing a seat to and fro would buy time.
    keeps_clock = seat.user_id is not None and holders.has_played(tx, stored, person.id)
    clock = running.stopped_clock(tx, seat)
    _hand_over(tx, stored, seat, person, barred=grounds is Grounds.MODERATOR)
    progress.advance(tx, stored, stored.match.note(SeatTaken(seat.seat)), None, (seat.seat,))
    running.hand_on(tx, stored, seat, clock if keeps_clock else None)


def _hand_over(
    tx: Transaction,
    stored: StoredMatch,
    seat: SeatRow,
    to: Person | Level,
    *,
    barred: bool,
    timed_out: bool = False,
) -> None:
    questions.close_offers_of(tx, stored, seat)
    progress.drop_draw_offer(tx, stored)
    # Stopped first, since it is the leaver's absences that come off it.
    running.keep(tx, seat, running.stopped_clock(tx, seat))
    holders.hand_over(tx, stored, seat, to, barred=barred, timed_out=timed_out)


def _check_may_sit(
    tx: Transaction, stored: StoredMatch, seat: SeatRow, person: Person, grounds: Grounds
) -> None:
    if seat.user_id == person.id:
        raise Refusal("That player already holds the seat.")
    former = holders.former(tx, stored, person.id)
    if any(
        held and held.seat in stored.game.opponents(seat.seat)
        for held in [*stored.seats_of(person.id), former]
    ):
        raise Refusal("Nobody can sit on both sides of a match.")
    company = {other.user_id for other in stored.seats if other.user_id and other is not seat}
    is_barred = former is not None and former.barred and grounds is not Grounds.MODERATOR
    if is_barred or blocks.any_between(tx, {person.id}, company):
        raise Refusal("That player cannot join this match.")
