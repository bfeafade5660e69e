"""Which of a guided match's lessons are due, and which are done."""

from collections.abc import Collection

from bot.service.matches.stored import StoredMatch
from engine.core.contract import Words
from engine.core.game import Lesson
from engine.match import Match


def due(match: Match, seat: int, words: Words, done: Collection[str]) -> Lesson | None:
    """The one to show at this step: the most urgent."""
    pending = match.edition.game.lessons(match.edition.rules, match.table(seat), words)
    return next((each for each in pending if each.key not in done), None)


def note_done(stored: StoredMatch, seat: int, after: Match) -> None:
    """Finish the lessons that the action which led to `after` was the point of."""
    row, before, words = stored.row, stored.match, tuple(after.last_entry.action.split())
    if row.lessons is None or not words:
        return
    turn_ended = after.turn != before.turn
    shown = [due(before, seat, words[:length], row.lessons) for length in range(min(len(words), 2))]
    done = {
        lesson.key: lesson
        for lesson in shown
        if lesson and (words[0] in lesson.verbs or turn_ended or not lesson.verbs)
    }
    if done:
        row.lessons = [*row.lessons, *done]
        row.lesson_texts = row.lesson_texts | {each.title or each.key: each.text for each in done.values()}
