"""Entering a league, leaving it, and taking over someone's place."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from sqlmodel import col, select, update

from bot.errors import Damaged, Refusal
from bot.limits import MAX_ENTRANTS
from bot.service import questions
from bot.service.leagues import clashes, info, posts, stored
from bot.service.leagues.letters import LeagueNews, News, PlaceOffered
from bot.service.lifecycle import seating
from bot.service.matches.stored import StoredMatch, load_all
from bot.service.people import blocks
from bot.service.people.blocks import Approach
from bot.service.transaction import Transaction
from bot.store.tables import EntrantRow, LeagueRow, QuestionRow
from bot.tournament import Format, knockout
from bot.values import Hold, LeagueStage, Membership, Person, Stage, Topic
from engine.core.events import Departure

_MOST_LISTED = 3


def join(tx: Transaction, league_id: int, person: Person) -> bool:
    """Enter, enter late or come back. True if they have blocked someone who is in it."""
    league = stored.load_open(tx, league_id)
    everyone = stored.entrants_of(tx, league)
    mine = next((entrant for entrant in everyone if entrant.user_id == person.id), None)
    if mine and mine.membership is Membership.IN:
        raise Refusal("You are already in that league.")
    if mine and mine.membership in (Membership.REMOVED, Membership.REPLACED):
        raise Refusal(f"You were {mine.membership} in that league, so you cannot enter it again.")
    if _has_erased_an_entry(tx, league, person.id):
        raise Refusal("You erased your entry in that league, so you cannot enter it again.")
    if not info.takes_entries(league):
        why = "A knockout takes no late entries" if league.format is Format.KNOCKOUT else None
        raise Refusal(f"{why or 'Its last round has been paired'}, so it is too late to join.")
    if sum(entrant.membership is Membership.IN for entrant in everyone) >= MAX_ENTRANTS:
        raise Refusal(f"That league is full: the limit is {MAX_ENTRANTS} players.")
    if mine:
        mine.membership, mine.name, mine.handle = Membership.IN, person.name, person.handle
    else:
        _enter(tx, league, everyone[-1].number + 1 if everyone else 1, person)
        if league.stage is LeagueStage.RUNNING:
            clashes.settle_avoidances(tx, league, person.id)
    posts.changed(tx, league)
    return clashes.note_entry(tx, league, person.id)


def leave_sign_up(tx: Transaction, league_id: int, user_id: int) -> None:
    league = stored.load_open(tx, league_id, LeagueStage.SIGN_UP)
    tx.db.delete(_leaver(tx, league, user_id, None))
    posts.changed(tx, league)


def ask_to_leave(
    tx: Transaction, league_id: int, user_id: int, organiser: int | None = None
) -> tuple[int, list[int]]:
    """A confirmation for `leave`, and the live matches that it would lose."""
    league = stored.load_open(tx, league_id)
    entrant = _leaver(tx, league, user_id, organiser)
    matches = [match.id for match in _live_matches(tx, league, entrant)]
    return questions.ask_to_confirm(tx, organiser or user_id, None, f"{entrant.id} {matches}"), matches


def leave(tx: Transaction, league_id: int, user_id: int, question: int, organiser: int | None = None) -> None:
    """Withdraw, or with an organiser be removed. No match is lost that the confirmation did not name."""
    agreed = questions.confirm(tx, question, organiser or user_id, None)
    league = stored.load_open(tx, league_id)
    entrant = _leaver(tx, league, user_id, organiser)
    matches = list(_live_matches(tx, league, entrant))
    if agreed != f"{entrant.id} {[match.id for match in matches]}":
        raise questions.Closed
    entrant.membership = Membership.REMOVED if organiser else Membership.WITHDRAWN
    for pairing in stored.unfinished_of(tx, league, entrant):
        if pairing.match_id in {match.id for match in matches}:
            pairing.quitters = sorted({*pairing.quitters, entrant.number})
    for match in matches:
        with suppress(Damaged):  # It waits for a moderator to call it off.
            seating.vacate(
                tx, match, match.seats_of(user_id), Departure.REMOVED if organiser else Departure.RESIGNED
            )
    if organiser:
        posts.tell(tx, league, LeagueNews(league.id, News.REMOVED, entrant.number, organiser), [user_id])
    posts.changed(tx, league)


def offer_place(tx: Transaction, league_id: int, organiser: int, user_id: int, to: Person) -> int:
    """Ask someone to take over a player's place. Gives the question's number."""
    league = stored.load_open(tx, league_id, LeagueStage.RUNNING)
    entrant = stored.entry_of(tx, league, user_id)
    if entrant is None or entrant.membership is Membership.REPLACED:
        raise Refusal("That player has no place in that league.")
    _check_impartial(tx, league, entrant, organiser)
    _check_may_replace(tx, league, entrant, to)
    if organiser != to.id:
        blocks.check_welcome(tx, organiser, to.id, Approach.SEAT)
    for other in _offers_of(tx, entrant):
        if other.asked_id == to.id:
            raise Refusal("That player has yet to answer an offer of that place.")
        questions.close(tx, other)
    life = seating.OFFER_LIFE
    question = questions.ask(
        tx, Topic.PLACE, None, asker_id=organiser, asked_id=to.id, detail=str(entrant.id), life=life
    )
    question.guild_id = league.guild_id
    posts.tell(tx, league, PlaceOffered(league.id, question.id, entrant.number, tx.now + life), [to.id])
    return question.id


def take_place(tx: Transaction, number: int, person: Person) -> bool:
    """Take over its points and unfinished matches. True if they have blocked someone who is in it."""
    question = questions.find(tx, number, Topic.PLACE, None)
    if question.asked_id != person.id:
        raise Refusal("That place is not on offer to you.")
    old = tx.db.get_one(EntrantRow, int(question.detail))
    league = stored.load_open(tx, old.league_id)
    _check_may_replace(tx, league, old, person)
    questions.close(tx, question)
    pairings = stored.pairings_of(tx, league, stored.seats(old.number))
    for match in list(_live_matches(tx, league, old)):
        for seat in match.seats_of(old.user_id or 0):
            seating.seat_replacement(tx, match, seat, person)
    old.membership = Membership.REPLACED
    new = _enter(tx, league, old.number, person)
    new.from_round = max((pairing.round for pairing in pairings), default=0) + 1
    new.inherited = [
        each.round for each in pairings if each.ended_at is None and each.hold is not Hold.RESULT_LOST
    ]
    clashes.settle_avoidances(tx, league, person.id)
    posts.tell(tx, league, LeagueNews(league.id, News.REPLACED, old.number))
    posts.changed(tx, league)
    return clashes.note_entry(tx, league, person.id)


def offers_to(tx: Transaction, user_id: int) -> list[tuple[info.Heading, int, float]]:
    """The places on offer to the person: each one's league and question, and when it ends."""
    query = select(QuestionRow).where(QuestionRow.asked_id == user_id, QuestionRow.topic == Topic.PLACE)
    found = []
    for question in tx.db.exec(query.where(col(QuestionRow.expires_at) > tx.now).limit(_MOST_LISTED)).all():
        league = stored.load(tx, tx.db.get_one(EntrantRow, int(question.detail)).league_id)
        if league.stage.is_open:
            found.append((info.heading_of(league), question.id, question.expires_at or 0))
    return found


def offered_place(tx: Transaction, number: int, user_id: int) -> tuple[int, float]:
    """The place that an open offer to this person is of, and when the offer ends."""
    question = questions.find(tx, number, Topic.PLACE, None)
    if question.asked_id != user_id:
        raise Refusal("That place is not on offer to you.")
    return tx.db.get_one(EntrantRow, int(question.detail)).number, question.expires_at or 0


def decline_place(tx: Transaction, number: int, user_id: int) -> bool:
    """Decline the offer, or withdraw it; True if it was that."""
    question = questions.find(tx, number, Topic.PLACE, None)
    if user_id not in (question.asked_id, question.asker_id):
        raise Refusal("That place is not on offer to you.")
    withdrawn = user_id != question.asked_id
    note = blocks.withdrew if withdrawn else blocks.declined
    note(tx, question.asker_id or 0, question.asked_id or 0, Approach.SEAT)
    questions.close(tx, question)
    return withdrawn


def export(tx: Transaction, user_id: int) -> list[dict[str, Any]]:
    """The person's entries, each with its pairings."""
    found = []
    for entrant in _entries_of(tx, user_id):
        league, number = info.look_up(tx, entrant.league_id), entrant.number
        pairings = [
            {"round": row.round, "match_id": row.match_id, "result": stored.pairing_of(row).result_of(number)}
            for row in stored.pairings_of(tx, stored.load(tx, league.id), stored.seats(number))
            if league.in_round(number, row.round).user_id == user_id
        ]
        found.append(
            entrant.model_dump(exclude={"id", "pseudonym"}) | {"league": league.name, "pairings": pairings}
        )
    return found


def erase(tx: Transaction, user_id: int) -> None:
    """Withdraw the person, and take their name off the results that other people's standings need."""
    tx.db.exec(update(LeagueRow).where(col(LeagueRow.organiser_id) == user_id).values(organiser_id=None))
    for entrant in _entries_of(tx, user_id):
        league, is_in = stored.load(tx, entrant.league_id), entrant.membership is Membership.IN
        if is_in and league.stage is LeagueStage.SIGN_UP:
            tx.db.delete(entrant)
        elif league.stage.is_open:
            entrant.pseudonym = _pseudonym(league, user_id)
            entrant.membership = Membership.WITHDRAWN if is_in else entrant.membership
        entrant.user_id, entrant.name, entrant.handle, entrant.avoids = None, "", "", []
        posts.changed(tx, league)


def _pseudonym(league: LeagueRow, user_id: int) -> str:
    return hashlib.sha256(f"league {league.id} person {user_id}".encode()).hexdigest()[:16]


def _has_erased_an_entry(tx: Transaction, league: LeagueRow, user_id: int) -> bool:
    return bool(stored.entrants_of(tx, league, col(EntrantRow.pseudonym) == _pseudonym(league, user_id)))


def _entries_of(tx: Transaction, user_id: int) -> list[EntrantRow]:
    return list(tx.db.exec(select(EntrantRow).where(EntrantRow.user_id == user_id)))


def _enter(tx: Transaction, league: LeagueRow, number: int, person: Person) -> EntrantRow:
    entrant = EntrantRow(
        league_id=league.id,
        guild_id=league.guild_id,
        number=number,
        user_id=person.id,
        name=person.name,
        handle=person.handle,
    )
    tx.db.add(entrant)
    return entrant


def _leaver(tx: Transaction, league: LeagueRow, user_id: int, organiser: int | None) -> EntrantRow:
    entrant = stored.entry_of(tx, league, user_id)
    # An organiser may remove someone who has left, since they could otherwise come back.
    may_go = (Membership.IN, Membership.WITHDRAWN, Membership.DROPPED) if organiser else (Membership.IN,)
    if entrant is None or entrant.membership not in may_go:
        raise Refusal(f"{'That player is' if organiser else 'You are'} not in that league.")
    if organiser:
        _check_impartial(tx, league, entrant, organiser)
    return entrant


def _live_matches(tx: Transaction, league: LeagueRow, entrant: EntrantRow) -> Iterator[StoredMatch]:
    pairings = stored.unfinished_of(tx, league, entrant)
    for match in load_all(tx, (pairing.match_id for pairing in pairings if pairing.match_id)):
        if match.row.stage is Stage.LIVE and entrant.user_id in match.people:
            yield match


def _check_impartial(tx: Transaction, league: LeagueRow, entrant: EntrantRow, organiser: int) -> None:
    own = stored.unfinished_of(tx, league, stored.entry_of(tx, league, organiser))
    if any(entrant.number in stored.seating_of(pairing) for pairing in own):
        raise Refusal("That would bear on a match of your own, so another organiser must do it.")


def _check_may_replace(tx: Transaction, league: LeagueRow, entrant: EntrantRow, person: Person) -> None:
    if stored.entry_of(tx, league, person.id) or _has_erased_an_entry(tx, league, person.id):
        raise Refusal("A replacement must be someone who has had no place in that league.")
    if league.format is Format.KNOCKOUT:
        known = info.look_up(tx, league.id)
        if entrant.number not in knockout.survivors(known.still_in, known.history):
            raise Refusal("That player is out of the knockout, so there is no place to take.")
    if entrant.membership is not Membership.IN and len(stored.still_in(tx, league)) >= MAX_ENTRANTS:
        raise Refusal(f"That league is full: the limit is {MAX_ENTRANTS} players.")


def _offers_of(tx: Transaction, entrant: EntrantRow) -> list[QuestionRow]:
    of_it = col(QuestionRow.topic) == Topic.PLACE, col(QuestionRow.detail) == str(entrant.id)
    return list(tx.db.exec(select(QuestionRow).where(*of_it)))
