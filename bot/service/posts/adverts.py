"""The messages that offer a lobby or a seek. Each has a lane, so no edit overtakes another."""

from sqlmodel import select

from bot.service.posts import sending
from bot.service.posts.letters import Advert, AdvertOver, Letter
from bot.service.transaction import Transaction
from bot.store.tables import AdvertRow, GuildRow, MatchRow, SeekRow
from bot.values import Destination

Subject = MatchRow | SeekRow


def put_up(tx: Transaction, subject: Subject, channel_id: int, role_id: int | None = None) -> None:
    advert = AdvertRow(guild_id=subject.guild_id, channel_id=channel_id)
    advert.match_id, advert.seek_id = (
        (None, subject.id) if isinstance(subject, SeekRow) else (subject.id, None)
    )
    tx.db.add(advert)
    tx.db.flush()
    _send(tx, advert, Advert(advert.id, role_id))


def put_in_feed(tx: Transaction, subject: Subject) -> None:
    """Unless it is there already."""
    server = tx.db.get(GuildRow, subject.guild_id)
    own = subject.channel_id if isinstance(subject, SeekRow) else subject.lobby_channel_id
    feed_id = server.feed_id if server else None
    if feed_id and feed_id not in (own, *(advert.channel_id for advert in _of(tx, subject))):
        put_up(tx, subject, feed_id)


def refresh(tx: Transaction, subject: Subject) -> None:
    for advert in _of(tx, subject):
        _send(tx, advert, Advert(advert.id))


def take_down(tx: Transaction, subject: Subject, became: MatchRow | None = None) -> None:
    """A seek's own message stays, as the message of the match that it `became`. Any other is deleted."""
    for advert in _of(tx, subject):
        if advert.message_id:
            stays = became if became and became.lobby_channel_id == advert.channel_id else None
            if stays:
                stays.lobby_message_id = advert.message_id
            _send(tx, advert, AdvertOver(advert.message_id), stays)
        tx.db.delete(advert)
    tx.db.flush()


def posted(tx: Transaction, number: int, guild_id: int, channel_id: int, message_id: int) -> None:
    if advert := tx.db.get(AdvertRow, number):
        advert.message_id = message_id
    else:
        # It was taken down while it was on its way.
        sending.send(tx, AdvertOver(message_id), Destination.CHANNEL, channel_id, guild_id=guild_id)


def _of(tx: Transaction, subject: Subject) -> list[AdvertRow]:
    column = AdvertRow.seek_id if isinstance(subject, SeekRow) else AdvertRow.match_id
    return list(tx.db.exec(select(AdvertRow).where(column == subject.id)))


def _send(tx: Transaction, advert: AdvertRow, letter: Letter, match: MatchRow | None = None) -> None:
    lane = f"advert {advert.id}"
    sending.send(
        tx, letter, Destination.CHANNEL, advert.channel_id, match, guild_id=advert.guild_id, lane=lane
    )
