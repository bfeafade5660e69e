"""/match: what can be done about a match besides playing it."""

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.limits import ANNOUNCEMENTS
from bot.service import delivery, play, seating
from bot.service.stored import Stored
from bot.service.work import Person
from cogs import access, posts, which, wording
from cogs.call import Call, answered, person
from cogs.panel.layout import News
from cogs.panel.presses import show_panel
from cogs.routes import control_id, match_route
from cogs.screen import RISKY, Button, Screen

MAX_EXTENSION = 168

group = app_commands.Group(name="match", description="Undo, resign, look back and more.", guild_only=True)


def _plain_command(name: str, description: str) -> None:
    """A subcommand that only leads to the match route of the same name."""

    @answered
    async def command(call: Call, match: str | None = None) -> None:
        await which.run(call, match, name)

    group.command(name=name, description=description)(which.match_option(command))


_plain_command("undo", "Take back your last action, if nothing was rolled or revealed.")
_plain_command("resign", "Give up the match. You are asked to confirm.")
_plain_command("draw", "Offer a draw, or agree to one.")
_plain_command("log", "Read everything that has happened.")
_plain_command("replay", "Step through the match, or watch it animated.")
_plain_command("export", "Download the match's record.")


@match_route("undo")
async def _undo(call: Call, stored: Stored) -> None:
    lines = await call.app.write(play.undo, stored.id, call.person, None, None)
    await show_panel(call, stored.id, news=News(lines))


@match_route("resign")
async def _resign(call: Call, stored: Stored, confirmed: str = "") -> None:
    stored.require_live()
    stored.held_seat(call.user_id)
    title = f"**{wording.title(stored)}**"
    if confirmed:
        await call.app.write(play.resign, stored.id, call.person)
        await call.show(f"You have resigned from {title}.")
    else:
        buttons = [
            Button("Resign", control_id("resign", stored.id, "yes"), RISKY),
            posts.play_button(stored, "Play on"),
        ]
        team = "Your team plays on, unrated, with the computer in your seat."
        result = team if play.has_teammate(stored, call.user_id) else "It cannot be undone."
        await call.show(Screen(f"Resign from {title}? {result}", [buttons]))


@match_route("draw")
async def _draw(call: Call, stored: Stored, answer: str = "") -> None:
    if answer == "decline":
        await call.app.write(play.decline_draw, stored.id, call.person)
        await call.show("The draw is off.")
        return
    stored = await call.app.write(play.want_draw, stored.id, call.person, may_offer=not answer)
    await call.show(
        "The match is drawn." if stored.match.outcome else "It is a draw once everyone else agrees."
    )


@group.command(name="extend", description="Give your opponent more time for this turn.")
@app_commands.describe(hours="How many more hours. 24, unless you say.")
@which.match_option
@answered
async def extend(
    call: Call, hours: app_commands.Range[int, 1, MAX_EXTENSION] = 24, match: str | None = None
) -> None:
    await which.run(call, match, "extend", hours)


@match_route("extend")
async def _extend(call: Call, stored: Stored, hours: str) -> None:
    call.app.spend(ANNOUNCEMENTS, call.user_id)
    await call.app.write(play.extend, stored.id, call.person, int(hours))
    await call.show(f"You have given {hours} more hours.")


@group.command(name="substitute", description="Hand your seat to someone else, or to the computer.")
@app_commands.describe(
    to="Who should take it. They must accept, unless they are your teammate.",
    computer="Hand it to the computer instead. The match becomes unrated.",
    seat="Which seat, if you hold several, or its player has left the server.",
)
@which.match_option
@answered
async def substitute(
    call: Call,
    to: discord.Member | None = None,
    computer: bool = False,
    seat: app_commands.Range[int, 1, 9] | None = None,
    match: str | None = None,
) -> None:
    await which.run(call, match, "substitute", successor_id(to, computer), seat or 0)


def successor_id(to: discord.Member | None, computer: bool) -> int:
    """Who takes a seat, as a control's id can hold it: 0 is the computer."""
    if (to is not None) == computer:
        raise Refusal("Name someone with “to”, or set “computer”: one of the two.")
    return person(to).id if to else 0


async def successor(call: Call, stored: Stored, user_id: str) -> Person | None:
    if not int(user_id):
        return None
    member = await access.member(call, call.guild_id, int(user_id))
    if member is None:
        raise Refusal("That person is not in this server.")
    if not access.can_read(member, stored.row.channel_id):
        raise Refusal("That player cannot see the channel that the match is played in.")
    return person(member)


@match_route("substitute")
async def _substitute(call: Call, stored: Stored, to: str, seat_text: str) -> None:
    call.app.spend(ANNOUNCEMENTS, call.user_id)
    number = int(seat_text) - 1 if int(seat_text) else None
    holder = None if number is None else seating.find_seat(stored, number).user_id
    gone = holder not in (None, call.user_id) and not await access.member(
        call, stored.row.guild_id, holder or 0
    )
    taker = await successor(call, stored, to)
    await call.show(await call.app.write(seating.substitute, stored.id, call.person, number, taker, gone))


@match_route("rehome")
async def _rehome(call: Call, stored: Stored) -> None:
    stored.held_seat(call.user_id)
    if stored.row.guild_id != call.guild_id:
        raise Refusal("Open the match in a channel of its own server, then press that again.")
    await call.app.write(delivery.rehome, stored.id, call.channel_id, call.venue.parent_id)
    await show_panel(call, stored.id)


@match_route("take")
async def _take_seat(call: Call, stored: Stored, seat: str) -> None:
    await call.app.write(seating.take, stored.id, int(seat), call.person)
    await show_panel(call, stored.id, int(seat))


@match_route("refuse")
async def _refuse_seat(call: Call, stored: Stored, seat: str) -> None:
    await call.app.write(seating.decline, stored.id, int(seat), call.person)
    await call.show("You have declined the seat.")
