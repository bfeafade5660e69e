"""Pairings and standings for leagues, as pure functions: no database, no Discord, no chance.

    next_round(format, shape, entrants, history, points) -> list[Pairing]
    standings(format, entrants, history, points) -> list[Standing]
    rounds_needed(format, shape, count), rounds_at_once(format, shape, count)
    rules(format, shape) -> the promises in sentences;  tie_breaks(format) -> their names

`shape` is the seats of each side: (1, 1), or a team against one, such as (3, 1).
`entrants` are those who are still in, as ints, best seed first. To withdraw one, leave them out; to let one
enter late or rejoin, put them in (a knockout ignores both). A replacement takes over the entrant's number.
`history` is every pairing so far, **in the order that they were returned**, with the results filled in.

`next_round` gives [] when a round robin or a knockout is complete, or fewer than two entrants are left. A
Swiss goes on for as long as it is asked to. For several rounds of a round robin at once, call it again with
the unfinished ones in the history. A pairing that comes back `is_over` needs no match: it is a bye, or in a
round robin a forfeit by someone who has withdrawn. A whole round may be like that; then pair the next.

`bot.tournament.picture` draws a league, and `bot.tournament.spreadsheet` writes CSV.
"""

from bot.tournament.formats import next_round, rounds_at_once, rounds_needed, rules
from bot.tournament.ranking import Standing, standings, tie_breaks
from bot.tournament.values import Format, Pairing, Points, Result, Shape

__all__ = [
    "Format",
    "Pairing",
    "Points",
    "Result",
    "Shape",
    "Standing",
    "next_round",
    "rounds_at_once",
    "rounds_needed",
    "rules",
    "standings",
    "tie_breaks",
]
