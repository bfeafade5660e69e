"""Words that many messages share, and keeping players' text from becoming markup."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from bot.service.stored import Stored
from cogs.screen import clip, length
from engine import words
from engine.contract import player
from images.text import legible

PACE_NAMES = {"12h": "12 hours", "1d": "1 day", "3d": "3 days", "7d": "7 days", "none": "no limit"}

_MARKUP = re.compile(r"[\\*_~|`\[<]|^ *[#>-]", re.MULTILINE)
_LIVE_TEXT = re.compile(r"@|:(?=//)|\.(?=\w+/)")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_SEAT = re.compile(r"\bPlayer ([1-9])\b")


def escape(text: str) -> str:
    """Text that shows as written: no markup, mention or link."""
    text = _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", _DIRECTION_MARKS.sub("", text))
    return _LIVE_TEXT.sub("\\g<0>\u200b", text)


def name(text: str) -> str:
    """A person's name, escaped. One written right to left is kept from reordering the words round it."""
    right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)
    return f"\u2068{escape(text)}\u2069" if right_to_left else escape(text)


def names(stored: Stored) -> list[str]:
    return [name(text) for text in stored.names]


def anonymous(stored: Stored) -> list[str]:
    return [player(seat.seat) for seat in stored.seats]


def picture_names(stored: Stored) -> list[str]:
    return ["Computer" if seat.computer else legible(seat.name, seat.handle) for seat in stored.seats]


def seated(text: str, seat_names: Sequence[str]) -> str:
    """Put the holders' names where the text says "Player 1"."""

    def holder(found: re.Match[str]) -> str:
        seat = int(found[1]) - 1
        return seat_names[seat] if seat < len(seat_names) else found[0]

    return _SEAT.sub(holder, text)


def told(text: str, stored: Stored) -> str:
    """A game's plain text, ready for a message."""
    return seated(escape(text), names(stored))


def title(stored: Stored) -> str:
    return f"{stored.game.name} #{stored.id}"


def versus(stored: Stored, seat_names: Sequence[str]) -> str:
    sides = (dict.fromkeys(seat_names[seat] for seat in side.seats) for side in stored.game.sides)
    return " v ".join(", ".join(side) for side in sides)


def listed(items: Iterable[str]) -> str:
    """Each once, since one person may hold several seats."""
    return words.listed(dict.fromkeys(items))


def when(moment: float, style: str = "R") -> str:
    return f"<t:{moment:.0f}:{style}>"


def verdict(winners: Sequence[int], reason: str, seat_names: Sequence[str]) -> str:
    people = list(dict.fromkeys(seat_names[seat] for seat in winners))
    headline = f"**{listed(people)} {'wins' if len(people) == 1 else 'win'}!** " if people else ""
    return headline + seated(escape(reason), seat_names)


def quote(lines: Sequence[str], room: int, rest: str = "under **Log**") -> str:
    """The lines as a quotation. Where they do not fit, the last ones, and where to find the others."""
    kept: list[str] = []
    for line in reversed(lines):
        quoted = "> " + clip(line, 600).replace("\n", "\n> ")
        room -= length(quoted) + 1
        if room < 60:
            kept.append(f"> … {len(lines) - len(kept)} earlier lines are {rest}.")
            break
        kept.append(quoted)
    return "\n".join(reversed(kept))


def pages(lines: Iterable[str], room: int = 1800) -> list[str]:
    """All of the lines, in pages that fit a message."""
    made = [""]
    for line in lines:
        for part in (line[start : start + room] for start in range(0, len(line), room)):
            if made[-1] and length(f"{made[-1]}\n{part}") > room:
                made.append("")
            made[-1] += f"\n{part}" if made[-1] else part
    return made


def stacked(*parts: str) -> str:
    """One under the other, with a gap after a quotation, a lesson or a hint."""
    return "\n".join(part + "\n" * part.startswith(("> ", "📖", "💡")) for part in parts if part).rstrip()
