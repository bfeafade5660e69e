"""A league in words. With `plain`, nothing that a person typed is shown."""

from collections.abc import Iterable

from bot import tournament
from bot.service.leagues.info import Entrant, Heading, LeagueInfo, SeatedPairing
from bot.service.leagues.organising import planned_rounds
from bot.tournament import Format, Points, Result, Standing
from bot.values import LeagueStage, Membership, content_of
from cogs.ui import wording
from engine.core.events import Ending
from engine.core.words import counted, listed

FORMATS = {Format.ROUND_ROBIN: "Round robin", Format.SWISS: "Swiss", Format.KNOCKOUT: "Knockout"}

_MATCH_RULES = (
    "The next round is paired when the last match ends, or at the deadline.",
    "No deadline ends a match. One that is unfinished goes on under its own clock and counts when it ends, "
    "so you may be in two rounds at once.",
    "The champion is named once no live match can change it.",
    "Resigning, running out of time or giving up your seat loses, even where it is unrated.",
    "Whoever misses a whole match is dropped.",
    "Nobody is seated with someone whom they have blocked: whoever made the block forfeits that match.",
)
BLOCK_WARNING = (
    "You have blocked someone who is in it. I will never seat you together: should you have to be "
    "paired, you forfeit that match unless you unblock them."
)


def label(league: Heading) -> str:
    """Plain text."""
    return f"#{league.id} {league.name} · {league.game.name} · {league.stage}"


def title(league: Heading, plain: bool = False) -> str:
    return f"**League #{league.id}**" if plain else f"**{wording.name(league.name)}**"


def heading(league: Heading, plain: bool = False) -> str:
    number = "" if plain else f" · league #{league.id}"
    return f"{title(league, plain)} · {league.game.name}, {FORMATS[league.format]}{number}"


def player(entrant: Entrant, plain: bool = False) -> str:
    return f"Seed {entrant.number}" if plain else wording.name(entrant.name)


def players(entrants: Iterable[Entrant], plain: bool = False) -> list[str]:
    return [player(entrant, plain) for entrant in entrants]


def some(names: list[str], room: int) -> str:
    """As many as fit."""
    shown = next((count for count in range(len(names)) if len(", ".join(names[: count + 1])) > room), None)
    return listed(names) if shown is None else f"{', '.join(names[:shown])} and {len(names) - shown} more"


def progress(league: LeagueInfo) -> str:
    """Plain text."""
    rounds = league.open_rounds
    if league.stage is LeagueStage.FINISHED:
        return "Final standings" if all(table.pairing.is_over for table in league.tables) else "Title decided"
    if league.stage is not LeagueStage.RUNNING:
        return league.stage.capitalize()
    if not rounds:
        return "Being paired"
    which = f"Rounds {rounds[0]}–{rounds[-1]}" if len(rounds) > 1 else f"Round {rounds[0]}"
    return f"{which} of {max(league.planned_rounds, rounds[-1])}"


def next_round(league: LeagueInfo) -> str:
    return f"The next round is paired by {wording.when(league.deadline, 'f')}." if league.deadline else ""


def place_offer(league: LeagueInfo, number: int, until: float, plain: bool = False) -> str:
    return (
        f"will you take over the place of {player(league.entrants[number], plain)}, "
        f"with its points and any live match? The offer ends {wording.when(until)}."
    )


def points(worth: Points) -> str:
    return f"win {worth.win:g}, draw {worth.draw:g}, loss {worth.loss:g}"


def terms(league: LeagueInfo, plain: bool = False) -> str:
    values = league.game.chosen_values(league.options, content_of(league.pack))
    is_rated = not (league.friendly or any(value.house_rule for _, value in values))
    rating = "Unrated (pack)" if league.pack else "Rated" if is_rated else "Unrated"
    way = wording.what_is_played(league.game, league.options, league.pack, plain)
    bye = f", bye {league.points.bye:g}" if league.format is Format.SWISS and league.shape[0] == 1 else ""
    return wording.stacked(
        wording.dotted(way, wording.pace_terms(league.pace), rating),
        f"{_length(league)}, at most {counted(league.round_days, 'day')} apart."
        + ("" if league.format is Format.KNOCKOUT else f" Points: {points(league.points)}{bye}."),
    )


def rounds_cut(league: LeagueInfo) -> str:
    asked, count = league.most_rounds or 0, len(league.still_in)
    is_open = league.stage is LeagueStage.SIGN_UP
    rounds = planned_rounds(league.format, league.shape, count, asked) if is_open else league.planned_rounds
    if count < 2 or asked <= rounds:
        return ""
    return f"{asked} rounds were asked for, but this many players can bear only {rounds}."


def _length(league: LeagueInfo) -> str:
    count = len(league.still_in)
    if league.stage is not LeagueStage.SIGN_UP:
        rounds, so_far = league.planned_rounds, ""
    elif count < 2 and not league.most_rounds:
        return "Rounds"
    else:
        rounds = (
            planned_rounds(league.format, league.shape, count, league.most_rounds) or league.most_rounds or 0
        )
        so_far = "" if rounds == league.most_rounds else f" for {counted(count, 'player')}"
    at_once = min(rounds, tournament.rounds_at_once(league.format, league.shape, count))
    return f"{counted(rounds, 'round')}{so_far}" + (f", {at_once} at a time" if at_once > 1 else "")


def rules(league: LeagueInfo) -> str:
    breaks = tournament.tie_breaks(league.format, version=league.ranking_version)
    return wording.stacked(
        heading(league),
        terms(league),
        "### Pairing",
        *(f"- {line}" for line in tournament.rules(league.format, league.shape)),
        "- Seeds go by rating in this server, and then by who joined first.",
        "### Matches",
        *(f"- {line}" for line in _MATCH_RULES),
        "### Tie-breaks" if breaks else "",
        *(f"{place}. {name}: {meaning}." for place, (name, meaning) in enumerate(breaks.items(), 1)),
        "The title goes to the best player who is still in. Those who are level on everything share it."
        if breaks
        else "",
    )


def standing(league: LeagueInfo, row: Standing) -> str:
    entrant = league.entrants[row.entrant]
    byes = f", {counted(row.byes, 'bye')}" if row.byes else ""
    record = f"won {row.wins}, drew {row.draws}, lost {row.losses}{byes}"
    breaks = " / ".join(f"{round(value, 2):g}" for value in row.tie_breaks)
    out = "out" if entrant.membership is Membership.IN else entrant.membership
    parts = (
        f"**{row.points:g}**" if league.format is not Format.KNOCKOUT else "",
        record,
        f"{row.playing} to come" if row.playing else "",
        "left early, so not counted" if row.is_left_out else "",
        breaks,
        out if row.is_out else "🏆" if entrant.champion else "",
    )
    # The dot is escaped, or Discord would number those who share a rank one after another.
    return " · ".join(filter(None, (f"{row.rank}\\. {player(entrant)}", *parts)))


def table(league: LeagueInfo, seated: SeatedPairing, plain: bool = False) -> str:
    pairing = seated.pairing
    sides = [
        ", ".join(players((league.in_round(each, pairing.round) for each in dict.fromkeys(side)), plain))
        for side in pairing.sides
    ]
    if pairing.is_bye:
        return f"{sides[0]} {'rests' if league.format is Format.ROUND_ROBIN else 'has a bye'}"
    for side, result in enumerate(pairing.results):
        sides[side] = f"**{sides[side]}**" if result is Result.WIN else sides[side]
    is_threaded = seated.place_id not in (None, league.home.channel_id)
    where = f"<#{seated.place_id}>" if is_threaded else f"#{seated.match_id}" if seated.match_id else ""
    return " · ".join(filter(None, (" v ".join(sides), _outcome(seated), where)))


def _outcome(seated: SeatedPairing) -> str:
    pairing = seated.pairing
    if not pairing.results:
        return "" if seated.match_id else "yet to begin"
    if seated.ending and seated.ending.is_void:
        return "nobody came" if seated.ending is Ending.NO_SHOW else "called off"
    score = {Result.WIN: "1", Result.DRAW: "½", Result.LOSS: "0"}
    how = " by forfeit" if pairing.unplayed else " on time" if seated.ending is Ending.DEADLINE else ""
    return "–".join(score[result] for result in pairing.results) + how
