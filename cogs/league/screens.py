"""A league as messages: its sign-up post, its standings, a round, and the organiser's options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot import tournament
from bot.service.leagues.info import LeagueInfo, SeatedPairing
from bot.service.matches.info import MatchInfo
from bot.service.packs.finding import Listed
from bot.tournament import Format
from bot.tournament.picture import league_picture
from bot.values import LeagueStage, Pace, content_of
from cogs.league import wording as words
from cogs.league.controls import Join, Options, Page, Show, ShowPack, Start, Withdraw
from cogs.ui import links, pack_option, scoreline, wording
from cogs.ui.screen import (
    GOOD,
    MAIN,
    MAX_CHOICES,
    Button,
    Choice,
    Menu,
    Screen,
    batches,
    link,
    link_menus,
    pager,
)
from engine.core.words import counted
from images import Picture
from images.text import legible

PRESET, PACE, RATED, POINTS, DAYS, ROUNDS = "preset", "pace", "rated", "points", "round days", "rounds paired"
"""The keys of a change that are not a game's options."""

_TABLES_A_PAGE = 8
_USUAL_POINTS = ("1/0.5/0", "2/1/0", "3/1/0", "3/2/1")
_USUAL_DAYS = (1, 2, 3, 5, 7, 10, 14, 21, 28, 42, 56)


def main_screen(league: LeagueInfo, plain: bool = False, *, deadline: bool = True) -> Screen:
    """The one message that is kept up to date."""
    if league.stage is LeagueStage.SIGN_UP:
        return _sign_up(league, plain)
    if league.stage is LeagueStage.CANCELLED and not league.is_paired:
        return Screen(f"{words.heading(league, plain)}\nIt was cancelled.")
    text = wording.stacked(words.heading(league, plain), _state(league, plain, deadline))
    return Screen(text, [_buttons(league, Page.STANDINGS)], [picture(league, plain)])


def picture(league: LeagueInfo, plain: bool = False) -> Picture:
    names = {
        number: f"Seed {number}" if plain else legible(each.name, each.handle)
        for number, each in league.entrants.items()
    }
    return league_picture(
        league.format,
        league.shape,
        league.still_in,
        league.history,
        league.points,
        rounds=league.last_round,
        version=league.ranking_version,
        names=names,
        title=f"League #{league.id}" if plain else league.name,
        subtitle=f"{league.game.name} · {words.FORMATS[league.format]} · {words.progress(league)}",
    )


def text_screen(league: LeagueInfo, page: int) -> Screen:
    pages = wording.pages([words.standing(league, row) for row in league.standings], 3000)
    page, breaks = (
        min(page, len(pages) - 1),
        tournament.tie_breaks(league.format, version=league.ranking_version),
    )
    text = wording.stacked(
        words.heading(league),
        _state(league),
        pages[page] or "Nobody has joined.",
        f"-# Points are in bold. The last figures are the tie-breaks: {' / '.join(breaks)}."
        if breaks
        else "",
    )
    steps = pager(page, len(pages), lambda to: Show(league.id, Page.TEXT, to))
    return Screen(text, [steps, _buttons(league, Page.TEXT)])


def round_lines(league: LeagueInfo, number: int, plain: bool = False) -> list[str]:
    return [f"- {words.table(league, table, plain)}" for table in _tables_of(league, number)]


@dataclass(frozen=True)
class RoundPage:
    round: int
    page: int
    pages: int
    tables: Sequence[SeatedPairing]

    @property
    def live(self) -> list[int]:
        return [table.match_id for table in self.tables if table.match_id and not table.pairing.is_over]


def round_page(league: LeagueInfo, number: int, page: int) -> RoundPage:
    """The nearest that there is. Round 0 is the first that is open."""
    number = min(number or league.open_rounds.start, league.open_rounds.stop - 1)
    pages = batches(_tables_of(league, number), _TABLES_A_PAGE) or [[]]
    page = min(page, len(pages) - 1)
    return RoundPage(number, page, len(pages), pages[page])


def round_screen(league: LeagueInfo, shown: RoundPage, live: Mapping[int, MatchInfo]) -> Screen:
    """`live` has, by id, those of the page's live matches that the reader may see."""
    number, last = shown.round, league.open_rounds.stop - 1
    lines = [
        _live_lines(match) if (match := live.get(table.match_id or 0)) else words.table(league, table)
        for table in shown.tables
    ]
    head = f"{words.title(league)} · round {number}" if number else words.title(league)
    rounds = [
        Button(f"Round {other}", Show(league.id, Page.ROUND, 0, other))
        for other in (number - 1, number + 1)
        if 1 <= other <= last
    ]
    steps = pager(shown.page, shown.pages, lambda to: Show(league.id, Page.ROUND, to, number))
    text = wording.stacked(head, *(lines or ["Nothing has been paired."]))
    boards = [link(wording.label(match), links.Board(match.id)) for match in live.values()]
    return Screen(text, [*link_menus("See a board", boards), steps, rounds, _buttons(league, Page.ROUND)])


def _live_lines(match: MatchInfo) -> str:
    label = f"#{match.id}"
    players = " v ".join(scoreline.versus(match, scoreline.LINE - len(label) - 3))
    state = "paused" if match.paused else scoreline.of_match(match)
    return wording.stacked(f"{players} · {scoreline.link(match, label)}", f"-# {state}" if state else "")


def _tables_of(league: LeagueInfo, number: int) -> list[SeatedPairing]:
    tables = [table for table in league.tables if table.pairing.round == number]
    return sorted(tables, key=lambda table: table.pairing.is_bye)


def rules_screen(league: LeagueInfo) -> Screen:
    pages = _buttons(league, Page.RULES) if league.is_paired else []
    return Screen(words.rules(league), [pages, _pack_changes(league)])


def options_screen(league: LeagueInfo, packs: Sequence[Listed]) -> Screen:
    game, scored = league.game, league.format is not Format.KNOCKOUT
    rating = Choice("Rated", f"{RATED}=yes") if league.friendly else Choice("Unrated", f"{RATED}=no")
    menus = {
        "Ways to play": [
            *(Choice(wording.preset_name(game, p), f"{PRESET}={p.key}", p.blurb) for p in game.presets),
            *([] if league.pack else [rating]),
        ],
        "Pack": pack_option.choices(packs, league.pack)[1:],
        "The game's options": [
            Choice(f"{option.label}: {value.label}", f"{option.key}={value.key}", value.warning)
            for option in game.options_for(content_of(league.pack))
            for value in option.values
            if value.key != league.options[option.key]
        ],
        "Clock": [Choice(wording.pace_terms(pace), f"{PACE}={pace}") for pace in Pace],
        "Days for a round": [Choice(counted(days, "day"), f"{DAYS}={days}") for days in _USUAL_DAYS],
        "Points for a win, draw and loss": [
            Choice(each, f"{POINTS}={each}") for each in _USUAL_POINTS if scored
        ],
        "Rounds": [
            Choice(counted(count, "round") if count else "As many as it needs", f"{ROUNDS}={count}")
            for count in range(13)
            if scored
        ],
    }
    usual = wording.usual_length(game, league.pace, league.pack)
    text = wording.stacked(
        words.heading(league),
        words.terms(league),
        *wording.warnings(game, league.options, league.pack),
        f"-# {usual}" if usual else "",
    )
    control = Options(league.id)
    return Screen(
        text,
        [Menu(name, control, part) for name, each in menus.items() for part in batches(each, MAX_CHOICES)],
    )


def _sign_up(league: LeagueInfo, plain: bool) -> Screen:
    names = words.players((league.entrants[number] for number in league.still_in), plain)
    text = wording.stacked(
        words.heading(league, plain),
        words.terms(league, plain),
        words.rounds_cut(league),
        wording.usual_length(league.game, league.pace, league.pack),
        "Matches start by themselves. A deadline only starts the next round: every match is played out.",
        f"**{counted(len(names), 'player')}**: {words.some(names, 900)}"
        if names
        else "Nobody has joined yet.",
        "-# An organiser sets the options, and starts it.",
    )
    number = league.id
    return Screen(
        text,
        [
            [
                Button("Join", Join(number), GOOD),
                Button("Leave", Withdraw(number)),
                _link(league, Page.RULES),
            ],
            [
                *_pack_changes(league),
                Button("Options", Options(number)),
                Button("Start", Start(number), MAIN),
            ],
        ],
    )


def _state(league: LeagueInfo, plain: bool = False, deadline: bool = True) -> str:
    playing = sum(not table.pairing.is_over for table in league.tables)
    left = f"{counted(playing, 'match')} to finish"
    if league.champions:
        return wording.stacked(
            f"🏆 {words.some(words.players(league.champions, plain), 500)}", f"-# {left}" if playing else ""
        )
    if league.stage is not LeagueStage.RUNNING or not playing:
        return f"{words.progress(league)}."
    return f"{words.progress(league)}: {left}. {words.next_round(league) if deadline else ''}".rstrip()


def _pack_changes(league: LeagueInfo) -> list[Button]:
    return [Button("See the pack", ShowPack(league.id))] if league.pack else []


def _link(league: LeagueInfo, page: Page) -> Button:
    labels = {Page.STANDINGS: "Standings", Page.TEXT: "As text", Page.ROUND: "Pairings", Page.RULES: "Rules"}
    return Button(labels[page], Show(league.id, page))


def _buttons(league: LeagueInfo, here: Page) -> list[Button]:
    join = [Button("Join", Join(league.id), GOOD)] if league.takes_entries and here is Page.STANDINGS else []
    return [*join, *(_link(league, page) for page in Page if page is not here)]
