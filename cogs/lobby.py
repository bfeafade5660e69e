"""/play, its lobby, and rematches."""

from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.application import Operation
from bot.errors import Refusal
from bot.limits import CHALLENGES, NEW_MATCHES
from bot.service import lobby
from bot.service.stored import Stored
from bot.store.tables import CLOSED, LOBBY, OVER, SeatRow
from cogs import access, options, places, posts, wording
from cogs.call import Call, answered, person
from cogs.routes import control_id, match_route
from cogs.screen import GOOD, MAIN, Button, Choice, Menu, Row, Screen, button_rows
from engine.game import Level
from engine.registry import find_game


@app_commands.command(name="play", description="Open a lobby, challenge someone, or play the computer.")
@app_commands.guild_only()
@app_commands.describe(
    game="What to play.",
    opponent="Someone to challenge. Leave it out to let anyone join.",
    computer="Fill the other seats with the computer, and start at once.",
    pace="Time for each turn.",
    rated="Whether it counts for ratings. Yes, unless you say no.",
)
@app_commands.choices(game=options.GAMES, computer=options.LEVELS, pace=options.PACES)
@answered
async def play(
    call: Call,
    game: str,
    opponent: discord.Member | None = None,
    computer: str | None = None,
    pace: str | None = None,
    rated: bool = True,
) -> None:
    call.public = True
    guest = person(opponent) if opponent else None
    if opponent and not access.can_read(opponent, call.channel_id):
        raise Refusal("That player cannot see this channel.")
    _spend(call, [guest.id] if guest else [])
    stored = await call.app.write(
        lobby.open_lobby,
        call.venue,
        call.person,
        find_game(game),
        opponent=guest,
        computer=computer,
        pace=pace,
        rated=rated,
    )
    await publish(call, stored)


@match_route("rematch")
async def _rematch(call: Call, old: Stored) -> None:
    if old.row.guild_id != call.guild_id:
        raise Refusal("Ask for a rematch in the match's own server.")
    old.held_seat(call.user_id)
    _spend(call, list(old.people - {call.user_id}))
    await publish(call, await call.app.write(lobby.rematch, old.id, call.venue, call.person))


def _spend(call: Call, guests: list[int]) -> None:
    call.app.spend(NEW_MATCHES, call.user_id)
    for guest in guests:
        call.app.spend(CHALLENGES, (call.user_id, guest))


async def publish(call: Call, stored: Stored) -> None:
    screen = lobby_screen(stored)
    screen.pings = sorted({seat.user_id for seat in stored.seats if seat.user_id and not seat.accepted})
    if trouble := places.trouble_at_table(call.bot, stored.row):
        screen.text += f"\n⚠ {trouble} I cannot post turns until a moderator grants that."
    await call.app.write(lobby.anchor, stored.id, await call.publish(screen))


def lobby_screen(stored: Stored) -> Screen:
    row, title = stored.row, f"**{wording.title(stored)}**"
    if row.stage == CLOSED:
        return Screen(f"{title}: this lobby is closed. {row.result}")
    if row.stage != LOBBY:
        text = f"{title} has begun: {wording.versus(stored, wording.names(stored))}.\n{posts.terms(stored)}"
        return Screen(text, [posts.table_buttons(stored, over=row.stage == OVER)])
    closes = wording.when(row.expires_at or 0)
    warnings = [f"⚠ {value.warning}" for _, value in stored.game.chosen_values(row.options) if value.warning]
    text = wording.stacked(
        f"{title} · {stored.game.blurb}",
        *(_seat_line(stored, seat) for seat in stored.seats),
        posts.terms(stored),
        *warnings,
        f"-# <@{row.opener_id}> can change and start it. If idle, it closes {closes}.",
    )
    return Screen(text, [*button_rows(_buttons(stored)), *_computer_menu(stored), _terms_menu(stored)])


def _seat_line(stored: Stored, seat: SeatRow) -> str:
    side = stored.game.side_of(seat.seat).name
    if seat.accepted:
        holder = f"✅ {wording.names(stored)[seat.seat]}"
    else:
        holder = f"⏳ <@{seat.user_id}>, will you play?" if seat.user_id else "⬜ open seat"
    return f"{holder} ({side})" if side else holder


def _buttons(stored: Stored) -> list[Button]:
    match_id, version = stored.id, stored.row.version
    free = {seat.seat for seat in stored.seats if not seat.user_id and not seat.computer}
    invited = any(seat.user_id and not seat.accepted for seat in stored.seats)
    buttons = [Button("Accept", control_id("accept", match_id, version), GOOD)] if invited else []
    if stored.game.sides[0].name:
        buttons += [
            Button(f"Join {side.name}", control_id("join", match_id, version, number), GOOD)
            for number, side in enumerate(stored.game.sides)
            if free.intersection(side.seats)
        ]
    elif free:
        buttons.append(Button("Join", control_id("join", match_id, version), GOOD))
    return [
        *buttons,
        Button("Decline or leave" if invited else "Leave", control_id("leave", match_id)),
        Button("Start", control_id("start", match_id), MAIN),
    ]


def _computer_menu(stored: Stored) -> list[Row]:
    choices = []
    sides = stored.game.sides
    for number, side in enumerate(sides if sides[0].name else sides[-1:]):
        seats = [
            seat for seat in stored.seats if not seat.user_id and (seat.seat in side.seats or not side.name)
        ]
        label, where = (f"{side.name}: ", f" {number}") if side.name else ("", "")
        choices += [Choice(f"{label}{level}", f"computer={level}{where}") for level in Level if seats]
        if any(seat.computer for seat in seats):
            choices.append(Choice(f"{label}no computer", f"computer=none{where}"))
    return [Menu("Add computer", control_id("change", stored.id, "seats"), choices)] if choices else []


def _terms_menu(stored: Stored) -> Menu:
    row = stored.row
    choices = [
        Choice(
            f"{option.label}: {value.label}",
            f"{option.key}={value.key}",
            value.warning,
        )
        for option in stored.game.options
        for value in option.values
        if value.key != row.options[option.key]
    ]
    choices += [
        Choice(f"Pace: {label}", f"pace={pace}")
        for pace, label in wording.PACE_NAMES.items()
        if pace != row.pace
    ]
    choices.append(Choice("Rated", "rated=yes") if row.friendly else Choice("Unrated", "rated=no"))
    return Menu("Options", control_id("change", stored.id, "terms"), choices)


async def _apply(call: Call, stored: Stored, operation: Operation[..., Stored], *arguments: Any) -> None:
    """Show the lobby as it now is, both where the press was and in its first message."""
    if stored.row.stage == LOBBY:
        stored = await call.app.write(operation, stored.id, *arguments)
    screen, row, pressed = lobby_screen(stored), stored.row, call.interaction.message
    await call.update(screen)
    if row.lobby_message_id and pressed and pressed.id != row.lobby_message_id:
        original = call.bot.get_partial_messageable(row.lobby_channel_id).get_partial_message(
            row.lobby_message_id
        )
        with suppress(discord.HTTPException):
            await original.edit(**screen.to_edit())


async def _on_these_terms(
    call: Call, stored: Stored, version: str, operation: Operation[..., Stored], *arguments: Any
) -> None:
    if stored.row.stage == LOBBY and stored.row.version != int(version):
        screen = lobby_screen(stored)
        screen.text += "\n⚠ The lobby has changed. Look it over, then press again."
        await call.update(screen)
    else:
        await _apply(call, stored, operation, int(version), call.person, *arguments)


@match_route("join")
async def _join(call: Call, stored: Stored, version: str, side: str = "") -> None:
    await _on_these_terms(call, stored, version, lobby.join, int(side) if side else None)


@match_route("accept")
async def _accept(call: Call, stored: Stored, version: str) -> None:
    await _on_these_terms(call, stored, version, lobby.accept)


@match_route("leave")
async def _leave(call: Call, stored: Stored) -> None:
    await _apply(call, stored, lobby.leave, call.person)


@match_route("start")
async def _start(call: Call, stored: Stored) -> None:
    await _apply(call, stored, lobby.start, call.person)


@match_route("change")
async def _change(call: Call, stored: Stored, _menu: str) -> None:
    key, _, value = call.values[0].partition("=")
    await _apply(call, stored, lobby.change, call.person, key, value)
