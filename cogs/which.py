"""Which match a command is about: the one named, else the thread's, else your only one, else ask."""

from typing import TypeVar

from discord import app_commands

from bot.errors import Refusal
from bot.service import finding
from bot.service.stored import Stored
from bot.store.tables import LIVE, OVER
from cogs import access, routes, wording
from cogs.call import Call, suggesting
from cogs.screen import MAX_CHOICES, MAX_ID, Choice, Screen, batches
from engine.game import Game
from engine.registry import all_games, find_game

Command = TypeVar("Command")


async def candidates(call: Call, typed: str | None) -> list[Stored]:
    if typed:
        return [await access.named_match(call, typed)]
    here = await call.app.read(finding.matches_at, call.channel_id)
    if len(here) == 1 and here[0].row.place_id != here[0].row.channel_id:
        return here
    live_here = [stored for stored in here if stored.row.stage == LIVE]
    mine = await _mine(call, LIVE)
    mine_here = [stored for stored in mine if stored.row.place_id == call.channel_id]
    return mine_here or mine or live_here or here or await _mine(call, OVER)


async def run(call: Call, typed: str | None, route_name: str, *arguments: object) -> None:
    """Do what the match route does, for the match that the command is about."""
    found = await candidates(call, typed)
    if not found:
        raise Refusal("You are in no match in this server. /play starts one, and /matches lists others.")
    ids = [routes.control_id(route_name, stored.id, *arguments) for stored in found]
    if len(found) == 1:
        await routes.dispatch(call, ids[0])
        return
    if any(len(control) > MAX_ID for control in ids):
        raise Refusal("You are in several matches here. Name one with the option “match”, or use its thread.")
    choices = [
        Choice(label(stored), control, status(stored)) for stored, control in zip(found, ids, strict=True)
    ]
    menus = [
        routes.link_menu("Choose a match", part, str(number))
        for number, part in enumerate(batches(choices, MAX_CHOICES))
    ]
    await call.tell(Screen("Which match?", [*menus]))


async def match_here(call: Call) -> Stored | None:
    here = await call.app.read(finding.matches_at, call.channel_id)
    return here[0] if len(here) == 1 else None


async def games_meant(call: Call, game_id: str | None) -> list[Game]:
    """The one named; or else all, that of the match here first."""
    if game_id:
        return [find_game(game_id)]
    here = await match_here(call)
    return sorted(all_games(), key=lambda game: here is None or game is not here.game)


def label(stored: Stored) -> str:
    return f"{wording.title(stored)} · {wording.versus(stored, stored.names)}"


def status(stored: Stored) -> str:
    """Plain text."""
    row = stored.row
    if row.stage != LIVE:
        return wording.seated(row.result, stored.names) or "in the lobby"
    awaited = wording.listed(stored.names[seat.seat] for seat in stored.seats if seat.awaited)
    return "paused" if row.paused else f"waiting on {awaited}"


async def _mine(call: Call, stage: str) -> list[Stored]:
    found = await call.app.read(
        finding.matches_of, call.user_id, stage, None if stage == LIVE else MAX_CHOICES
    )
    return [stored for stored in found if stored.row.guild_id == call.guild_id]


@suggesting
async def _suggest_match(call: Call, typed: str) -> list[tuple[str, str]]:
    found = await _mine(call, LIVE)
    for stage in (LIVE, OVER):
        found += await call.app.read(finding.matches_in, call.guild_id, stage, 0, 2 * MAX_CHOICES)
    visible = {stored.id: label(stored) for stored in found if access.may_see(call, stored)}
    return [
        (text, str(number)) for number, text in visible.items() if typed.strip().casefold() in text.casefold()
    ]


def match_option(command: Command) -> Command:
    """Describes and completes a command's `match` option."""
    described = app_commands.describe(
        match="Its number. Leave it out in the match's thread, or if it is your only one."
    )
    return described(app_commands.autocomplete(match=_suggest_match)(command))
