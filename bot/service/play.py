"""What the holder of a seat can do in a live match."""

from sqlmodel import col, select

from bot.errors import Refusal, Stale
from bot.service import clocks, courtesy, delivery, letters, progress, saved, seating
from bot.service.letters import Letter
from bot.service.stored import Stored, load, load_live
from bot.service.timeline import HOUR
from bot.service.work import Person, Work
from bot.store.tables import LIVE, MatchRow, SeatRow
from engine.contract import IllegalAction, Words, player
from engine.events import Departure, Ending
from engine.game import Advice
from engine.match import Match
from engine.wording import word


def act(work: Work, match_id: int, person: Person, seat: int, decision: int, words: Words) -> list[str]:
    """Play the action of a panel control, and return what the seat may read of it."""
    stored = load(work, match_id)
    held = _deciding(stored, person, seat, decision)
    return _commit(work, stored, held, person, stored.match.play_words(seat, words))


def act_typed(work: Work, match_id: int, person: Person, text: str) -> list[str]:
    """Play a typed action, in the first of the person's seats that can."""
    stored = load_live(work, match_id)
    stored.held_seat(person.id)
    text, refusals = _with_saved_value(work, stored, person, text), []
    for held in sorted(stored.seats_of(person.id), key=lambda seat: not seat.awaited):
        _deciding(stored, person, held.seat, None)
        try:
            return _commit(work, stored, held, person, stored.match.play(held.seat, text))
        except IllegalAction as refusal:
            refusals.append(refusal)
    raise refusals[0]


def undo(work: Work, match_id: int, person: Person, seat: int | None, decision: int | None) -> list[str]:
    stored = load(work, match_id)
    if seat is None:
        able = [held.seat for held in stored.seats_of(person.id) if stored.match.can_undo(held.seat)]
        seat = able[0] if able else None
    held = _deciding(stored, person, seat, decision)
    return _commit(work, stored, held, person, stored.match.undo(held.seat))


def has_teammate(stored: Stored, user_id: int) -> bool:
    side = stored.game.side_of(stored.held_seat(user_id).seat)
    return any(stored.seats[ally].user_id not in (None, user_id) for ally in side.seats)


def resign(work: Work, match_id: int, person: Person) -> Stored:
    """Concede; or, while a teammate plays on, leave the seats to the computer."""
    stored = load_live(work, match_id)
    seat = stored.held_seat(person.id).seat
    side = stored.game.side_of(seat).seats
    if has_teammate(stored, person.id):
        seating.vacate(work, stored, stored.seats_of(person.id), Departure.RESIGNED)
    elif len(side) == 1:
        progress.advance(work, stored, stored.match.resign(seat), person.id)
    else:
        progress.advance(
            work, stored, stored.match.end(Ending.RESIGNATION, stored.game.opponents(seat), seat), person.id
        )
    return stored


def want_draw(work: Work, match_id: int, person: Person, may_offer: bool) -> Stored:
    """Offer a draw, or agree to the pending one. It takes every person at the table."""
    stored = load_live(work, match_id)
    seat = stored.held_seat(person.id)
    offering = stored.row.draw_round is None
    if offering and not may_offer:
        raise Refusal("That draw offer is no longer open.")
    if seat.wants_draw:
        raise Refusal("You have already agreed to a draw; it is waiting on the others.")
    others = sorted(stored.people - {person.id})
    for other in others if offering else ():
        courtesy.check_welcome(work, person.id, other, "draw offer")
    for held in stored.seats_of(person.id):
        held.wants_draw = True
    if all(held.wants_draw for held in stored.seats if held.user_id):
        progress.advance(work, stored, stored.match.end(Ending.AGREEMENT), person.id)
    elif offering:
        stored.row.draw_round = stored.match.status.round
        text = f"{player(seat.seat)} offers a draw. It stands until the end of the next round."
        letters.send(work, stored, Letter(text=text, pings=tuple(others), buttons="draw"))
    return stored


def decline_draw(work: Work, match_id: int, person: Person) -> Stored:
    stored = load_live(work, match_id)
    seat = stored.held_seat(person.id)
    if stored.row.draw_round is None:
        raise Refusal("That draw offer is no longer open.")
    for other in {held.user_id for held in stored.seats if held.user_id and held.wants_draw} - {person.id}:
        courtesy.declined(work, other, person.id, "draw offer")
    verb = "withdraws from" if seat.wants_draw else "declines"
    # Withdrawing counts as being declined, or offer after offer could ping the table without end.
    for other in stored.people - {person.id} if seat.wants_draw else ():
        courtesy.declined(work, person.id, other, "draw offer")
    progress.withdraw_draw(stored)
    letters.announce(work, stored, f"{player(seat.seat)} {verb} the draw.")
    return stored


def extend(work: Work, match_id: int, person: Person, hours: int) -> None:
    """Give more time to the opponents whose clocks are running."""
    stored = load_live(work, match_id)
    giver = stored.held_seat(person.id).seat
    timed = [
        seat
        for seat in (stored.seats[number] for number in stored.game.opponents(giver))
        if seat.awaited and seat.user_id and seat.budget is not None
    ]
    if not timed:
        raise Refusal("No opponent's clock is running, so there is nobody to give time to.")
    for seat in timed:
        seat.budget = (seat.budget or 0) + hours * HOUR
        clocks.schedule(work, seat)
    due = clocks.deadlines(work, stored).get(timed[0].seat)
    text = f"{player(giver)} gives {' and '.join(player(seat.seat) for seat in timed)} {hours} more hours"
    letters.announce(work, stored, f"{text}, until <t:{due:.0f}:f>." if due else f"{text}.")


def due_computers(work: Work) -> list[int]:
    query = select(MatchRow.id).where(col(MatchRow.computer_due) <= work.now)
    return list(work.db.exec(query.order_by(col(MatchRow.computer_due)).limit(200)))


def act_as_computer(work: Work, match_id: int, seat: int, decision: int, advice: Advice) -> None:
    """Play the computer's choice, unless the match has moved on while it was thinking."""
    stored = load(work, match_id)
    held = stored.seats[seat]
    if stored.row.stage == LIVE and not stored.row.paused and held.computer and held.decision == decision:
        progress.advance(work, stored, stored.match.follow(seat, advice), "computer")


def _with_saved_value(work: Work, stored: Stored, person: Person, text: str) -> str:
    """In a first action, the name of something that the person has saved stands for its value."""
    verb, _, name = " ".join(text.split()).partition(" ")
    if verb.lower() != stored.game.pick_verb:
        return text
    row = saved.named(saved.all_of(work, person.id, stored.row.game), name)
    return f"{verb} {row.value}" if row else text


def _deciding(stored: Stored, person: Person, seat: int | None, decision: int | None) -> SeatRow:
    held = stored.held_seat(person.id, seat)
    if decision not in (None, held.decision):
        raise Stale
    stored.require_live()
    if stored.row.paused:
        raise Refusal("A moderator has paused this match.")
    return held


def _commit(work: Work, stored: Stored, held: SeatRow, person: Person, after: Match) -> list[str]:
    if not stored.game.is_aside(after.last_entry.action.split()):
        held.strikes = 0
        for seat in stored.seats_of(person.id):
            seat.name, seat.handle = person.name, person.handle
    progress.advance(work, stored, after, person.id)
    if stored.row.trouble:
        delivery.retry_match(work, stored.id)
    return [word(after.edition.rules, event) for event in after.last_entry.events_for(held.seat)]
