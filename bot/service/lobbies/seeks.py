"""Waiting for opponents. A seek gathers people who want the same match, and starts it once it is full."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement
from sqlmodel import col, select

from bot.errors import Refusal
from bot.limits import MAX_SEEKS
from bot.service import servers
from bot.service.lifecycle import starting
from bot.service.matches.info import Home, MatchInfo, info
from bot.service.people import blocks
from bot.service.posts import adverts, sending
from bot.service.posts.letters import SeekEnded
from bot.service.transaction import Transaction
from bot.store.tables import SeekerRow, SeekRow
from bot.values import DAY, Destination, Pace, Person, Terms, Venue
from engine.core.game import Game
from engine.registry import GAMES, find_game

SEEK_LIFE = 3 * DAY
"""From when its latest seeker joined."""

Access = Callable[[Home], bool]
"""Whether the person who asks could play there."""


@dataclass(frozen=True)
class Wish:
    """None is any."""

    pace: Pace | None = None
    side: int | None = None


@dataclass(frozen=True)
class Seeker:
    person: Person
    wish: Wish


@dataclass(frozen=True)
class Seek:
    id: int
    game: Game
    venue: Venue
    seekers: tuple[Seeker, ...]
    """In order of joining."""
    expires_at: float

    @property
    def home(self) -> Home:
        venue = self.venue
        place_id, parent_id = (
            venue.channel_id if venue.in_place else None,
            venue.parent_id or venue.channel_id,
        )
        return Home(venue.guild_id, venue.channel_id, place_id, parent_id, venue.private)

    @property
    def pace(self) -> Pace | None:
        return next((seeker.wish.pace for seeker in self.seekers if seeker.wish.pace), None)

    @property
    def wanted(self) -> int:
        return len(self.game.seats) - len(self.seekers)

    def others(self, user_id: int) -> list[Seeker]:
        return [seeker for seeker in self.seekers if seeker.person.id != user_id]

    def wish_of(self, user_id: int) -> Wish | None:
        return next((seeker.wish for seeker in self.seekers if seeker.person.id == user_id), None)

    def has_room_on(self, side: int, user_id: int = 0) -> bool:
        return sum(other.wish.side == side for other in self.others(user_id)) < len(
            self.game.sides[side].seats
        )

    def suits(self, user_id: int, wish: Wish) -> bool:
        paces = {wish.pace, *(other.wish.pace for other in self.others(user_id))} - {None}
        return len(paces) <= 1 and (wish.side is None or self.has_room_on(wish.side, user_id))


@dataclass(frozen=True)
class Search:
    person: Person
    game: Game
    venue: Venue
    wish: Wish | None
    """None is whatever they already seek, or else anything."""
    access: Access


def seek(tx: Transaction, search: Search) -> Seek | MatchInfo:
    """Join the fullest seek that fits, or open one. A person has one seek for each game in a server."""
    person, venue = search.person, search.venue
    servers.check_allowed(tx, venue)
    starting.check_room(tx, person.id)
    while (found := best_fit(tx, search)) and _drop_unseatable(tx, found):
        pass
    wish = _wish(search, in_server(tx, venue.guild_id))
    if found:
        return _enter(tx, found, Seeker(person, wish))
    row = SeekRow(
        guild_id=venue.guild_id,
        game=search.game.id,
        channel_id=venue.channel_id,
        parent_id=venue.parent_id,
        in_place=venue.in_place,
        private=venue.private,
        expires_at=tx.now + SEEK_LIFE,
    )
    tx.db.add(row)
    tx.db.flush()
    opened = _enter(tx, _seek(row, []), Seeker(person, wish))
    # Mentioning a role in a private thread would let its members in.
    adverts.put_up(tx, row, row.channel_id, None if row.private else servers.use_ping(tx, row.guild_id))
    adverts.put_in_feed(tx, row)
    return opened


def best_fit(tx: Transaction, search: Search) -> Seek | None:
    user_id, waiting = search.person.id, in_server(tx, search.venue.guild_id)
    wish = _wish(search, waiting)
    fitting = [
        each
        for each in waiting
        if each.game is search.game
        and each.suits(user_id, wish)
        and servers.is_allowed(tx, each.venue)
        and search.access(each.home)
    ]
    fitting.sort(key=lambda each: (-len(each.others(user_id)), each.wish_of(user_id) is None))
    return next((each for each in fitting if not _is_blocked(tx, user_id, each.others(user_id))), None)


def join(tx: Transaction, seek_id: int, person: Person, wish: Wish) -> Seek | MatchInfo:
    _drop_unseatable(tx, look_up(tx, seek_id))
    found = look_up(tx, seek_id)
    if not servers.is_allowed(tx, found.venue):
        raise Refusal("Matches can no longer be opened in that seek's channel.")
    if not found.suits(person.id, wish):
        raise Refusal("That side is taken, or the pace has changed. /seek looks for another that fits.")
    if _is_blocked(tx, person.id, found.others(person.id)):
        raise Refusal("You cannot join this match.")
    starting.check_room(tx, person.id)
    return _enter(tx, found, Seeker(person, wish))


def cancel(tx: Transaction, seek_id: int, user_id: int) -> None:
    if look_up(tx, seek_id).wish_of(user_id) is None:
        raise Refusal("You are not waiting in that seek.")
    drop(tx, seek_id, [user_id])


def drop(tx: Transaction, seek_id: int, user_ids: Collection[int]) -> None:
    """The others wait on without them."""
    seekers = _seekers(tx, seek_id)
    for seeker in seekers:
        if seeker.user_id in user_ids:
            tx.db.delete(seeker)
    if any(seeker.user_id not in user_ids for seeker in seekers):
        adverts.refresh(tx, tx.db.get_one(SeekRow, seek_id))
    elif row := tx.db.get(SeekRow, seek_id):
        adverts.take_down(tx, row)
        tx.db.delete(row)


def find(tx: Transaction, seek_id: int) -> Seek | None:
    return next(iter(_read(tx, col(SeekRow.id) == seek_id)), None) if 0 < seek_id < 2**63 else None


def look_up(tx: Transaction, seek_id: int) -> Seek:
    if found := find(tx, seek_id):
        return found
    raise Refusal("That seek is no longer open. /seek finds another, or opens one.")


def in_server(tx: Transaction, guild_id: int) -> list[Seek]:
    return _read(tx, col(SeekRow.guild_id) == guild_id)


def of_person(tx: Transaction, user_id: int) -> list[Seek]:
    return _read(tx, col(SeekRow.id).in_(select(SeekerRow.seek_id).where(SeekerRow.user_id == user_id)))


def due_to_expire(tx: Transaction) -> list[int]:
    return list(tx.db.exec(select(SeekRow.id).where(SeekRow.expires_at <= tx.now).limit(100)))


def expire(tx: Transaction, seek_id: int) -> None:
    row = tx.db.get(SeekRow, seek_id)
    if row and row.expires_at <= tx.now:
        _turn_away(tx, row, SeekEnded(row.game, expired=True))


def close_after_restore(tx: Transaction) -> None:
    for row in tx.db.exec(select(SeekRow)).all():
        _turn_away(tx, row, SeekEnded(row.game, expired=False, restored=True))


def _wish(search: Search, waiting: Sequence[Seek]) -> Wish:
    standing = (each.wish_of(search.person.id) for each in waiting if each.game is search.game)
    return search.wish or next(filter(None, standing), Wish())


def _is_blocked(tx: Transaction, user_id: int, company: Sequence[Seeker]) -> bool:
    return bool(company) and blocks.any_between(tx, [user_id], [each.person.id for each in company])


def _drop_unseatable(tx: Transaction, found: Seek) -> bool:
    """While they waited, some may have reached their limit of matches, or blocked one another."""
    kept: list[Seeker] = []
    for seeker in found.seekers:
        if starting.has_room(tx, seeker.person.id) and not _is_blocked(tx, seeker.person.id, kept):
            kept.append(seeker)
    if dropped := [seeker.person.id for seeker in found.seekers if seeker not in kept]:
        _turn_away(tx, tx.db.get_one(SeekRow, found.id), SeekEnded(found.game.id, expired=False), dropped)
    return bool(dropped)


def _turn_away(tx: Transaction, row: SeekRow, letter: SeekEnded, user_ids: Sequence[int] = ()) -> None:
    """These seekers, or else all."""
    user_ids = user_ids or [seeker.user_id for seeker in _seekers(tx, row.id)]
    sending.send(tx, letter, Destination.CHANNEL, row.channel_id, None, user_ids, guild_id=row.guild_id)
    drop(tx, row.id, user_ids)


def _enter(tx: Transaction, found: Seek, seeker: Seeker) -> Seek | MatchInfo:
    person, wish, guild_id = seeker.person, seeker.wish, found.venue.guild_id
    if found.wish_of(person.id) == wish:
        return found
    elsewhere = [other for other in of_person(tx, person.id) if other.id != found.id]
    replaced = [other for other in elsewhere if other.game is found.game and other.venue.guild_id == guild_id]
    if len(elsewhere) - len(replaced) >= MAX_SEEKS:
        raise Refusal(f"You have {MAX_SEEKS} seeks open, which is the limit. /turns lets you cancel one.")
    for other in replaced:
        drop(tx, other.id, [person.id])
    row, seekers = tx.db.get_one(SeekRow, found.id), _seekers(tx, found.id)
    mine = next((each for each in seekers if each.user_id == person.id), None)
    if mine is None:
        mine = SeekerRow(seek_id=row.id, guild_id=guild_id, user_id=person.id, name="", handle="")
        tx.db.add(mine)
        seekers.append(mine)
    mine.name, mine.handle, mine.pace, mine.side = person.name, person.handle, wish.pace, wish.side
    row.expires_at = tx.now + SEEK_LIFE
    joined = _seek(row, seekers)
    if joined.wanted:
        adverts.refresh(tx, row)
        return joined
    stored = starting.start_match(tx, Terms(joined.game, joined.venue, pace=joined.pace), _seated(joined))
    adverts.take_down(tx, row, stored.row)
    drop(tx, row.id, stored.people)
    return info(stored)


def _seated(full: Seek) -> list[Person]:
    """By seat. Those who would play any side fill what the others leave."""
    willing = [seeker.person for seeker in full.seekers if seeker.wish.side is None]
    seated: dict[int, Person] = {}
    for number, side in enumerate(full.game.sides):
        chose_it = [seeker.person for seeker in full.seekers if seeker.wish.side == number]
        seated |= {seat: (chose_it or willing).pop(0) for seat in side.seats}
    return [seated[seat] for seat in sorted(seated)]


def _seekers(tx: Transaction, seek_id: int) -> list[SeekerRow]:
    return list(tx.db.exec(select(SeekerRow).where(SeekerRow.seek_id == seek_id).order_by(col(SeekerRow.id))))


def _read(tx: Transaction, condition: ColumnElement[bool]) -> list[Seek]:
    """Oldest first."""
    query = select(SeekRow, SeekerRow).join(SeekerRow).where(condition, col(SeekRow.game).in_(GAMES))
    found: dict[int, tuple[SeekRow, list[SeekerRow]]] = {}
    for row, seeker in tx.db.exec(query.order_by(col(SeekRow.id), col(SeekerRow.id))):
        found.setdefault(row.id, (row, []))[1].append(seeker)
    return [_seek(*each) for each in found.values()]


def _seek(row: SeekRow, seekers: Sequence[SeekerRow]) -> Seek:
    return Seek(
        row.id,
        find_game(row.game),
        Venue(row.guild_id, row.channel_id, row.parent_id, row.in_place, row.private),
        tuple(Seeker(Person(s.user_id, s.name, s.handle), Wish(s.pace, s.side)) for s in seekers),
        row.expires_at,
    )
