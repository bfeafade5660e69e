"""Following a league: its standings and rounds, past seasons, and its results as a file."""

from bot.limits import EXPORTS
from bot.service.leagues import export, info
from bot.service.leagues.info import Entrant, Heading, LeagueInfo
from bot.service.lifecycle import listing
from bot.service.people import preferences
from bot.tournament import spreadsheet
from bot.values import Stage
from cogs.league import screens
from cogs.league import wording as words
from cogs.league.controls import Export, ListLeagues, Page, Show
from cogs.league.finding import handles_league, visible
from cogs.ui import access, wording
from cogs.ui.interaction import Request
from cogs.ui.routing import handles
from cogs.ui.screen import Screen, batches, link, link_menus, pager

_A_PAGE = 10


@handles_league(Show)
async def _show(request: Request, control: Show, league: LeagueInfo) -> None:
    if control.what is Page.ROUND:
        await _show_round(request, control, league)
        return
    in_words = (await request.app.read(preferences.of, request.user_id)).text_boards and league.is_paired

    def screen() -> Screen:
        if control.what is Page.RULES:
            return screens.rules_screen(league)
        if control.what is Page.TEXT or in_words:
            return screens.text_screen(league, control.page)
        return screens.main_screen(league)

    await request.show(await request.app.for_a_press(screen))


async def _show_round(request: Request, control: Show, league: LeagueInfo) -> None:
    page = await request.app.for_a_press(screens.round_page, league, control.round, control.page)
    found = await request.app.read(listing.matches_by_id, page.live)
    live = {
        match.id: match for match in found if match.stage is Stage.LIVE and access.may_see(request, match)
    }
    await request.show(await request.app.for_a_press(screens.round_screen, league, page, live))


@handles_league(Export)
async def _export(request: Request, _: Export, league: LeagueInfo) -> None:
    request.app.spend(EXPORTS, request.user_id)
    files = await request.app.for_a_press(
        lambda: spreadsheet.as_file(f"league-{league.id}", export.league_rows(league))
    )
    text = f"{words.title(league)}, with a row for each player of each pairing. Times are UTC."
    await request.show(Screen(text, files=files))


@handles(ListLeagues)
async def _list(request: Request, control: ListLeagues) -> None:
    pages = batches(await visible(request), _A_PAGE)
    if not pages:
        await request.show("There is no league here yet. An organiser can start one with /league create.")
        return
    page = min(control.page, len(pages) - 1)
    champions = await request.app.read(info.champions_in, request.guild_id)
    lines = (_line(league, champions.get(league.id, [])) for league in pages[page])
    links = [link(words.label(league), Show(league.id)) for league in pages[page]]
    rows = [*link_menus("See a league", links), pager(page, len(pages), ListLeagues)]
    await request.show(Screen(wording.stacked("**Leagues and past seasons**", *lines), rows))


def _line(league: Heading, champions: list[Entrant]) -> str:
    state = f"{league.stage} {wording.when(league.ended_at, 'D')}" if league.ended_at else league.stage
    won = f" · 🏆 {words.some(words.players(champions), 100)}" if champions else ""
    return f"{words.heading(league)}\n-# {state} · <#{league.home.channel_id}>{won}"
