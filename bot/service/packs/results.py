"""How a server's real matches with a pack have gone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from sqlalchemy.orm import defer
from sqlmodel import col, exists, select

from bot.service.transaction import Transaction
from bot.store.tables import MatchRow, ResultRow
from bot.values import Stage
from engine.core.act import Tally
from engine.core.edition import Edition
from engine.core.game import Game
from engine.core.log import Entry
from engine.core.packs.names import key_of
from engine.match import Match


@dataclass
class Results:
    """Of one version. A match that was called off, or tried again from the middle, is not counted."""

    live: int = 0
    rounds: list[int] = field(default_factory=list)
    """For each finished match."""
    with_computer: int = 0
    draws: int = 0
    wins: defaultdict[str, defaultdict[str, list[bool]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(list))
    )
    """For sides, then decks and so on: whether each won, in every match in which only one side had it."""


def note_play(row: MatchRow, match: Match, news: Iterable[Entry]) -> None:
    """The log does not keep its tallies, so those that results need are kept here."""
    if row.pack_name is None:
        return
    row.rounds = match.status.round
    for tally in (tally for entry in news for tally in entry.tallies):
        if pick := _pick(match.edition, tally):
            picks = row.picks.get(tally.category, {}) | {str(tally.seat): pick}
            row.picks = row.picks | {tally.category: picks}


def by_version(tx: Transaction, guild_id: int, game: Game, name: str) -> dict[int, Results]:
    """Newest first, with versions that have since been removed."""
    with_computer = exists().where(
        col(ResultRow.match_id) == MatchRow.id, col(ResultRow.computer).is_not(None)
    )
    here = MatchRow.guild_id == guild_id, MatchRow.game == game.id
    names = tx.db.exec(select(MatchRow.pack_name).where(*here).distinct())
    query = select(MatchRow, with_computer).where(
        *here,
        col(MatchRow.pack_name).in_([each for each in names if each and key_of(each) == key_of(name)]),
        col(MatchRow.stage).in_((Stage.LIVE, Stage.OVER)),
        ~col(MatchRow.is_try),
    )
    light = query.options(defer(MatchRow.snapshot), defer(MatchRow.trend))  # type: ignore[arg-type]
    found: defaultdict[int, Results] = defaultdict(Results)
    for row, computer_played in tx.db.exec(light.order_by(col(MatchRow.pack_version).desc())):
        if row.ending and row.ending.is_void:
            continue
        results = found[row.pack_version or 0]
        if row.stage is Stage.LIVE:
            results.live += 1
            continue
        results.rounds.append(row.rounds)
        results.with_computer += computer_played
        results.draws += not row.winners
        for kind, pick, won in _fates(game, row):
            results.wins[kind][pick].append(won)
    return dict(found)


def _fates(game: Game, row: MatchRow) -> Iterator[tuple[str, str, bool]]:
    sides = {str(seat): game.side_of(seat).name for seat in game.seats if game.side_of(seat).name}
    for kind, picks in ({"side": sides} | row.picks).items():
        holders = defaultdict(set)
        for seat, pick in picks.items():
            holders[pick].add(game.side_of(int(seat)))
        for pick, (side, *others) in holders.items():
            if not others:
                yield kind, pick, side.seats[0] in row.winners


def _pick(edition: Edition, tally: Tally) -> str:
    """The name of a deck, a character or a place at the table; "" for any other tally."""
    packs = edition.game.packs
    assert packs
    if packs.seating and (tally.category, tally.subject) == (packs.seating.category, packs.seating.subject):
        return packs.seating.name
    if tally.category != edition.game.pick_verb:
        return ""
    tables = (getattr(edition.content, section.field) for section in packs.sections if not section.single)
    names = (item.name for table in tables for item in table if item.id == tally.subject)
    return next(names, tally.subject[:1].upper() + tally.subject[1:])
