"""From /play to the first post."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from sqlmodel import col, select

from bot.errors import Refusal
from bot.limits import MAX_LIVE_MATCHES, MAX_LOBBIES
from bot.service import servers
from bot.service.lifecycle import starting
from bot.service.lobbies import start_calls
from bot.service.matches.info import MatchInfo, info
from bot.service.matches.stored import StoredMatch, give_seat, holder_of, load, load_all
from bot.service.packs import finding, pinning
from bot.service.people import blocks
from bot.service.people.blocks import Approach
from bot.service.posts import adverts, sending
from bot.service.posts.letters import LobbyCall, LobbyChanged, LobbyNews
from bot.service.transaction import Transaction
from bot.store.tables import MatchRow, SeatRow
from bot.values import DAY, HOUR, Destination, Holder, Pace, PackVersion, Person, Stage, Terms, Venue
from engine.core.game import Level
from engine.core.words import quoted

LOBBY_LIFE = 3 * DAY
_BETWEEN_CALLS = HOUR


class TermsChanged(Refusal):
    def __init__(self) -> None:
        super().__init__("The lobby has changed. Look it over, then press again.")


@dataclass(frozen=True)
class Change:
    """What the opener changes. None leaves a thing as it is."""

    pace: Pace | None = None
    friendly: bool | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    pack: int | None = None
    """The id of a version, or `pinning.NO_PACK`."""


def open_lobby(
    tx: Transaction,
    terms: Terms,
    opener: Person,
    opponent: Person | None = None,
    computer: Level | None = None,
) -> MatchInfo:
    """A new lobby; or, where the computer takes every other seat, a match already begun."""
    game = terms.game
    holders: list[Holder] = [opener, *[computer] * (len(game.seats) - 1)]
    if opponent and opponent.id == opener.id:
        raise Refusal("You cannot challenge yourself. To play alone, choose a computer.")
    if opponent:
        holders[game.sides[-1].seats[0]] = opponent
    if computer and computer not in holders:
        raise Refusal(f"{game.name} has two seats: name an opponent or a computer, not both.")
    return info(_open(tx, terms, opener, holders))


def open_guided(tx: Transaction, terms: Terms, learner: Person) -> tuple[MatchInfo, bool]:
    """A guided match, and whether it is new. One that is still live is taken up again."""
    query = select(MatchRow.id).where(
        MatchRow.opener_id == learner.id,
        MatchRow.stage == Stage.LIVE,
        MatchRow.game == terms.game.id,
        MatchRow.guild_id == terms.venue.guild_id,
    )
    for stored in load_all(tx, tx.db.exec(query)):
        if stored.row.lessons is not None and stored.seats_of(learner.id):
            return info(stored), False
    return open_lobby(tx, terms, learner, computer=Level.EASY), True


def rematch(tx: Transaction, match_id: int, venue: Venue, opener: Person) -> tuple[MatchInfo, bool]:
    """A lobby on the same terms with the sides swapped, and whether it is new. Asking second accepts."""
    old = load(tx, match_id)
    old.held_seat(opener.id)
    if old.row.stage is not Stage.OVER:
        raise Refusal("That match is not over yet.")
    for stored in load_all(tx, [old.row.rematch_id or 0]):
        if stored.row.stage is Stage.LOBBY and any(not seat.accepted for seat in stored.seats_of(opener.id)):
            # Terms that have changed since are for them to look over first.
            return (info(stored) if stored.row.version else accept(tx, stored.id, 0, opener)), False
        if stored.row.stage in (Stage.LOBBY, Stage.LIVE):
            raise Refusal(f"There is already a rematch, #{stored.id}. /turns shows what waits on you.")
    holders = [opener if seat.user_id == opener.id else holder_of(seat) for seat in old.seats]
    pack = _as_it_is_now(tx, old.pack, venue) if old.pack else None
    options = pinning.settle_options(old.game, old.row.options, old.pack, pack)
    terms = Terms(old.game, venue, options, old.row.pace, old.row.friendly, pack=pack)
    stored = _open(tx, terms, opener, _swapped(old, holders))
    if pack != old.pack:
        stored.row.version += 1  # So that asking second shows the new version, and does not accept it.
    old.row.rematch_id = stored.id
    return info(stored), True


def anchor(tx: Transaction, match_id: int, message_id: int | None, unpinged: Iterable[int] = ()) -> None:
    """Remember the lobby's message, which the thread will grow from, and call whoever it could not."""
    stored = load(tx, match_id)
    stored.row.lobby_message_id = message_id
    _call(tx, stored, LobbyNews.INVITED, set(unpinged))
    sending.retry(tx, match_id)


def join(
    tx: Transaction, match_id: int, version: int, person: Person, side: int | None, all_free: bool = False
) -> MatchInfo:
    """Take a free seat, on `side` where sides differ. Joining one's own side again takes another seat."""
    stored = _load_open(tx, match_id, version)
    mine = stored.seats_of(person.id)
    if side is None and mine:
        return accept(tx, match_id, version, person)
    wanted = stored.game.seats if side is None else stored.game.sides[side].seats
    free = [seat for seat in stored.seats if seat.seat in wanted and not holder_of(seat)]
    if not free:
        raise Refusal("There is no free seat there.")
    _check_may_join(tx, stored, person)
    for seat in mine:
        give_seat(seat, person if seat.seat in wanted else None)
    for seat in free if all_free else free[:1]:
        give_seat(seat, person)
    return _after_joining(tx, stored, person)


def accept(tx: Transaction, match_id: int, version: int, person: Person) -> MatchInfo:
    stored = _load_open(tx, match_id, version)
    mine = stored.seats_of(person.id)
    if not mine:
        raise Refusal("That is for the players who are named in the lobby.")
    if all(seat.accepted for seat in mine):
        raise Refusal("You are already in.")
    _check_may_join(tx, stored, person)
    for seat in mine:
        give_seat(seat, person)
    return _after_joining(tx, stored, person)


def leave(tx: Transaction, match_id: int, person: Person) -> MatchInfo:
    """Leave or decline. When its opener leaves, a lobby closes."""
    stored = _load_open(tx, match_id)
    mine, opener = stored.seats_of(person.id), stored.row.opener_id
    if not mine:
        raise Refusal("You are not in this lobby.")
    if opener is None or person.id == opener:
        close(stored, "Its opener closed it.")
        _advertise(tx, stored)
        return info(stored)
    if not mine[0].accepted:
        blocks.declined(tx, opener, person.id, Approach.CHALLENGE)
        _call(tx, stored, LobbyNews.DECLINED, {opener})
    for seat in mine:
        give_seat(seat, None)
    _advertise(tx, stored)
    return info(stored)


def change(tx: Transaction, match_id: int, person: Person, wanted: Change) -> MatchInfo:
    stored = load_own(tx, match_id, person)
    row = stored.row
    pack = pinning.chosen(tx, row, wanted.pack)
    options = pinning.settle_options(stored.game, {**row.options, **wanted.options}, stored.pack, pack)
    terms = options, wanted.pace or row.pace, row.friendly if wanted.friendly is None else wanted.friendly
    if terms != (stored.options, row.pace, row.friendly) or pack != stored.pack:
        pinning.pin(tx, row, pack)
        stored.pack, (row.options, row.pace, row.friendly) = pack, terms
        _ask_again(tx, stored, person)
    return info(stored)


def seat_computer(
    tx: Transaction, match_id: int, person: Person, level: Level | None, side: int | None
) -> MatchInfo:
    """Give the seats that no person has to the computer, or with no level take them back."""
    stored = load_own(tx, match_id, person)
    wanted = stored.game.seats if side is None else stored.game.sides[side].seats
    seats = [seat for seat in stored.seats if seat.seat in wanted and not seat.user_id]
    if not seats:
        raise Refusal("There is no free seat there.")
    for seat in seats:
        give_seat(seat, level)
    _ask_again(tx, stored, person)
    return info(stored)


def start(tx: Transaction, match_id: int, person: Person, pressed: int | None = None) -> MatchInfo:
    """`pressed` is the message whose Start it was."""
    stored = _load_open(tx, match_id)
    if not stored.seats_of(person.id):
        raise Refusal("Only someone who is seated can start it.")
    if not all(map(holder_of, stored.seats)):
        raise Refusal("Every seat must be taken first. Wait for someone to join, or add a computer.")
    if waiting := [seat.name for seat in stored.seats if not seat.accepted]:
        raise Refusal(f"{' and '.join(dict.fromkeys(waiting))} must accept first.")
    if blocks.any_between(tx, stored.people, stored.people):
        raise Refusal("Two of these players cannot be seated together, so one must leave first.")
    for seat in stored.seats:
        if seat.user_id and not starting.has_room(tx, seat.user_id):
            raise Refusal(f"{seat.name} is in {MAX_LIVE_MATCHES} live matches, which is the limit.")
    starting.begin(tx, stored)
    start_calls.settle(tx, stored.row, pressed)
    return info(stored)


def close(stored: StoredMatch, reason: str) -> None:
    stored.set_stage(Stage.CLOSED)
    stored.row.result = reason


def refresh_message(tx: Transaction, stored: StoredMatch) -> None:
    """For a change that no press on the lobby's own message made."""
    _advertise(tx, stored)
    _redraw(tx, stored)


def refresh(tx: Transaction, match_id: int) -> None:
    _redraw(tx, load(tx, match_id))


def due_to_expire(tx: Transaction) -> list[int]:
    return list(tx.db.exec(select(MatchRow.id).where(col(MatchRow.expires_at) <= tx.now).limit(100)))


def expire(tx: Transaction, match_id: int) -> None:
    stored = load(tx, match_id)
    if stored.row.expires_at is not None and stored.row.expires_at <= tx.now:
        close(stored, f"It expired after {LOBBY_LIFE // DAY} idle days.")
        refresh_message(tx, stored)
        _call(tx, stored, LobbyNews.EXPIRED, stored.people & {stored.row.opener_id})


def is_ready(stored: StoredMatch) -> bool:
    return all(seat.accepted for seat in stored.seats)


def load_own(tx: Transaction, match_id: int, person: Person) -> StoredMatch:
    stored = _load_open(tx, match_id)
    if stored.row.opener_id != person.id:
        raise Refusal("Only whoever opened the lobby can change it.")
    return stored


def _open(tx: Transaction, terms: Terms, opener: Person, holders: Sequence[Holder]) -> StoredMatch:
    servers.check_allowed(tx, terms.venue)
    if len(_lobbies_of(tx, opener.id)) >= MAX_LOBBIES:
        raise Refusal(f"You have {MAX_LOBBIES} lobbies open, which is the limit. Start or close one first.")
    starting.check_room(tx, opener.id)
    guests = {holder.id for holder in holders if isinstance(holder, Person)} - {opener.id}
    for guest in guests:
        _check_may_invite(tx, opener.id, guest)
    stored = starting.new_match(tx, terms)
    stored.row.opener_id, stored.row.expires_at = opener.id, tx.now + LOBBY_LIFE
    for seat, holder in zip(stored.seats, holders, strict=True):
        give_seat(seat, holder)
        seat.accepted = seat.accepted and seat.user_id not in guests
    if is_ready(stored):
        starting.begin(tx, stored)
        sending.hold_for_anchor(tx, stored.id)
    else:
        _advertise(tx, stored)
    return stored


def _as_it_is_now(tx: Transaction, pack: PackVersion, venue: Venue) -> PackVersion:
    """A rematch takes a pack's newest version, as it takes the newest standard cards."""
    if newest := finding.newest(tx, venue.guild_id, pack.name, pack.game):
        return newest
    raise Refusal(
        f"The pack {quoted(pack.name)} has been removed, so there is no rematch. /play opens a lobby."
    )


def _redraw(tx: Transaction, stored: StoredMatch) -> None:
    if stored.row.lobby_message_id:
        sending.send(tx, LobbyChanged(), Destination.CHANNEL, stored.row.lobby_channel_id, stored.row)


def _advertise(tx: Transaction, stored: StoredMatch) -> None:
    """The feed offers a lobby for as long as it has a free seat, and Start for as long as it is open."""
    start_calls.settle(tx, stored.row)
    if stored.row.stage is Stage.LOBBY and not all(map(holder_of, stored.seats)):
        adverts.refresh(tx, stored.row)
        adverts.put_in_feed(tx, stored.row)
    else:
        adverts.take_down(tx, stored.row)


def _swapped(old: StoredMatch, holders: list[Holder]) -> list[Holder]:
    """Each side's holders go to the other. A team that is too big for it sends its first."""
    first, second = ([holders[seat] for seat in side.seats] for side in old.game.sides)
    if len(set(first)) == len(set(second)) == 1:
        first, second = second[:1] * len(first), first[:1] * len(second)
    else:
        moving = first[0]
        staying = [holder for holder in first if holder != moving]
        first, second = staying + second[:1] * (len(first) - len(staying)), [moving] * len(second)
    return first + second


def _lobbies_of(tx: Transaction, user_id: int) -> list[int]:
    query = select(MatchRow.id).where(MatchRow.opener_id == user_id, MatchRow.stage == Stage.LOBBY)
    return list(tx.db.exec(query))


def _check_may_invite(tx: Transaction, opener: int, guest: int) -> None:
    blocks.check_welcome(tx, opener, guest, Approach.CHALLENGE)
    for sender, receiver in ((opener, guest), (guest, opener)):
        pending = select(SeatRow.match_id).where(
            col(SeatRow.match_id).in_(_lobbies_of(tx, sender)),
            SeatRow.user_id == receiver,
            col(SeatRow.accepted).is_(False),
        )
        if tx.db.exec(pending).first():
            raise Refusal("A challenge between you two is still waiting for an answer.")


def _check_may_join(tx: Transaction, stored: StoredMatch, person: Person) -> None:
    if blocks.any_between(tx, {person.id}, stored.people):
        raise Refusal("You cannot join this match.")
    starting.check_room(tx, person.id)


def _load_open(tx: Transaction, match_id: int, version: int | None = None) -> StoredMatch:
    stored = load(tx, match_id)
    if stored.row.stage is Stage.CLOSED:
        raise Refusal(f"That lobby is closed. {stored.row.result}")
    if stored.row.stage is not Stage.LOBBY:
        raise Refusal("That match has begun.")
    if version not in (None, stored.row.version):
        raise TermsChanged
    return stored


def _ask_again(tx: Transaction, stored: StoredMatch, opener: Person) -> None:
    """After a change, everyone else must accept again."""
    row = stored.row
    row.version += 1
    row.expires_at, row.called_at = tx.now + LOBBY_LIFE, None
    guests = [seat for seat in stored.seats if seat.user_id not in (None, opener.id)]
    _call(tx, stored, LobbyNews.CHANGED, {seat.user_id for seat in guests if seat.user_id and seat.accepted})
    for seat in guests:
        seat.accepted = False
    _advertise(tx, stored)


def _after_joining(tx: Transaction, stored: StoredMatch, person: Person) -> MatchInfo:
    row = stored.row
    row.expires_at = tx.now + LOBBY_LIFE
    called_lately = row.called_at is not None and tx.now - row.called_at < _BETWEEN_CALLS
    if is_ready(stored) and row.opener_id and row.opener_id != person.id and not called_lately:
        row.called_at = tx.now
        _call(tx, stored, LobbyNews.READY, {row.opener_id})
    _advertise(tx, stored)
    return info(stored)


def _call(tx: Transaction, stored: StoredMatch, news: LobbyNews, people: set[int]) -> None:
    """Editing the lobby notifies nobody, so whoever must act next gets a new message."""
    if people:
        sending.send(
            tx, LobbyCall(news), Destination.CHANNEL, stored.row.lobby_channel_id, stored.row, people
        )
