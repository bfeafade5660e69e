"""Opening a puzzle, each press on it, and the streak."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from sqlalchemy import ColumnElement
from sqlmodel import col, or_, select

from bot.errors import Refusal
from bot.service.people import preferences
from bot.service.puzzles import days
from bot.service.transaction import Transaction
from bot.service.turns.panel import DRAFT, draft_key
from bot.store.tables import AttemptRow
from bot.values import DAY, HOUR
from engine.core.contract import IllegalAction, Words
from engine.play import walk
from engine.play.puzzles import Attempt, puzzles_of

GRACE = HOUR
"""A day's puzzle that is solved this long after midnight still counts for the streak."""
_STALE = "The puzzle has moved on since that was shown, so nothing was played."


@dataclass(frozen=True)
class Press:
    user_id: int
    game: str
    day: int
    decision: int | None = None
    path: str = ""
    """The choices so far, or the key of a draft of them."""


@dataclass(frozen=True)
class PuzzleData:
    attempt: Attempt
    day: int
    today: int
    decision: int
    solved: bool
    gave_up: bool
    streak: int
    text_boards: bool
    waiting: Sequence[str]
    """Once it is finished: the games whose puzzle of today is not."""
    words: Words = ()
    warning: str = ""

    @property
    def is_finished(self) -> bool:
        return self.solved or self.gave_up


def todays(tx: Transaction, user_id: int, game_id: str | None) -> PuzzleData:
    """Of this game, or else of the one whose puzzles they last played."""
    theirs = select(AttemptRow.game).where(AttemptRow.user_id == user_id)
    game_id = game_id or tx.db.exec(theirs.order_by(col(AttemptRow.played_at).desc()).limit(1)).first()
    return look(tx, Press(user_id, game_id or days.games()[0].id, days.day_at(tx.now)))


def another(tx: Transaction, user_id: int, game_id: str, grade: int) -> PuzzleData:
    """The latest of a past day that they have yet to finish, which spoils the days to come last."""
    today = days.day_at(tx.now)
    game = days.puzzle_on(game_id, today).edition.game
    theirs = select(AttemptRow.day, AttemptRow.puzzle).where(AttemptRow.user_id == user_id)
    finished = dict(tx.db.exec(theirs.where(AttemptRow.game == game_id, _is_finished())).all())
    seen = set(finished.values())
    for day in range(today - 1, today - len(puzzles_of(game_id)), -1):
        puzzle = days.puzzle_on(game_id, day)
        if puzzle.grade == grade and day not in finished and puzzle.key not in seen:
            return look(tx, Press(user_id, game_id, day))
    raise Refusal(f"You have done every {game.name} puzzle of that grade.")


def look(tx: Transaction, press: Press) -> PuzzleData:
    row = _row(tx, press)
    words = _words(row, press)
    return _data(tx, row) if words is None or press.decision != row.decision else _data(tx, row, words)


def play(tx: Transaction, press: Press, tokens: Sequence[str] = (), refining: bool = False) -> PuzzleData:
    """Follow what was picked in a menu, and play it if that is an action. With no pick, play the path."""
    row = _row(tx, press)
    words, attempt = _words(row, press), _attempt(row)
    if words is None or _is_stale(row, press):
        return _data(tx, row, warning=_STALE)
    position, seat, path = attempt.position, attempt.puzzle.seat, words if tokens else ()
    try:
        if tokens:
            words += walk.in_listed_order(position.choices(seat, words), tokens)
            has_options = position.choices(seat, words).options
            if has_options and (refining or not walk.trail(position, seat, words)[-1].final):
                return _data(tx, row, words)
        attempt = attempt.play(words)
    except IllegalAction as refusal:
        return _data(tx, row, path, str(refusal))
    row.solved = attempt.is_solved
    return _keep(tx, row, attempt.line)


def undo(tx: Transaction, press: Press) -> PuzzleData:
    row = _row(tx, press)
    return _data(tx, row, warning=_STALE) if _is_stale(row, press) else _keep(tx, row, row.line[:-1])


def restart(tx: Transaction, press: Press) -> PuzzleData:
    row = _row(tx, press)
    return _data(tx, row) if row.solved or row.gave_up else _keep(tx, row, [])


def give_up(tx: Transaction, press: Press) -> PuzzleData:
    row = _row(tx, press)
    if row.solved or row.gave_up:
        return _data(tx, row)
    row.gave_up = True
    return _keep(tx, row, [])


def keep_drafts(tx: Transaction, press: Press, drafts: set[Words]) -> None:
    row = _row(tx, press)
    row.drafts = row.drafts | {draft_key(words): " ".join(words) for words in drafts}
    tx.db.merge(row)


def streak(tx: Transaction, user_id: int) -> int:
    """Days running, up to today or yesterday, on which they solved that day's puzzle of any game."""
    in_time = col(AttemptRow.played_at) < (col(AttemptRow.day) + 1) * DAY + GRACE
    kept = set(
        tx.db.exec(select(AttemptRow.day).where(AttemptRow.user_id == user_id, AttemptRow.solved, in_time))
    )
    today = days.day_at(tx.now)
    last = today if today in kept else today - 1
    return next(length for length in count() if last - length not in kept)


def _is_finished() -> ColumnElement[bool]:
    return or_(col(AttemptRow.solved), col(AttemptRow.gave_up))


def _row(tx: Transaction, press: Press) -> AttemptRow:
    """Nothing is stored until they play. An attempt at a puzzle that a release has replaced begins again."""
    if press.day > days.day_at(tx.now):
        raise Refusal("That puzzle's day has yet to come.")
    key = days.puzzle_on(press.game, press.day).key
    row = tx.db.get(AttemptRow, (press.user_id, press.game, press.day))
    if row is None:
        return AttemptRow(user_id=press.user_id, game=press.game, day=press.day, puzzle=key, played_at=tx.now)
    if row.puzzle == key:
        return row
    return AttemptRow.model_validate(row, update={"puzzle": key, "line": [], "decision": row.decision + 1})


def _attempt(row: AttemptRow) -> Attempt:
    return days.puzzle_on(row.game, row.day).attempt(row.line)


def _is_stale(row: AttemptRow, press: Press) -> bool:
    return press.decision != row.decision or row.solved or row.gave_up


def _words(row: AttemptRow, press: Press) -> Words | None:
    path = row.drafts.get(press.path) if press.path.startswith(DRAFT) else press.path
    return None if path is None else tuple(path.split())


def _keep(tx: Transaction, row: AttemptRow, line: list[str]) -> PuzzleData:
    row.line, row.drafts, row.decision, row.played_at = line, {}, row.decision + 1, tx.now
    tx.db.merge(row)
    tx.db.flush()
    return _data(tx, row)


def _data(tx: Transaction, row: AttemptRow, words: Words = (), warning: str = "") -> PuzzleData:
    today, waiting = days.day_at(tx.now), []
    if row.solved or row.gave_up:
        theirs = select(AttemptRow.game).where(AttemptRow.user_id == row.user_id, AttemptRow.day == today)
        done = set(tx.db.exec(theirs.where(_is_finished())))
        waiting = [game.id for game in days.games() if game.id not in done]
    return PuzzleData(
        attempt=_attempt(row),
        day=row.day,
        today=today,
        decision=row.decision,
        solved=row.solved,
        gave_up=row.gave_up,
        streak=streak(tx, row.user_id),
        text_boards=preferences.of(tx, row.user_id).text_boards,
        waiting=waiting,
        words=words,
        warning=warning,
    )
