"""/board, /hand and the piles: looking without acting."""

from discord import app_commands

import images
from bot.errors import Refusal
from bot.service import people
from bot.service.stored import Stored
from cogs import posts, which, wording
from cogs.call import Call, answered
from cogs.routes import control_id, link_menu, match_route, pager
from cogs.screen import Button, Choice, Screen, button_rows
from engine.game import Zone
from images.registry import painter


@app_commands.command(name="board", description="See a match's board, privately.")
@app_commands.guild_only()
@app_commands.describe(text="Give the whole position in words.")
@which.match_option
@answered
async def board(call: Call, text: bool | None = None, match: str | None = None) -> None:
    await which.run(call, match, "board", {None: "", True: "text", False: "picture"}[text])


@app_commands.command(name="hand", description="See your hand, privately.")
@app_commands.guild_only()
@which.match_option
@answered
async def hand(call: Call, match: str | None = None) -> None:
    await which.run(call, match, "hand")


def viewpoint(call: Call, stored: Stored) -> int | None:
    """The caller's seat; None for a spectator."""
    held = stored.seat_of(call.user_id)
    return held.seat if held else None


async def _prefers_text(call: Call) -> bool:
    return (await call.app.read(people.preferences, call.user_id)).text_boards


@match_route("board")
async def _show_board(call: Call, stored: Stored, form: str = "") -> None:
    match, seat = stored.match, viewpoint(call, stored)
    buttons = posts.table_buttons(stored, over=bool(match.outcome), playing=seat is not None)
    if any(zone.lines for zone in _zones(call, stored)):
        buttons.append(Button("Piles", control_id("piles", stored.id)))
    screen = Screen(
        f"**{wording.title(stored)}** · {wording.escape(which.status(stored))}", button_rows(buttons)
    )
    if form == "text" or (not form and await _prefers_text(call)):
        text = wording.told(match.describe(seat), stored)
        if len(text) < 1700:
            screen.text += f"\n{text}"
        else:
            screen.long_text = text
    else:
        screen.pictures.append(
            await call.app.for_a_press(images.board, match.view(seat), wording.picture_names(stored))
        )
    await call.show(screen)


@match_route("hand")
async def _show_hand(call: Call, stored: Stored, number: str = "") -> None:
    if painter(stored.row.game).hand is None:
        raise Refusal(f"{stored.game.name} has no hands: everything is on the board.")
    seat, match = stored.held_seat(call.user_id, int(number) if number else None).seat, stored.match
    view, others = match.view(seat), posts.other_seat_buttons(stored, seat, "hand")
    screen = Screen(
        f"**{wording.title(stored)}** · only you can see this", [[posts.play_button(stored), *others]]
    )
    if await _prefers_text(call):
        screen.long_text = wording.told(match.describe(seat), stored)
    else:
        screen.pictures.append(await call.app.for_a_press(images.hand, view, wording.picture_names(stored)))
    await call.show(screen)


def _zones(call: Call, stored: Stored) -> list[Zone]:
    view = stored.match.view(viewpoint(call, stored))
    return list(stored.game.zones(view.rules, view.table))


@match_route("piles")
async def _show_piles(
    call: Call, stored: Stored, number: str = "", page_text: str = "0", _tag: str = ""
) -> None:
    zones = _zones(call, stored)
    shown = int(number) if number else next((n for n, zone in enumerate(zones) if zone.lines), 0)
    pages = wording.pages(wording.told(line, stored) for line in zones[shown].lines)
    page = min(int(page_text), len(pages) - 1)
    choices = [
        Choice(wording.seated(zone.title, stored.names), control_id("piles", stored.id, n))
        for n, zone in enumerate(zones)
    ]
    screen = Screen(
        f"**{wording.told(zones[shown].title, stored)}**\n{pages[page] or 'Empty.'}",
        [link_menu("Another pile", choices), pager(page, len(pages), "piles", stored.id, shown)],
    )
    # The first look is a message of its own, so that the panel stays where it is.
    await (call.show if number else call.tell)(screen)
