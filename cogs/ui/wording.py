"""Words that many messages share, and keeping players' text from becoming markup."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from bot.service.lifecycle.listing import Title
from bot.service.matches.info import MatchInfo, names_of
from bot.service.packs.finding import Listed
from bot.service.past.history import LogLine
from bot.values import DAY, HOUR, Holder, Pace, PackVersion, Person, Stage, Unrated, content_of
from cogs.ui.screen import clip, length
from engine.core import wording, words
from engine.core.events import Penalty, Weight
from engine.core.game import Game
from engine.core.options import Preset
from images.text import legible

UNRATED = {
    Unrated.COMPUTER: "a computer plays",
    Unrated.HOUSE_RULE: "house rule",
    Unrated.PACK: "pack",
    Unrated.FRIENDLY: "friendly",
    Unrated.TOO_SOON: "a match that is resigned or drawn in its first round does not count",
    Unrated.CALLED_OFF: "called off",
}

_PENALTIES = {
    Penalty.MATCH: "you lose the match",
    Penalty.SEAT: "the computer takes your place",
    Penalty.PLACE: "your part in the match ends",
}
_MARKUP = re.compile(r"[\\*_~|`\[<]|^ *[#>-]", re.MULTILINE)
_LIVE_TEXT = re.compile(r"@|:(?=//)|\.(?=\w+/)")
_COMMAND = re.compile(r"(?<![^\s(])/(?=[a-z])")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_SEAT = re.compile(r"\bPlayer ([1-9])\b")


def escape(text: str) -> str:
    """Text that shows as written: no markup, mention or link."""
    text = _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", _DIRECTION_MARKS.sub("", text))
    return _LIVE_TEXT.sub("\\g<0>\u200b", text)


@lru_cache(maxsize=512)
def name(text: str) -> str:
    """A person's name, escaped. One written right to left is kept from reordering the words round it."""
    right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)
    escaped = _COMMAND.sub("/\u200b", escape(text))
    return f"\u2068{escaped}\u2069" if right_to_left else escaped


def names(holders: Sequence[Holder]) -> list[str]:
    return [name(text) for text in names_of(holders)]


def picture_names(holders: Sequence[Holder]) -> list[str]:
    return [
        legible(holder.name, holder.handle) if isinstance(holder, Person) else "Computer" if holder else ""
        for holder in holders
    ]


def seated(text: str, seat_names: Sequence[str]) -> str:
    """Put the holders' names where the text says "Player 1"."""

    def holder(found: re.Match[str]) -> str:
        seat = int(found[1]) - 1
        return seat_names[seat] if seat < len(seat_names) else found[0]

    return _SEAT.sub(holder, text) if "Player " in text else text


def told(text: str, match: MatchInfo) -> str:
    """A game's plain text, ready for a message."""
    return seated(escape(text), names(match.holders))


def log_line(line: LogLine) -> str:
    return seated(escape(line.text), names(line.holders))


def title(match: MatchInfo | Title) -> str:
    return f"{match.game.name} #{match.id}"


def pack_label(pack: PackVersion | Listed | None, plain: bool = False) -> str:
    """Plain text; "" without one. With `plain`, nothing that its designer typed."""
    return "" if pack is None else "A pack" if plain else f"{pack.name} v{pack.number}"


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def versus(match: MatchInfo, seat_names: Sequence[str]) -> str:
    sides = (dict.fromkeys(seat_names[seat] for seat in side.seats) for side in match.game.sides)
    return " v ".join(", ".join(side) for side in sides)


def label(match: MatchInfo) -> str:
    """Plain text."""
    return dotted(title(match), pack_label(match.pack), versus(match, match.names))


def status(match: MatchInfo) -> str:
    """Plain text."""
    if match.stage is not Stage.LIVE:
        won = f"{listed(match.names[seat] for seat in match.winners)} won. " if match.winners else ""
        return won + seated(match.result, match.names) or "in the lobby"
    awaited = listed(match.names[seat.number] for seat in match.seats if seat.awaited)
    return "paused" if match.paused else f"waiting on {awaited}"


def span(seconds: float) -> str:
    days = round(seconds / DAY)
    return words.counted(days, "day") if seconds >= DAY else words.counted(round(seconds / HOUR), "hour")


def pace_name(pace: Pace) -> str:
    if pace.seconds is None:
        return "no limit"
    return (
        f"bank of {span(pace.seconds)}, plus {span(pace.increment)} a turn"
        if pace.increment
        else span(pace.seconds)
    )


def pace_terms(pace: Pace) -> str:
    if pace is Pace.NONE:
        return "No time limit"
    return f"A {pace_name(pace)}" if pace.increment else f"{pace_name(pace)} a turn"


def usual_length(game: Game, pace: Pace, pack: PackVersion | None) -> str:
    """For a match of the usual number of turns, in which each turn waits half a day, or all of its time.

    Only its trial can tell a pack's, so without one this is "".
    """
    if not (rounds := pack.usual_turns if pack else game.usual_turns):
        return ""
    turns = rounds * len(game.seats)
    if pace.seconds is None:
        return f"At a visit a day, a match usually takes about {span(turns * DAY / 2)}."
    banks = len(game.seats) * pace.seconds if pace.increment else 0
    longest = turns * (pace.increment or pace.seconds) + banks
    usual = min(turns * DAY, longest) / 2
    return f"A match usually takes about {span(usual)}, or {span(longest)} if every clock is run down."


def preset_of(game: Game, options: Mapping[str, str], pack: PackVersion | None = None) -> Preset | None:
    return next((each for each in game.presets if not _changes(game, options, each.options, pack)), None)


def preset_name(game: Game, preset: Preset) -> str:
    return preset.name if _changes(game, preset.options, game.recommended) else f"{preset.name} (recommended)"


def way_to_play(game: Game, options: Mapping[str, str], pack: PackVersion | None = None) -> list[str]:
    """The nearest preset's name, and the options that differ from it."""
    ways = [[preset.name, *_changes(game, options, preset.options, pack)] for preset in game.presets]
    return min(ways, key=len, default=_changes(game, options, game.recommended, pack))


def _changes(
    game: Game, options: Mapping[str, str], base: Mapping[str, str], pack: PackVersion | None = None
) -> list[str]:
    content = content_of(pack)
    chosen = game.chosen_values(game.settle_options(options, content), content)
    usual = game.settle_options(base, content)
    return [
        f"{option.label}: {name(value.label)}" for option, value in chosen if value.key != usual[option.key]
    ]


def warnings(game: Game, options: Mapping[str, str], pack: PackVersion | None) -> list[str]:
    return [
        f"⚠ {value.warning}" for _, value in game.chosen_values(options, content_of(pack)) if value.warning
    ]


def what_is_played(
    game: Game, options: Mapping[str, str], pack: PackVersion | None, plain: bool = False
) -> str:
    """The pack first. With `plain` a pack's options are left out, as its designer may have named them."""
    if pack and plain:
        return pack_label(pack, plain)
    return dotted(name(pack_label(pack)), *way_to_play(game, options, pack))


def pace_and_rating(match: MatchInfo) -> str:
    rating = f"Unrated ({UNRATED[match.unrated]})" if match.unrated else "Rated"
    return f"{pace_terms(match.pace)} · {rating}"


def terms(match: MatchInfo, plain: bool = False) -> str:
    return dotted(what_is_played(match.game, match.options, match.pack, plain), pace_and_rating(match))


def listed(items: Iterable[str]) -> str:
    """Each once, since one person may hold several seats."""
    return words.listed(dict.fromkeys(items))


def when(moment: float, style: str = "R") -> str:
    return f"<t:{moment:.0f}:{style}>"


def stake(penalty: Penalty, which: str = "this turn") -> str:
    """One line; "" where no more than the turn is at stake."""
    return f"⚠ Miss {which} and {_PENALTIES[penalty]}." if penalty in _PENALTIES else ""


def verdict(match: MatchInfo, seat_names: Sequence[str]) -> str:
    people = list(dict.fromkeys(seat_names[seat] for seat in match.winners))
    headline = f"**{listed(people)} {'wins' if len(people) == 1 else 'win'}!** " if people else ""
    return headline + seated(escape(match.result), seat_names)


def weightiest(lines: Sequence[LogLine], most: int) -> tuple[list[LogLine], int]:
    """The lines that a summary keeps, and how many of any weight it leaves out."""
    events = [line.event for line in lines if line.event]
    kept = wording.weightiest(events, most)
    return [lines[place] for place in kept], sum(event.weight() > Weight.DETAIL for event in events) - len(
        kept
    )


def bulleted(lines: Sequence[str]) -> list[str]:
    """Where a phone wraps them, nothing else shows where one line ends and the next begins."""
    return [f"• {line}" for line in lines] if len(lines) > 2 else list(lines)


def quote(lines: Sequence[str], room: int, left_out: int = 0, keep: int = 0) -> str:
    """The lines as a quotation. Where they do not fit, those after the first `keep` go, oldest first."""
    quoted = ["> " + clip(line, 400).replace("\n", "\n> ") for line in lines]
    size = sum(length(line) + 1 for line in quoted)
    while len(quoted) > keep and size > room - 60:
        size, left_out = size - length(quoted.pop(keep)) - 1, left_out + 1
    more = f"> -# {words.counted(left_out, 'more line')} under **Log**"
    return "\n".join([*quoted, more] if left_out else quoted)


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
    return "\n".join(part for part in parts if part).rstrip()
