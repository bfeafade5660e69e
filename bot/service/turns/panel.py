"""A press on the panel: one transaction and one load, which does it and gives the next panel's data."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.errors import Elsewhere, Refusal, Stale
from bot.service.clocks import running
from bot.service.lifecycle import listing, misses
from bot.service.matches import entries, notes
from bot.service.matches.info import MatchInfo, info
from bot.service.matches.notes import Note
from bot.service.matches.stored import StoredMatch, load
from bot.service.past.history import Passage, recent_passage
from bot.service.people import preferences, saved
from bot.service.people.saved import Saved
from bot.service.posts import teams
from bot.service.transaction import Transaction
from bot.service.turns import play
from bot.store.tables import DraftRow, SeatRow
from bot.values import Person
from engine.core.contract import Forecast, IllegalAction, Option, UnfinishedAction, Words
from engine.core.events import Penalty
from engine.core.log import is_move
from engine.match import Match
from engine.play import walk

DRAFT = " "
"""Starts the key of a stored draft. No token starts with it."""


@dataclass(frozen=True)
class Press:
    person: Person
    guild_id: int
    """A server that they are known to be in."""
    match_id: int
    seat: int | None = None
    decision: int | None = None
    path: str = ""
    """The choices so far, or the key of a draft of them."""


@dataclass(frozen=True)
class PanelData:
    match: MatchInfo
    seat: int
    words: Words
    recent: Passage
    deadline: float | None
    stake: Penalty
    text_boards: bool
    saved: Sequence[Saved]
    next_turn: listing.Title | None
    """A turn that waits in another match, once none does in this one."""
    lessons_done: Sequence[str] | None
    """None unless the match is guided."""
    lesson_texts: Mapping[str, str]
    notes: Sequence[Note]
    moved: bool = False
    """The choices are no longer those that the press came with."""
    warning: str = ""
    has_finished: bool = False
    """The press ended their turn, so a post of the board follows."""
    asking: bool = False
    """The words are an action that wants confirming."""


def look(tx: Transaction, press: Press) -> PanelData:
    """With no decision, it shows the path as things now stand, however old the panel that was pressed."""
    stored = _load(tx, press)
    held = stored.held_seat(press.person.id, press.seat)
    try:
        _require_fresh(press, held)
        words = _words(tx, stored, press)
        if press.decision is not None and words:
            stored.match.choices(held.seat, words)
    except (Stale, IllegalAction) as refusal:
        return _data(tx, stored, press, (), warning=str(refusal))
    return _data(tx, stored, press, words)


def act(tx: Transaction, press: Press) -> PanelData:
    return pick(tx, press, (), None, refining=False)


def pick(
    tx: Transaction, press: Press, tokens: Sequence[str], saved_id: int | None, refining: bool
) -> PanelData:
    """Follow what was picked in a menu, and play it if that is an action. With no pick, play the path."""
    stored = _load(tx, press)
    path: Words = ()
    held = stored.held_seat(press.person.id, press.seat)
    try:
        words = path = _words(tx, stored, press)
        match = stored.match
        if saved_id is not None:
            words = match.parse(
                held.seat, " ".join((*path, saved.by_id(tx, press.person.id, saved_id).value))
            )
        elif tokens:
            words = path + walk.in_listed_order(match.choices(held.seat, path), tokens)
            match.choices(held.seat, words)  # Refuses picks that are legal one by one, but not together.
            last = walk.trail(match, held.seat, words)[-1]
            # Only another step is shown, as it now stands, so the panel's age does not matter.
            if refining or not (last.final or _needs_no_second_look(match, held.seat, path, words)):
                return _data(tx, stored, press, words)
            if last.final and _forecast(match, held.seat, words[:-1], last).question:
                _require_fresh(press, held)
                return replace(_data(tx, stored, press, words), asking=True)
        play.deciding(stored, press.person, held.seat, press.decision)
        after = match.play_words(held.seat, words)
    except (Refusal, IllegalAction) as refusal:
        if press.decision in (None, held.decision) and not isinstance(refusal, Stale):
            return _data(tx, stored, press, path if tokens or saved_id else (), warning=str(refusal))
        repeated = "That was already played, and was not played again."
        return _data(
            tx, stored, press, (), warning=repeated if _repeats(stored, press, tokens) else str(Stale())
        )
    play.commit(tx, stored, held, press.person, after)
    if stored.game.is_aside(words):
        return _data(tx, stored, press, words[:1])
    has_finished = match.turn > 0 and press.person.id not in stored.awaited_people
    return replace(_data(tx, stored, press, ()), has_finished=has_finished)


def _needs_no_second_look(match: Match, seat: int, path: Words, words: Words) -> bool:
    """The picks cost what their menu showed, leave nothing to choose or be warned of, and can be undone."""
    shown = {option.token: option.price for option in match.choices(seat, path).options}
    if any(each.price != shown.get(each.token) for each in walk.trail(match, seat, words)[len(path) :]):
        return False
    step = match.choices(seat, words)
    commit = step.commit
    if step.options or commit is None or _forecast(match, seat, words, commit) != Forecast():
        return False
    return commit.odds is None and match.play_words(seat, words).can_undo(seat)


def _forecast(match: Match, seat: int, words: Words, option: Option) -> Forecast:
    return match.edition.rules.forecast(match.table(seat), seat, words, option)


def type_action(tx: Transaction, press: Press, text: str, literal: bool = False) -> PanelData:
    stored = _load(tx, press)
    try:
        play.act_typed(tx, stored, press.person, text, literal)
    except UnfinishedAction as unfinished:
        return _data(tx, stored, press, unfinished.words)
    return _data(tx, stored, press, ())


def undo(tx: Transaction, press: Press) -> PanelData:
    stored = _load(tx, press)
    try:
        play.undo(tx, stored, press.person, press.seat, press.decision)
    except (Stale, IllegalAction) as refusal:
        return _data(tx, stored, press, (), warning=str(refusal))
    return _data(tx, stored, press, ())


def write_notes(tx: Transaction, press: Press, drafts: Sequence[notes.Draft]) -> PanelData:
    stored = _load(tx, press)
    notes.write(tx, stored, press.person.id, drafts)
    side = stored.game.side_of(stored.held_seat(press.person.id, press.seat).seat)
    if side.name not in stored.row.team_threads:
        # The bot may have been permitted to make one since the match began.
        teams.gather(tx, stored, side)
    return _data(tx, stored, press, ())


def draft_key(words: Words) -> str:
    return DRAFT + hashlib.sha256(" ".join(words).encode()).hexdigest()[:16]


def keep_drafts(tx: Transaction, match_id: int, drafts: set[Words]) -> None:
    for words in drafts:
        tx.db.merge(
            DraftRow(match_id=match_id, key=draft_key(words).removeprefix(DRAFT), words=" ".join(words))
        )


def _load(tx: Transaction, press: Press) -> StoredMatch:
    stored = load(tx, press.match_id)
    stored.held_seat(press.person.id, press.seat)
    if stored.row.guild_id != press.guild_id:
        raise Elsewhere(stored.row.guild_id)
    entries.load_recent(tx, stored)
    return stored


def _require_fresh(press: Press, held: SeatRow) -> None:
    if press.decision not in (None, held.decision):
        raise Stale


def _words(tx: Transaction, stored: StoredMatch, press: Press) -> Words:
    if not press.path.startswith(DRAFT):
        return tuple(press.path.split())
    draft = tx.db.get(DraftRow, (stored.id, press.path.removeprefix(DRAFT)))
    if draft is None:
        raise Stale
    return tuple(draft.words.split())


def _repeats(stored: StoredMatch, press: Press, tokens: Sequence[str]) -> bool:
    """Whether a stale press is a second tap on what the seat last played."""
    own = (
        entry for entry in stored.match.log[::-1] if entry.seat == press.seat and is_move(stored.game, entry)
    )
    last = tuple(next((entry.action for entry in own), "").split())
    return bool(last) and (
        press.path == draft_key(last) or sorted((*press.path.split(), *tokens)) == sorted(last)
    )


def _data(tx: Transaction, stored: StoredMatch, press: Press, words: Words, warning: str = "") -> PanelData:
    """At the root, the panel moves on to whichever of the person's seats is awaited."""
    user_id, row = press.person.id, stored.row
    held = stored.held_seat(user_id, press.seat) if words else stored.seat_of(user_id, press.seat)
    held = held or stored.held_seat(user_id)
    return PanelData(
        match=info(stored),
        seat=held.seat,
        words=words,
        recent=recent_passage(tx, stored, held.seat),
        deadline=running.deadline(tx, stored, held),
        stake=misses.stake(stored, held, tx.now),
        text_boards=preferences.of(tx, user_id).text_boards,
        saved=saved.for_match(tx, user_id, stored.match.edition) if row.turn == 0 else [],
        next_turn=None if user_id in stored.awaited_people else listing.next_turn(tx, user_id),
        lessons_done=row.lessons,
        lesson_texts=row.lesson_texts,
        notes=notes.seen_by(tx, stored, user_id),
        moved=press.path not in (" ".join(words), draft_key(words)),
        warning=warning,
    )
