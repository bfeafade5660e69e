"""The lessons of a guided match."""

from collections.abc import Mapping
from dataclasses import replace

from engine.core.game import Lesson


class Course:
    """All of a game's lessons. A text may hold `{fields}`, for what depends on the match."""

    def __init__(self, *lessons: Lesson) -> None:
        self.lessons = {lesson.key: lesson for lesson in lessons}

    def due(self, conditions: Mapping[str, object], **fields: object) -> list[Lesson]:
        """Those whose condition holds, in the order of `conditions`."""
        due = (self.lessons[key] for key, holds in conditions.items() if holds)
        return [replace(lesson, text=lesson.text.format_map(fields)) for lesson in due]
