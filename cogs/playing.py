"""/move and /turns."""

from contextlib import suppress

from discord import app_commands

from bot.service import finding, play, saved
from bot.service.finding import Duty
from bot.service.stored import Stored
from cogs import posts, which, wording
from cogs.call import Call, answered, suggesting
from cogs.lobby import lobby_screen
from cogs.panel import walk
from cogs.panel.layout import News
from cogs.panel.presses import show_panel
from cogs.panel.spot import Spot
from cogs.routes import control_id, match_route, pager, route
from cogs.screen import Button, Screen, button_rows, clip
from engine import IllegalAction
from engine.contract import UnfinishedAction

_REMARK = " · "
"""Parts a suggested action from its price. A phone sends both if the suggestion is edited."""
_TURNS_A_PAGE = 10


@suggesting
async def _suggest_action(call: Call, typed: str) -> list[tuple[str, str]]:
    found = await which.candidates(call, call.interaction.namespace.match)
    if len(found) != 1:
        return []
    stored = found[0]
    seat, match, parts = (
        stored.held_seat(call.user_id).seat,
        stored.match,
        typed.partition(_REMARK)[0].split()[:12],
    )
    for length in range(len(parts), -1, -1):
        with suppress(IllegalAction):
            words = match.parse(seat, " ".join(parts[:length])) if length else ()
            step, rest = match.choices(seat, words), " ".join(parts[length:]).casefold()
            options = [(o.token, walk.caption(o.label, o)) for o in step.options]
            if step.saved:
                kept = await call.app.read(saved.all_of, call.user_id, stored.row.game)
                options = [(row.value, row.name) for row in kept] + options
            if step.complete and not rest:
                last = step.commit or walk.trail(match, seat, words)[-1]
                options.insert(0, ("", walk.caption(last.label, last)))
            actions = [
                (" ".join((*words, token)).strip(), text)
                for token, text in options
                if rest in f"{token} {text}".casefold()
            ]
            return [
                (f"{action}{_REMARK}{wording.seated(text, stored.names)}", action) for action, text in actions
            ]
    return []


@app_commands.command(name="move", description="Take an action by typing it.")
@app_commands.guild_only()
@app_commands.describe(
    action="Such as “summon queen h3”. An unfinished action opens your panel at that step."
)
@app_commands.autocomplete(action=_suggest_action)
@which.match_option
@answered
async def move(call: Call, action: str, match: str | None = None) -> None:
    await which.run(call, match, "move", action.partition(_REMARK)[0])


@match_route("move")
async def _move(call: Call, stored: Stored, *parts: str) -> None:
    try:
        lines = await call.app.write(play.act_typed, stored.id, call.person, ":".join(parts))
    except UnfinishedAction as unfinished:
        await show_panel(call, stored.id, spot=Spot(unfinished.words))
    else:
        await show_panel(call, stored.id, news=News(lines))


@app_commands.command(name="turns", description="Everything that waits on you, in any server.")
@answered
async def turns(call: Call) -> None:
    await _list_turns(call)


@route("turns")
async def _list_turns(call: Call, page_text: str = "0", _tag: str = "") -> None:
    duties = await call.app.read(finding.duties, call.user_id)
    if call.bot.is_ready():
        # A match in a server that has removed the bot waits, unlisted, in case it is invited back.
        duties = [duty for duty in duties if call.bot.get_guild(duty.stored.row.guild_id)]
    if not duties:
        await call.show("Nothing is waiting on you.")
        return
    count = -(-len(duties) // _TURNS_A_PAGE)
    page = min(int(page_text), count - 1)
    shown = duties[page * _TURNS_A_PAGE : (page + 1) * _TURNS_A_PAGE]
    text = wording.stacked(f"**Waiting on you: {len(duties)}**", *(_line(call, duty) for duty in shown))
    await call.show(Screen(text, [*button_rows(map(_button, shown)), pager(page, count, "turns")]))


def _line(call: Call, duty: Duty) -> str:
    stored = duty.stored
    what = {"turn": "your turn", "draw": "a draw offer", "offer": "a seat on offer", "lobby": "a lobby"}[
        duty.kind
    ]
    guild = call.bot.get_guild(stored.row.guild_id) if stored.row.guild_id != call.guild_id else None
    people = [seat.name for seat in stored.seats if seat.user_id not in (None, call.user_id)]
    others = wording.listed(people) or "the computer"
    facts = (
        f"**{wording.title(stored)}** with {wording.name(clip(others, 32))}",
        wording.name(clip(guild.name, 24)) if guild else "",
        f"{what}, due {wording.when(duty.deadline)}" if duty.deadline else what,
    )
    return " · ".join(filter(None, facts))


def _button(duty: Duty) -> Button:
    stored, title = duty.stored, wording.title(duty.stored)
    if duty.kind == "turn":
        return posts.play_button(stored, title)
    return Button(f"{title}: {duty.kind}", control_id("duty", stored.id, duty.kind, duty.seat))


@match_route("duty")
async def _open_duty(call: Call, stored: Stored, kind: str, seat: str) -> None:
    title = f"**{wording.title(stored)}**"
    if kind == "lobby":
        await call.show(lobby_screen(stored))
    elif kind == "draw":
        await call.show(Screen(f"{title}: a draw is on offer.", [posts.draw_buttons(stored)]))
    else:
        await call.show(
            Screen(f"{title}: will you take over a seat?", [posts.offer_buttons(stored, int(seat))])
        )
