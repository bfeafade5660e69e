"""What a league tells those who follow it: each result, and a weekly digest."""

from bot.service.dispatch.parcels import Parcel
from bot.service.leagues.info import LeagueInfo
from bot.service.leagues.letters import Digest, ResultIn
from bot.service.matches.info import MatchInfo
from bot.tournament import Format
from cogs.league import wording as words
from cogs.league.controls import Page, Show
from cogs.ui import links, scoreline, wording
from cogs.ui.screen import Button, Screen, clip
from engine.core.events import Ending
from engine.core.words import counted
from engine.play import trend
from images.graph import chances_graph

_TOP = 5
_NAME = 24
_HOW = {
    Ending.RESIGNATION: "by resignation",
    Ending.AGREEMENT: "by agreement",
    Ending.FORFEIT: "on time",
    Ending.EMPTY_BANK: "on time",
}


def result(league: LeagueInfo, parcel: Parcel, letter: ResultIn) -> Screen:
    match, title = parcel.featured[letter.match], words.title(league, parcel.plain)
    ending = match.ending or Ending.RULES
    if ending.is_void:
        news = " v ".join(scoreline.versus(match, 28, parcel.plain)) + ": no result"
    else:
        news = _who_won(match, parcel.plain)
    how = "corrected" if letter.corrected else _HOW.get(ending, "")
    small = (f"round {letter.round}", how, scoreline.link(match, f"#{match.id}"))
    return Screen(f"{news}\n-# {' · '.join((title, *filter(None, small)))}")


def digest(league: LeagueInfo, parcel: Parcel, letter: Digest) -> Screen:
    plain = parcel.plain
    closest, comeback = parcel.featured.get(letter.closest), parcel.featured.get(letter.comeback)
    parts, row, pictures = [f"{words.title(league, plain)} this week", _table(league, plain)], [], []
    if closest and not closest.is_over:
        players = " v ".join(scoreline.versus(closest, 29, plain))
        where = scoreline.link(closest, f"#{closest.id}")
        parts += [f"**Closest:** {players}", f"-# {scoreline.of_match(closest, plain)} · {where}"]
        row.append(Button("Closest", links.Board(closest.id)))
    if comeback and (low := trend.comeback(comeback.game, comeback.trend, comeback.winners)) is not None:
        where = scoreline.link(comeback, f"#{comeback.id}")
        parts.append(f"**Comeback:** {_who_won(comeback, plain, 28)}")
        parts.append(f"-# From a {scoreline.win_chance(low)} chance · {where}")
        row.append(Button("Comeback", links.Replay(comeback.id)))
        names = scoreline.picture_names(league.game, () if plain else comeback.holders)
        pictures.append(chances_graph(trend.points(comeback.trend), names, unit=league.game.round_word))
    parts.append(_to_play_for(league, plain))
    rows = [Button("Standings", Show(league.id)), *(row or [Button("Pairings", Show(league.id, Page.ROUND))])]
    return Screen(wording.stacked(*parts), [rows], pictures)


def _who_won(match: MatchInfo, plain: bool, room: int = scoreline.LINE) -> str:
    if not match.winners:
        return " drew with ".join(scoreline.versus(match, room - 8, plain))
    sides = scoreline.versus(match, room - 3, plain)
    winner = match.game.sides.index(match.game.side_of(match.winners[0]))
    return f"{sides[winner]} beat {sides[1 - winner]}"


def _name(league: LeagueInfo, number: int, plain: bool) -> str:
    entrant = league.entrants[number]
    return words.player(entrant, plain) if plain else wording.name(clip(entrant.name, _NAME))


def _table(league: LeagueInfo, plain: bool) -> str:
    """A knockout has none: who is still in says it all."""
    rows = [] if league.format is Format.KNOCKOUT else [row for row in league.standings if not row.is_out]
    # The dot is escaped, or Discord would number those who share a rank one after another.
    return "\n".join(
        f"{row.rank}\\. {_name(league, row.entrant, plain)} · **{row.points:g}**" for row in rows[:_TOP]
    )


def _to_play_for(league: LeagueInfo, plain: bool) -> str:
    live = sum(not table.pairing.is_over for table in league.tables)
    to_come = max(0, league.planned_rounds - (league.open_rounds.stop - 1))
    rows = [row for row in league.standings if not row.is_out]
    label = "Still in"
    if league.format is not Format.KNOCKOUT:
        lead, most = max((row.points for row in rows), default=0), max(league.points.win, league.points.bye)
        rows = [row for row in rows if row.points + most * (row.playing + to_come) >= lead]
        label = "In reach of the title"
    names = [_name(league, row.entrant, plain) for row in rows]
    left = (
        counted(live, "live match") if live else "",
        counted(to_come, "more round") if to_come else "",
    )
    return wording.stacked(
        f"**To play:** {', '.join(filter(None, left))}" if any(left) else "",
        f"-# {label}: {words.some(names, 48)}" if names else "",
    )
