"""What anyone may join: seeks, and lobbies with a free seat."""

from sqlmodel import col, select

from bot.service.lobbies import seeks
from bot.service.lobbies.seeks import Seek
from bot.service.matches.info import MatchInfo, info, look_up
from bot.service.matches.stored import load_all
from bot.service.transaction import Transaction
from bot.store.tables import AdvertRow, MatchRow, SeatRow
from bot.values import Stage

Opening = Seek | MatchInfo

_MOST_LOBBIES = 100


def in_server(tx: Transaction, guild_id: int) -> list[Opening]:
    free_seat = select(SeatRow.seat).where(
        SeatRow.match_id == MatchRow.id, col(SeatRow.user_id).is_(None), col(SeatRow.computer).is_(None)
    )
    query = select(MatchRow.id).where(
        MatchRow.guild_id == guild_id, MatchRow.stage == Stage.LOBBY, free_seat.exists()
    )
    lobbies = load_all(tx, tx.db.exec(query.order_by(col(MatchRow.updated_at).desc()).limit(_MOST_LOBBIES)))
    return [*seeks.in_server(tx, guild_id), *map(info, lobbies)]


def advertised(tx: Transaction, number: int) -> tuple[Opening, int | None] | None:
    """What an advert offers, and its message if it has been posted; None once it has been taken down."""
    advert = tx.db.get(AdvertRow, number)
    if advert is None:
        return None
    opening = look_up(tx, advert.match_id) if advert.match_id else seeks.find(tx, advert.seek_id or 0)
    return (opening, advert.message_id) if opening else None
