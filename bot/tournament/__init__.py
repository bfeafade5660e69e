"""Pairings and standings for leagues, as pure functions: no database, no Discord, no chance.

    next_round(format, shape, entrants, history, points, rounds=, apart=) -> list[Pairing]
    standings(format, entrants, history, points, rounds=, version=) -> list[Standing]
    champions(format, entrants, history, points, rounds=, version=) -> who, or None while it could change
    rounds_needed, most_rounds and rounds_at_once(format, shape, count)
    rules(format, shape) -> the promises in sentences;  tie_breaks(format) -> their names

`shape` is the seats of each side: (1, 1), or a team against one, such as (3, 1).
`entrants` are those who are still in, as ints, best seed first. To withdraw one, leave them out; to let one
enter late or rejoin, put them in (a knockout ignores both). A replacement takes over the entrant's number.
`history` is every pairing so far, live ones too, by round and **in the order that they were returned**.
`rounds` is the last round that may be paired, and `apart` has the pairs with a block between them.

`next_round` gives [] when a round robin is complete, or fewer than two entrants are left. A Swiss goes on
until `rounds`, and takes a live match as a draw. A knockout gives the ties that are ready, so one round may
come in several parts, and [] while the rest wait. For several rounds at once, call it again with the new
pairings in the history. A pairing that comes back `is_over` needs no match: it is a bye, or in a round robin
a forfeit by someone who has withdrawn. A whole round may be like that; then pair the next.

`bot.tournament.picture` draws a league, and `bot.tournament.spreadsheet` writes CSV.
"""

from bot.tournament.formats import most_rounds, next_round, rounds_at_once, rounds_needed, rules
from bot.tournament.ranking import Standing, left_out, standings
from bot.tournament.tiebreaks import RANKING_VERSION, tie_breaks
from bot.tournament.title import champions
from bot.tournament.values import Format, Pairing, Points, Result, Shape

__all__ = [
    "RANKING_VERSION",
    "Format",
    "Pairing",
    "Points",
    "Result",
    "Shape",
    "Standing",
    "champions",
    "left_out",
    "most_rounds",
    "next_round",
    "rounds_at_once",
    "rounds_needed",
    "rules",
    "standings",
    "tie_breaks",
]
