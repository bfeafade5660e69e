"""How a match stands, in lines that fit a phone. All of it is made from what a spectator knows."""

from collections.abc import Sequence

from bot.errors import Damaged
from bot.service.matches.info import MatchInfo
from bot.values import Holder, Person
from cogs.ui import wording
from cogs.ui.screen import clip
from engine.core.contract import player
from engine.core.game import Game
from engine.match import Match
from engine.play import trend
from engine.play.trend import Reading

LINE = 38
"""About as many characters as a phone shows on a line."""
_NAME = 12


def side_names(game: Game, holders: Sequence[Holder] = ()) -> tuple[str, str]:
    """Plain text. Without holders, nothing that a person typed."""
    first, second = (side.name or _called(holders, side.seats[0]) for side in game.sides)
    return first, second


def picture_names(game: Game, holders: Sequence[Holder] = ()) -> tuple[str, str]:
    """As `side_names`, in letters that a picture can draw."""
    names = wording.picture_names(holders) or [""] * len(game.seats)
    first, second = (side.name or names[side.seats[0]] or player(side.seats[0]) for side in game.sides)
    return first, second


def versus(match: MatchInfo, room: int = LINE, plain: bool = False) -> list[str]:
    """Each side's players, escaped, and short enough for "A v B" to fit."""
    holders = () if plain else match.holders
    sides = [list(dict.fromkeys(_called(holders, seat) for seat in side.seats)) for side in match.game.sides]
    room -= len(" v ")
    wanted = [len(", ".join(names)) for names in sides]
    return [
        wording.name(_team(names, max(room // 2, room - other)))
        for names, other in zip(sides, reversed(wanted), strict=True)
    ]


def link(match: MatchInfo, label: str) -> str:
    """To where it is played. A mention would show the thread's whole name, which fills two lines."""
    return f"[{label}](<https://discord.com/channels/{match.home.guild_id}/{match.home.link_id}>)"


def win_chance(chance: float) -> str:
    """From 1% to 99%: it is a model's estimate, and nothing is certain until it is over."""
    return f"{min(0.99, max(0.01, chance)):.0%}"


def chances(game: Game, reading: Reading | None, names: Sequence[str]) -> str:
    """Plain text, such as "Alice 72%" or "even"; "" where there are none to give."""
    if reading is None or reading.chance is None or reading.is_result:
        return ""
    if (lead := trend.favourite(game, reading)) is None:
        return "even"
    return f"{clip(names[lead[0]], _NAME)} {win_chance(lead[1])}"


def score(position: Match) -> str:
    game = position.edition.game
    if game.score is None or not position.turn:
        return ""
    found = game.score(position.edition.rules, position.table(None))
    return f"{'–'.join(map(str, found.points))} {found.unit}"


def turn(game: Game, number: int) -> str:
    return f"{game.round_word.capitalize()} {number}" if number else "Setting up"


def of_position(position: Match, reading: Reading | None, names: Sequence[str]) -> str:
    """Such as "Turn 7 · 22–14 life · Alice 72%". The score has the sides in the order of `versus`."""
    game = position.edition.game
    odds = wording.name(chances(game, reading, names)) if position.turn else ""
    return " · ".join(filter(None, (turn(game, position.status.round), score(position), odds)))


def of_match(match: MatchInfo, plain: bool = False) -> str:
    """A live match as it stands now; "" if it cannot be read, which must spoil no list."""
    names = side_names(match.game, () if plain else match.holders)
    try:
        return of_position(match.position, next(reversed(match.trend), None), names)
    except Damaged:
        return ""


def swing(before: float, after: float, names: Sequence[str]) -> str:
    """Plain text. From the first side's chances, for the side that gained."""
    side, start, end = (0, before, after) if after > before else (1, 1 - before, 1 - after)
    return f"{clip(names[side], _NAME)} {win_chance(start)} → {win_chance(end)}"


def _called(holders: Sequence[Holder], seat: int) -> str:
    holder = holders[seat] if holders else None
    if isinstance(holder, Person):
        return holder.name or player(seat)
    return "Computer" if holder else player(seat)


def _team(names: Sequence[str], room: int) -> str:
    if len(names) == 1 or len(", ".join(names)) <= room:
        return clip(", ".join(names), room)
    return f"{clip(names[0], room - 3)} +{len(names) - 1}"
