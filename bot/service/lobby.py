"""From /play to the first post."""

import secrets
from dataclasses import dataclass

from sqlmodel import col, func, select

from bot.errors import Refusal
from bot.limits import MAX_LIVE_MATCHES, MAX_LOBBIES
from bot.service import courtesy, delivery, guilds, letters, progress, ratings
from bot.service.clocks import PACES
from bot.service.letters import Buttons, Letter
from bot.service.stored import Stored, load, load_all, pin, seat_holder
from bot.service.timeline import DAY, HOUR
from bot.service.work import Person, Work
from bot.store.tables import CLOSED, LIVE, LOBBY, OVER, MatchRow, SeatRow
from engine.edition import edition
from engine.game import Game, Level
from engine.match import Match

LOBBY_LIFE = 3 * DAY
_BETWEEN_CALLS = HOUR


@dataclass(frozen=True)
class Venue:
    guild_id: int
    channel_id: int
    """Where the lobby is shown."""
    parent_id: int | None = None
    """If that is a thread, its channel."""
    in_place: bool = False
    """The match must stay in that thread, which is private or a forum's."""


def open_lobby(
    work: Work,
    venue: Venue,
    opener: Person,
    game: Game,
    *,
    opponent: Person | None = None,
    computer: str | None = None,
    pace: str | None = None,
    rated: bool = True,
    guided: bool = False,
) -> Stored:
    """A new lobby; or, where the computer takes every other seat, a match already begun."""
    stored = _new_lobby(work, venue, opener, game, pace, rated)
    seat_holder(stored.seats[0], opener)
    if opponent:
        _invite(work, stored, stored.seats[game.sides[-1].seats[0]], opponent)
    free = [seat for seat in stored.seats if not seat.user_id]
    if computer and not free:
        raise Refusal(f"{game.name} has two seats: name an opponent or a computer, not both.")
    for seat in free if computer else ():
        seat_holder(seat, computer=computer)
    if guided:
        stored.row.lessons, stored.row.options = [], game.settle_options(game.guided_options)
    return _begin_if_alone(work, stored)


def rematch(work: Work, match_id: int, venue: Venue, opener: Person) -> Stored:
    old = load(work, match_id)
    old.held_seat(opener.id)
    if old.row.stage != OVER:
        raise Refusal("That match is not over yet.")
    if old.row.rematch_id and load(work, old.row.rematch_id).row.stage in (LOBBY, LIVE):
        raise Refusal(f"There is already a rematch, #{old.row.rematch_id}. /turns shows what waits on you.")
    stored = _new_lobby(work, venue, opener, old.game, old.row.pace, rated=not old.row.friendly)
    stored.row.options, old.row.rematch_id = old.row.options, stored.id
    for seat, was in zip(stored.seats, old.seats, strict=True):
        if was.user_id and was.user_id != opener.id:
            _invite(work, stored, seat, Person(was.user_id, was.name, was.handle))
        else:
            seat_holder(seat, opener if was.user_id else None, was.computer)
    return _begin_if_alone(work, stored)


def anchor(work: Work, match_id: int, message_id: int | None) -> None:
    """Remember the lobby's message, which the thread will grow from."""
    load(work, match_id).row.lobby_message_id = message_id
    delivery.retry_match(work, match_id)


def join(work: Work, match_id: int, version: int, person: Person, side: int | None) -> Stored:
    """Take a free seat, on `side` where sides differ. Joining one's own side again takes another seat."""
    stored = _open(work, match_id, version)
    mine, opener = stored.seats_of(person.id), stored.row.opener_id
    if side is None and mine:
        return accept(work, match_id, version, person)
    wanted = stored.game.seats if side is None else stored.game.sides[side].seats
    free = next((s for s in stored.seats if s.seat in wanted and not s.user_id and not s.computer), None)
    if free is None:
        raise Refusal("There is no free seat there.")
    if opener and courtesy.is_blocked(work, person.id, opener):
        raise Refusal("You cannot join this player's matches.")
    check_room(work, person.id)
    for seat in mine:
        seat_holder(seat, person if seat.seat in wanted else None)
    seat_holder(free, person)
    return _after_joining(work, stored, person)


def accept(work: Work, match_id: int, version: int, person: Person) -> Stored:
    stored = _open(work, match_id, version)
    mine = stored.seats_of(person.id)
    if not mine:
        raise Refusal("That is for the players who are named in the lobby.")
    if all(seat.accepted for seat in mine):
        raise Refusal("You are already in.")
    check_room(work, person.id)
    for seat in mine:
        seat_holder(seat, person)
    return _after_joining(work, stored, person)


def leave(work: Work, match_id: int, person: Person) -> Stored:
    """Leave or decline. When its opener leaves, a lobby closes."""
    stored = _open(work, match_id)
    mine, opener = stored.seats_of(person.id), stored.row.opener_id
    if not mine:
        raise Refusal("You are not in this lobby.")
    if opener is None or person.id == opener:
        close(stored, "Its opener closed it.")
        return stored
    if not mine[0].accepted:
        courtesy.declined(work, opener, person.id, "challenge")
        _call(work, stored, "Your invitation was declined, so a seat is open.", {opener}, "terms")
    for seat in mine:
        seat_holder(seat)
    return stored


def change(work: Work, match_id: int, person: Person, key: str, value: str) -> Stored:
    """Change the pace, the rating, a match option or a computer seat. Everyone else must accept again."""
    stored = _own(work, match_id, person)
    row = stored.row
    if key == "pace" and value in PACES:
        row.pace = value
    elif key == "rated":
        row.friendly = value != "yes"
    elif key == "computer":
        _place_computer(stored, *value.split())
    else:
        try:
            row.options = stored.game.settle_options(row.options | {key: value})
        except ValueError as error:
            raise Refusal(str(error)) from error
    row.version += 1
    row.expires_at, row.called_at = work.now + LOBBY_LIFE, None
    guests = [seat for seat in stored.seats if seat.user_id not in (None, person.id)]
    if agreed := {seat.user_id for seat in guests if seat.user_id and seat.accepted}:
        _call(work, stored, "The lobby has changed, so please accept it again.", agreed, "terms")
    for seat in guests:
        seat.accepted = False
    return stored


def start(work: Work, match_id: int, person: Person) -> Stored:
    stored = _own(work, match_id, person)
    if any(not seat.user_id and not seat.computer for seat in stored.seats):
        raise Refusal("Every seat must be taken first. Wait for someone to join, or add a computer.")
    if waiting := [seat.name for seat in stored.seats if not seat.accepted]:
        raise Refusal(f"{' and '.join(dict.fromkeys(waiting))} must accept first.")
    _begin(work, stored)
    return stored


def close(stored: Stored, reason: str) -> None:
    stored.set_stage(CLOSED)
    stored.row.result = reason


def expire_idle(work: Work) -> None:
    idle = work.db.exec(select(MatchRow.id).where(col(MatchRow.expires_at) <= work.now).limit(100))
    for stored in load_all(work, idle):
        close(stored, f"It expired after {LOBBY_LIFE // DAY} idle days.")


def check_room(work: Work, user_id: int) -> None:
    count = func.count(col(SeatRow.match_id).distinct())
    live = work.db.exec(select(count).where(SeatRow.user_id == user_id, SeatRow.stage == LIVE)).one()
    if live >= MAX_LIVE_MATCHES:
        raise Refusal(f"One person can be in at most {MAX_LIVE_MATCHES} live matches. Finish one first.")


def is_ready(stored: Stored) -> bool:
    return all(seat.accepted for seat in stored.seats)


def _new_lobby(work: Work, venue: Venue, opener: Person, game: Game, pace: str | None, rated: bool) -> Stored:
    guild = guilds.settings(work, venue.guild_id)
    guilds.check_allowed(guild, venue.parent_id or venue.channel_id)
    if len(_lobbies_of(work, opener.id)) >= MAX_LOBBIES:
        raise Refusal(f"You have {MAX_LOBBIES} lobbies open, which is the limit. Start or close one first.")
    check_room(work, opener.id)
    threaded = guild.threads and not venue.in_place
    row = MatchRow(
        game=game.id,
        options=game.settle_options(None),
        pace=pace or guild.pace,
        friendly=not rated,
        opener_id=opener.id,
        guild_id=venue.guild_id,
        channel_id=(venue.parent_id if threaded else None) or venue.channel_id,
        place_id=None if threaded else venue.channel_id,
        lobby_channel_id=venue.channel_id,
        expires_at=work.now + LOBBY_LIFE,
        created_at=work.now,
        updated_at=work.now,
    )
    work.db.add(row)
    work.db.flush()
    seats = [SeatRow(match_id=row.id, seat=seat) for seat in game.seats]
    work.db.add_all(seats)
    return Stored(row, seats)


def _lobbies_of(work: Work, user_id: int) -> list[int]:
    query = select(MatchRow.id).where(MatchRow.opener_id == user_id, MatchRow.stage == LOBBY)
    return list(work.db.exec(query))


def _invite(work: Work, stored: Stored, seat: SeatRow, guest: Person) -> None:
    opener = stored.row.opener_id or 0
    if guest.id == opener:
        raise Refusal("You cannot challenge yourself. To play alone, choose a computer.")
    courtesy.check_welcome(work, opener, guest.id, "challenge")
    for sender, receiver in ((opener, guest.id), (guest.id, opener)):
        pending = select(SeatRow.match_id).where(
            col(SeatRow.match_id).in_(set(_lobbies_of(work, sender)) - {stored.id}),
            SeatRow.user_id == receiver,
            col(SeatRow.accepted).is_(False),
        )
        if work.db.exec(pending).first():
            raise Refusal("A challenge between you two is still waiting for an answer.")
    seat_holder(seat, guest)
    seat.accepted = False


def _open(work: Work, match_id: int, version: int | None = None) -> Stored:
    stored = load(work, match_id)
    if stored.row.stage != LOBBY:
        closed = stored.row.stage == CLOSED
        raise Refusal(f"That lobby is closed. {stored.row.result}" if closed else "That match has begun.")
    if version not in (None, stored.row.version):
        raise Refusal("The lobby changed as you pressed. Look at it again, then press once more.")
    return stored


def _own(work: Work, match_id: int, person: Person) -> Stored:
    stored = _open(work, match_id)
    if stored.row.opener_id != person.id:
        raise Refusal("Only whoever opened the lobby can change or start it.")
    return stored


def _place_computer(stored: Stored, level: str, side: str = "") -> None:
    wanted = stored.game.sides[int(side)].seats if side else stored.game.seats
    seats = [seat for seat in stored.seats if seat.seat in wanted and not seat.user_id]
    if not seats:
        raise Refusal("There is no free seat there.")
    for seat in seats:
        seat_holder(seat, computer=level if level in set(Level) else None)


def _after_joining(work: Work, stored: Stored, person: Person) -> Stored:
    row = stored.row
    row.expires_at = work.now + LOBBY_LIFE
    called_lately = row.called_at is not None and work.now - row.called_at < _BETWEEN_CALLS
    if is_ready(stored) and row.opener_id and row.opener_id != person.id and not called_lately:
        row.called_at = work.now
        _call(work, stored, "Everyone is ready to start.", {row.opener_id}, "lobby")
    return stored


def _call(work: Work, stored: Stored, text: str, people: set[int], buttons: Buttons) -> None:
    """Editing the lobby notifies nobody, so whoever must act next gets a new message."""
    letters.send(work, stored, Letter("lobby", text=text, pings=tuple(sorted(people)), buttons=buttons))


def _begin_if_alone(work: Work, stored: Stored) -> Stored:
    if is_ready(stored):
        _begin(work, stored)
        delivery.hold_for_anchor(work, stored.id)
    return stored


def _begin(work: Work, stored: Stored) -> None:
    row = stored.row
    pinned = edition(row.game, row.options)
    pin(work, row, pinned)
    row.seed, row.rated = new_seed(), not ratings.why_unrated(stored)
    stored.set_stage(LIVE)
    progress.begin(work, stored, Match.begin(pinned, row.seed))


def new_seed() -> bytes:
    return secrets.token_bytes(32)
