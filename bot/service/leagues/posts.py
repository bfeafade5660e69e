"""A league's letters, the channels that follow it, and the messages that are kept up to date."""

from collections.abc import Iterable

from sqlmodel import col, delete, func, select

from bot.errors import Refusal
from bot.limits import MAX_WATCHES
from bot.service.leagues import stored
from bot.service.leagues.letters import AboutALeague, Crowned, PlaceOffered, StandingsChanged
from bot.service.posts import sending
from bot.service.posts.letters import Settled
from bot.service.transaction import Transaction
from bot.store.tables import FollowerRow, GuildRow, LeagueRow, OutboxRow, QuestionRow
from bot.values import Destination, LeagueStage


def changed(tx: Transaction, league: LeagueRow, *, title_too: bool = False) -> None:
    """After any change to a league: show it, and see whether the season can move on.

    A title that has been given is looked at again only with `title_too`.
    """
    league.version += 1
    if league.stage is LeagueStage.RUNNING or (title_too and league.stage is LeagueStage.FINISHED):
        league.due_at = 0
        tx.leagues.add(league.id)
    refresh(tx, league)


def refresh(tx: Transaction, league: LeagueRow) -> None:
    for to, address in _readers(tx, league):
        _refresh_in(tx, league, to, address)


def tell(tx: Transaction, league: LeagueRow, letter: AboutALeague, pings: Iterable[int | None] = ()) -> None:
    """In the league's own channel."""
    _send(tx, league, letter, Destination.CHANNEL, league.channel_id, filter(None, pings))


def announce(
    tx: Transaction, league: LeagueRow, letter: AboutALeague, pings: Iterable[int | None] = ()
) -> None:
    """To its followers as well; and a champion to the server's feed."""
    tell(tx, league, letter, pings)
    tell_followers(tx, league, letter)
    readers = _readers(tx, league)
    server = tx.db.get(GuildRow, league.guild_id) if isinstance(letter, Crowned) else None
    if server and server.feed_id and all(address != server.feed_id for _, address in readers):
        _send(tx, league, letter, Destination.FEED, server.feed_id)


def tell_followers(tx: Transaction, league: LeagueRow, letter: AboutALeague) -> None:
    for to, address in _readers(tx, league)[1:]:
        _send(tx, league, letter, to, address)


def anchor(tx: Transaction, league_id: int, message_id: int | None) -> None:
    """Remember the sign-up post."""
    stored.load(tx, league_id).message_id = message_id


def posted(tx: Transaction, letter: AboutALeague, channel_id: int, message_id: int) -> None:
    """Remember a new message, if it is one that will be edited."""
    league = tx.db.get(LeagueRow, letter.league)
    if league and isinstance(letter, StandingsChanged):
        if channel_id == league.channel_id:
            league.message_id = message_id
        elif follower := tx.db.get(FollowerRow, (league.id, channel_id)):
            follower.message_id = message_id
    elif league and isinstance(letter, PlaceOffered):
        question = tx.db.get(QuestionRow, letter.question)
        if question is None:
            sending.send(tx, Settled(message_id), Destination.CHANNEL, channel_id, guild_id=league.guild_id)
        elif question.message_id is None:
            question.channel_id, question.message_id = channel_id, message_id


def follow(tx: Transaction, league_id: int, channel_id: int, approved: bool) -> None:
    league = stored.load_open(tx, league_id)
    readers = [address for _, address in _readers(tx, league)]
    if channel_id in readers:
        raise Refusal("That league is already posted in that channel.")
    if len(readers) > MAX_WATCHES:
        raise Refusal(f"A league can be followed in at most {MAX_WATCHES} channels.")
    tx.db.add(
        FollowerRow(league_id=league.id, channel_id=channel_id, guild_id=league.guild_id, approved=approved)
    )
    _refresh_in(tx, league, Destination.MIRROR, channel_id)


def unfollow(tx: Transaction, league_id: int, channel_id: int) -> bool:
    there = col(FollowerRow.league_id) == league_id, col(FollowerRow.channel_id) == channel_id
    return bool(tx.db.exec(delete(FollowerRow).where(*there)).rowcount)


def _readers(tx: Transaction, league: LeagueRow) -> list[tuple[Destination, int]]:
    followers = tx.db.exec(select(FollowerRow.channel_id).where(FollowerRow.league_id == league.id))
    return [(Destination.CHANNEL, league.channel_id), *((Destination.MIRROR, each) for each in followers)]


def _refresh_in(tx: Transaction, league: LeagueRow, to: Destination, address: int) -> None:
    # A lane of its own, since Discord slows edits to old messages.
    lane = f"standings {league.id} {address}"
    # The first in the lane may be on its way already, but a second will show this change too.
    if tx.db.exec(select(func.count()).where(OutboxRow.lane == lane)).one() < 2:
        sending.send(tx, StandingsChanged(league.id), to, address, guild_id=league.guild_id, lane=lane)


def _send(
    tx: Transaction,
    league: LeagueRow,
    letter: AboutALeague,
    to: Destination,
    address: int,
    pings: Iterable[int] = (),
) -> None:
    lane = f"league {league.id} {address}"
    sending.send(tx, letter, to, address, None, pings, guild_id=league.guild_id, lane=lane)
