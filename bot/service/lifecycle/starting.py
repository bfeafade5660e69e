"""Making a match, with a lobby or without."""

import secrets
from collections.abc import Sequence

from sqlmodel import col, func, select

from bot.errors import Refusal
from bot.limits import MAX_LIVE_MATCHES
from bot.service import servers
from bot.service.lifecycle import progress
from bot.service.matches.stakes import unrated_by_terms
from bot.service.matches.stored import StoredMatch, give_seat, pin
from bot.service.packs import pinning
from bot.service.transaction import Transaction
from bot.store.tables import MatchRow, SeatRow
from bot.values import Holder, Stage, Terms, content_of
from engine.match import Match
from engine.registry import edition


def start_match(tx: Transaction, terms: Terms, holders: Sequence[Holder]) -> StoredMatch:
    """Begin a match at once. There is one holder for each seat, and all have agreed to play."""
    stored = new_match(tx, terms)
    for seat, holder in zip(stored.seats, holders, strict=True):
        give_seat(seat, holder)
    begin(tx, stored)
    return stored


def new_match(tx: Transaction, terms: Terms) -> StoredMatch:
    """A match that has not begun, with every seat empty."""
    game, venue = terms.game, terms.venue
    server = servers.settings(tx, venue.guild_id)
    content = content_of(terms.pack)
    usual = {**game.recommended_for(content), **(game.guided_options if terms.guided else {})}
    threaded = server.threads and not venue.in_place
    row = MatchRow(
        game=game.id,
        options=game.settle_options(usual if terms.options is None else terms.options, content),
        pace=terms.pace or server.pace,
        friendly=terms.friendly,
        lessons=[] if terms.guided else None,
        opener_id=None,
        guild_id=venue.guild_id,
        channel_id=(venue.parent_id if threaded else None) or venue.channel_id,
        place_id=None if threaded else venue.channel_id,
        parent_id=venue.parent_id or venue.channel_id,
        private=venue.private,
        lobby_channel_id=venue.channel_id,
        created_at=tx.now,
        updated_at=tx.now,
    )
    pinning.pin(tx, row, terms.pack)
    tx.db.add(row)
    tx.db.flush()
    seats = [SeatRow(match_id=row.id, seat=seat) for seat in game.seats]
    tx.db.add_all(seats)
    return StoredMatch(row, seats, terms.pack)


def begin(tx: Transaction, stored: StoredMatch) -> None:
    content = stored.pack.content_json if stored.pack else None
    begin_as(tx, stored, Match.begin(edition(stored.row.game, stored.row.options, content), new_seed()))


def begin_as(tx: Transaction, stored: StoredMatch, match: Match) -> None:
    row = stored.row
    pin(tx, stored, match.edition)
    row.seed, row.rated = match.seed, unrated_by_terms(stored) is None
    stored.set_stage(Stage.LIVE)
    progress.begin(tx, stored, match)


def has_room(tx: Transaction, user_id: int) -> bool:
    """A league's matches do not count, since nobody chooses when they begin."""
    query = select(func.count(col(SeatRow.match_id).distinct())).join(MatchRow)
    theirs = SeatRow.user_id == user_id, SeatRow.stage == Stage.LIVE, col(MatchRow.league_id).is_(None)
    return tx.db.exec(query.where(*theirs)).one() < MAX_LIVE_MATCHES


def check_room(tx: Transaction, user_id: int) -> None:
    if not has_room(tx, user_id):
        raise Refusal(f"One person can be in at most {MAX_LIVE_MATCHES} live matches. Finish one first.")


def new_seed() -> bytes:
    return secrets.token_bytes(32)
