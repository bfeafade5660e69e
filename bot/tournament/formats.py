"""The three formats: what each promises, how long it takes, and its next round."""

from collections.abc import Sequence
from math import ceil

from bot.tournament import knockout, round_robin, swiss, teams
from bot.tournament.past import Past
from bot.tournament.ranking import standings
from bot.tournament.values import (
    DUEL,
    USUAL_POINTS,
    Apart,
    Format,
    Pairing,
    Points,
    Shape,
    as_draws,
    last_round,
)

MOST_AT_ONCE = 4
"""Matches that a round robin gives each entrant at a time."""

_AS_A_DRAW = "A match that is still being played is taken as a draw, for that pairing alone."
_DUEL_RULES = {
    Format.ROUND_ROBIN: (
        "Everyone plays everyone once, on each side as evenly as can be.",
        "In an odd field each player rests for a round, which scores nothing.",
        "Whoever withdraws forfeits the matches that fall due meanwhile. A late entrant catches up.",
        "Someone who leaves having played under half their matches is left out of everyone's points.",
    ),
    Format.SWISS: (
        "Nobody meets the same opponent twice, or someone across a block, while that can be avoided.",
        "Equal scores meet, unless someone would get one side a third time running, or three times more.",
        _AS_A_DRAW,
        "The bye goes to the lowest of those with the fewest unplayed rounds, unless that forces a rematch. "
        "Nobody gets a second while anyone has had none.",
        "A missed round scores nothing.",
    ),
    Format.KNOCKOUT: (
        "The bracket is fixed by seed at the start, and the best seeds get any byes. Like seeds change "
        "places to keep a block apart.",
        "A tie waits only for the two matches that lead to it.",
        "In a draw, the better seed goes through.",
        "If both players forfeit, both are out. Nobody can enter late or rejoin.",
    ),
}
_TEAM_TABLES = (
    "Nobody sits out: at a short table, one person holds several of the team's seats, and scores once.",
    "The lone seat goes to those who have had it least. A block is kept apart where it can be; then repeat "
    "opponents are avoided, then repeat teammates.",
)
_TEAM_RULES = {
    Format.ROUND_ROBIN: ("There are as many rounds as players. A missed round scores nothing.",),
    Format.SWISS: ("After that, equal scores meet. A missed round scores nothing.", _AS_A_DRAW),
    Format.KNOCKOUT: (
        "The winning side goes through, and the tables are drawn again, until one player is left.",
        "While a table is still playing, full tables are drawn from those who are through. The rest wait.",
        "In a draw, the side with the best seed goes through. Nobody can enter late or rejoin.",
    ),
}


def rules(format: Format, shape: Shape) -> tuple[str, ...]:
    """How it is paired, in sentences for its players."""
    return _DUEL_RULES[format] if _is_duel(shape) else (*_TEAM_TABLES, *_TEAM_RULES[format])


def rounds_needed(format: Format, shape: Shape, count: int) -> int:
    """For a Swiss, enough to find a winner. For a knockout of teams, the most that it can take."""
    if count < 2:
        return 0
    if format == Format.ROUND_ROBIN:
        return count - 1 + count % 2 if _is_duel(shape) else count
    halvings = (count - 1).bit_length()
    if _is_duel(shape):
        return halvings
    tables = teams.table_count(shape[0], count)
    if format == Format.SWISS:
        return max(halvings, ceil(count / tables))
    return 1 + rounds_needed(format, shape, count - tables)


def most_rounds(format: Format, shape: Shape, count: int) -> int | None:
    """The most that the field can bear, with no second meeting or bye. A Swiss of teams has no limit."""
    if format != Format.SWISS:
        return rounds_needed(format, shape, count)
    return rounds_needed(Format.ROUND_ROBIN, shape, count) if _is_duel(shape) else None


def rounds_at_once(format: Format, shape: Shape, count: int) -> int:
    """A round robin of up to eight is played in two waves: about a month, at two weeks for each."""
    if format != Format.ROUND_ROBIN:
        return 1
    return max(1, min(MOST_AT_ONCE, ceil(rounds_needed(format, shape, count) / 2)))


def next_round(
    format: Format,
    shape: Shape,
    entrants: Sequence[int],
    history: Sequence[Pairing],
    points: Points = USUAL_POINTS,
    *,
    rounds: int | None = None,
    apart: Apart = (),
) -> list[Pairing]:
    """The round after the last in `history`, or a knockout's ties that are ready; none past `rounds`."""
    format, is_duel, number = Format(format), _is_duel(shape), last_round(history) + 1
    if len(set(entrants)) != len(entrants):
        raise ValueError("An entrant is listed twice.")
    if format is Format.KNOCKOUT:
        ready = knockout.ready(shape[0], entrants, history, Past(history, apart))
        return [pairing for pairing in ready if rounds is None or pairing.round <= rounds]
    if len(entrants) < 2 or (rounds is not None and number > rounds):
        return []
    if format is Format.ROUND_ROBIN:
        if is_duel:
            return round_robin.next_round(entrants, history)
        if _all_have_had_their_turns(entrants, history):
            return []
        tables = teams.tables(shape[0], dict.fromkeys(entrants, 0), Past(history, apart))
    else:
        groups, past = _score_groups(entrants, as_draws(history), points), Past(history, apart)
        later = rounds - number if rounds else 0
        tables = swiss.tables(groups, past, later) if is_duel else teams.tables(shape[0], groups, past)
    return [Pairing(number, sides) for sides in tables]


def _is_duel(shape: Shape) -> bool:
    if len(shape) != 2 or shape[0] < 1 or shape[1] != 1:
        raise ValueError(f"A table is one against one, or a team against one, not {shape}.")
    return tuple(shape) == DUEL


def _score_groups(entrants: Sequence[int], history: Sequence[Pairing], points: Points) -> dict[int, int]:
    table = [row for row in standings(Format.SWISS, entrants, history, points) if not row.is_out]
    scores = sorted({row.points for row in table}, reverse=True)
    return {row.entrant: scores.index(row.points) for row in table}


def _all_have_had_their_turns(entrants: Sequence[int], history: Sequence[Pairing]) -> bool:
    """A round for each of those who began it, and then any that a late entrant needs to play alone once."""
    began = sum(len(pairing.entrants) for pairing in history if pairing.round == 1)
    return last_round(history) >= began and {pairing.sides[-1][0] for pairing in history} >= set(entrants)
