"""What can be wrong with a pack, and how that is told."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.core.words import did_you_mean, listed, printable, quoted

Path = tuple[str | int, ...]
"""A section's key, an item's id unless the section is single, and then fields and indexes from 0."""

MOST_PROBLEMS = 100
_MOST_LISTED = 30


@dataclass(frozen=True)
class Problem:
    path: Path
    """Such as ("card", "spark", "abilities", 0, "aim"). It may stop anywhere."""
    cause: str
    """Whole sentences, in a designer's words."""


@dataclass(frozen=True)
class Finding:
    """A problem, as its file's author is told of it."""

    line: int
    """From 1; or 0, where no one line is at fault."""
    place: str
    cause: str

    def __str__(self) -> str:
        where = ", ".join(filter(None, (f"line {self.line}" if self.line else "", self.place)))
        return printable(f"{where[0].upper()}{where[1:]}: {self.cause}" if where else self.cause)


class BadPack(ValueError):
    """The message has a line for each problem, in the file's order."""

    def __init__(self, problems: Iterable[Finding]) -> None:
        found = sorted(dict.fromkeys(problems), key=lambda each: (not each.line, each.line))
        if len(found) > MOST_PROBLEMS:
            found[MOST_PROBLEMS:] = [Finding(0, "", "There are more. Mend these first.")]
        self.problems = tuple(found)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def unknown(typed: str, what: str, known: Iterable[str]) -> str:
    """That there is no such thing, with the nearest spelling, or else the choices if they are few."""
    names = list(known)
    choices = f" Choose from {listed(names, 'or')}." if 0 < len(names) <= _MOST_LISTED else ""
    return f"There is no {what} {quoted(typed)}.{did_you_mean(typed, names) or choices}"
