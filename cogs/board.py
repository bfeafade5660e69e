"""/board, /hand, Inspect and the piles: looking without acting."""

import re
from collections.abc import Sequence
from dataclasses import replace

from discord import app_commands
from discord.ext import commands

import images
from bot.client import Longtable
from bot.errors import Refusal
from bot.service.matches.info import MatchInfo
from bot.service.past import history
from bot.service.people import preferences
from cogs.ui import buttons, links, scoreline, wording
from cogs.ui.interaction import Request, answered
from cogs.ui.links import Form
from cogs.ui.match_option import match_option, run_on_match
from cogs.ui.routing import handles_match
from cogs.ui.screen import (
    MAIN,
    MAX_LABEL,
    PLAIN,
    Button,
    Row,
    Screen,
    clip,
    link,
    link_menus,
    pager,
    phone_rows,
)
from engine.core.contract import Subject
from engine.core.game import Zone
from images.registry import painter, scene

_SUBJECT_BUTTONS = 5
_SUMMARY_LINES, _SUMMARY_ROOM = 8, 600
_LEAD_IN = re.compile(r"^\w[^:.]{0,50}:(?= )")


async def _prefers_text(request: Request) -> bool:
    return (await request.app.read(preferences.of, request.user_id)).text_boards


@handles_match(links.Board)
async def _show_board(request: Request, control: links.Board, match: MatchInfo) -> None:
    match, lately = await request.app.read(history.as_seen_by, match.id, request.user_id)
    position, seat = match.position, match.viewpoint(request.user_id)
    own = [] if seat is None else buttons.at_table(match, over=match.is_over)
    row = list(dict.fromkeys([*own, *buttons.to_watch(match.id)]))
    if any(zone.lines for zone in _zones(match, seat)):
        row.append(Button("Piles", links.Piles(match.id)))
    screen = Screen(f"**{wording.title(match)}** · {wording.name(wording.status(match))}", [*phone_rows(row)])
    if not match.is_over and match.shows_chances_to(request.user_id) and position.turn:
        screen.text += f"\n-# {scoreline.of_match(match)}"
    if control.form is Form.TEXT or (control.form is None and await _prefers_text(request)):
        told, left_out = wording.weightiest(lately.lines(seat, condensed=True), _SUMMARY_LINES)
        summary = wording.quote(list(map(wording.log_line, told)), _SUMMARY_ROOM, left_out)
        screen.text = wording.stacked(screen.text, summary)
        screen.long_text = wording.told(position.describe(seat), match)
    else:
        names = wording.picture_names(match.holders)
        screen.pictures.append(await request.app.for_a_press(images.board, position.view(seat), names))
    await request.show(screen)


@handles_match(links.Hand)
async def _show_hand(request: Request, control: links.Hand, match: MatchInfo) -> None:
    if painter(match.game.id).hand is None:
        raise Refusal(f"{match.game.name} has no hands: everything is on the board.")
    match = await request.app.read(history.with_recent, match.id)
    seat = match.held_seat(request.user_id, control.seat).number
    row = [buttons.play(match.id), *buttons.other_seats(match, seat, links.Hand)]
    screen = Screen(f"**{wording.title(match)}** · only you can see this", [row])
    if await _prefers_text(request):
        screen.long_text = wording.told(match.position.describe(seat), match)
    else:
        names = wording.picture_names(match.holders)
        screen.pictures.append(await request.app.for_a_press(images.hand, match.position.view(seat), names))
    await request.show(screen)


@handles_match(links.Inspect)
async def _inspect(request: Request, control: links.Inspect, match: MatchInfo) -> None:
    held = control.seat is not None and match.held_seat(request.user_id, control.seat)
    seat = held.number if held else match.viewpoint(request.user_id)
    text_only = await _prefers_text(request)
    await request.show_drawn(lambda: inspection(match, seat, control.subject, text_only))


def inspection(match: MatchInfo, seat: int | None, key: str, text_only: bool) -> Screen:
    view, art = match.position.view(seat), painter(match.game.id)
    subjects = view.rules.subjects(view.table)
    chosen = next((subject for subject in subjects if subject.key == key), None)
    gone = "That is no longer in play. " if key and not chosen else ""
    about = (
        wording.told(chosen.label, match)
        if chosen
        else gone + ("Choose what to inspect." if subjects else "")
    )
    back = buttons.play(match.id, "‹ Back") if seat is not None else Button("‹ Board", links.Board(match.id))
    piles = (
        [Button("Piles", links.Piles(match.id))] if any(zone.lines for zone in _zones(match, seat)) else []
    )
    screen = Screen(
        f"**{wording.title(match)}** · {about or 'There is nothing in play to inspect yet.'}",
        [*_subject_rows(match, seat, subjects, key), [back, *piles, Button("Log", links.Log(match.id))]],
    )
    detail = None
    if not text_only:
        shown = replace(scene(view, wording.picture_names(match.holders)), subject=key if chosen else "")
        detail = art.detail(shown) if art.detail and chosen else None
        screen.pictures = [art.board(shown), *([detail] if detail else [])]
    # Under a picture that says most of it, the words are small print.
    screen.long_text = "\n".join(
        ("-# " if detail else "") + _LEAD_IN.sub(r"**\g<0>**", wording.told(line, match))
        for line in (view.rules.inspect(view.table, key) if chosen else ())
        if line
    )
    return screen


def _subject_rows(match: MatchInfo, seat: int | None, subjects: Sequence[Subject], key: str) -> list[Row]:
    """Buttons for a few, such as the characters, and a menu for each group of the rest."""

    def told(text: str) -> str:
        return wording.seated(text, match.names)

    groups: dict[str, list[Subject]] = {}
    for subject in subjects:
        groups.setdefault(subject.group, []).append(subject)
    few = subjects if len(subjects) <= _SUBJECT_BUTTONS else groups.get("", [])
    few = few if len(few) <= _SUBJECT_BUTTONS else []
    rows: list[Row] = [
        *phone_rows(
            Button(
                clip(told(s.label), MAX_LABEL),
                links.Inspect(match.id, seat, s.key),
                MAIN if s.key == key else PLAIN,
            )
            for s in few
        )
    ]
    for title, members in groups.items():
        choices = [
            link(told(s.label), links.Inspect(match.id, seat, s.key), told(s.note))
            for s in members
            if s not in few
        ]
        rows += link_menus(told(title) or "Inspect", choices)
    return rows


def _zones(match: MatchInfo, seat: int | None) -> list[Zone]:
    return list(match.game.zones(match.position.edition.rules, match.position.table(seat)))


@handles_match(links.Piles)
async def _show_piles(request: Request, control: links.Piles, match: MatchInfo) -> None:
    zones = _zones(match, match.viewpoint(request.user_id))
    if not zones:
        raise Refusal("There are no piles to look through.")
    first = next((number for number, zone in enumerate(zones) if zone.lines), 0)
    shown = first if control.pile is None else min(control.pile, len(zones) - 1)
    pages = wording.pages(wording.told(line, match) for line in zones[shown].lines)
    page = min(control.page, len(pages) - 1)
    others = [
        link(wording.seated(zone.title, match.names), links.Piles(match.id, n))
        for n, zone in enumerate(zones)
    ]
    screen = Screen(
        f"**{wording.told(zones[shown].title, match)}**\n{pages[page] or 'Empty.'}",
        [
            *link_menus("Another pile", others),
            pager(page, len(pages), lambda to: links.Piles(match.id, shown, to)),
        ],
    )
    # The first look is a message of its own, so that the panel stays where it is.
    await (request.tell if control.pile is None else request.show)(screen)


class Board(commands.Cog):
    @app_commands.command(name="board", description="See a match's board, privately.")
    @app_commands.guild_only()
    @app_commands.describe(text="Give the whole position in words.")
    @match_option
    @answered
    async def board(self, request: Request, text: bool | None = None, match: str | None = None) -> None:
        form = None if text is None else Form.TEXT if text else Form.PICTURE
        await run_on_match(request, match, lambda match_id: links.Board(match_id, form))

    @app_commands.command(name="hand", description="See your hand, privately.")
    @app_commands.guild_only()
    @match_option
    @answered
    async def hand(self, request: Request, match: str | None = None) -> None:
        await run_on_match(request, match, links.Hand)


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Board())
