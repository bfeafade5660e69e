"""/turns."""

from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.service import questions
from bot.service.lifecycle import listing
from bot.service.lifecycle.listing import Duty, Waiting
from bot.service.lobbies import seeks
from bot.service.matches.info import MatchInfo
from bot.values import Topic
from cogs.league.entering import league_duties
from cogs.match import offers
from cogs.seek.openings import MySeeks
from cogs.ui import buttons, links, wording
from cogs.ui.controls import MatchControl
from cogs.ui.interaction import Request, answered
from cogs.ui.links import ListTurns
from cogs.ui.routing import dispatch, handles, handles_match
from cogs.ui.screen import MAIN, Beside, Button, Row, Screen, clip, pager

_A_PAGE = 10
_WHAT = {
    Waiting.TURN: "your turn",
    Waiting.DRAW: "a draw offer",
    Waiting.OFFER: "a seat on offer",
    Waiting.LOBBY: "a lobby",
    Waiting.STRANDED: "I cannot reach its server, so its clocks are stopped",
}


class OpenDuty(MatchControl, frozen=True, tag="duty"):
    kind: Waiting
    seat: int


@handles(ListTurns)
async def _list_turns(request: Request, control: ListTurns) -> None:
    places = await league_duties(request)
    size = _A_PAGE - len(places)
    duties, total = await request.app.read(listing.duties, request.user_id, control.page, size)
    seeking = await _seeking(request)
    if not (duties or places):
        await request.show(Screen("Nothing is waiting on you.", seeking))
        return
    count = max(-(-total // size), 1)
    rows: list[Row] = [*places, *(Beside(_line(request, duty), _button(duty)) for duty in duties), *seeking]
    rows.append(pager(min(control.page, count - 1), count, ListTurns))
    await request.show(Screen(f"**Waiting on you: {total + len(places)}**", rows))


async def _seeking(request: Request) -> list[Row]:
    mine = await request.app.read(seeks.of_person, request.user_id)
    games = wording.listed(f"**{seek.game.name}**" for seek in mine)
    return [Beside(f"You are seeking {games}.", Button("My seeks", MySeeks()))] if mine else []


def _line(request: Request, duty: Duty) -> str:
    match, guild_id = duty.match, duty.match.home.guild_id
    guild = request.bot.get_guild(guild_id) if guild_id != request.guild_id else None
    others = wording.listed(
        match.names[s.number] for s in match.seats if s.user_id not in (None, request.user_id)
    )
    what = _WHAT[duty.kind]
    if duty.kind is Waiting.TURN and match.trouble:
        what += "; ⚠ my posts are held up, so its clocks are stopped"
    elif duty.deadline:
        what += f", due {wording.when(duty.deadline)}"
    where = f" in {wording.name(clip(guild.name, 24))}" if guild else ""
    pack = wording.name(wording.pack_label(match.pack))
    company = wording.name(clip(others or "the computer", 32))
    return wording.stacked(
        f"**{wording.title(match)}** with {company}{where}",
        f"-# {wording.dotted(what, pack)}",
        wording.stake(duty.stake),
    )


def _button(duty: Duty) -> Button:
    match, title = duty.match, wording.title(duty.match)
    if duty.kind is Waiting.TURN:
        return buttons.play(match.id, title)
    if duty.kind is Waiting.STRANDED:
        return Button(f"Leave {title}", links.Resign(match.id))
    return Button(f"{title}: {duty.kind}", OpenDuty(match.id, duty.kind, duty.seat), MAIN)


@handles_match(OpenDuty)
async def _open_duty(request: Request, control: OpenDuty, match: MatchInfo) -> None:
    title, read = f"**{wording.title(match)}**", request.app.read
    if control.kind is Waiting.DRAW:
        number = await read(questions.number_of, match.id, Topic.DRAW, request.user_id)
        text = f"{title}: a draw is on offer.{offers.draw_stakes(match)}"
        await request.show(Screen(text, [offers.draw_answers(match.id, number)]))
    elif control.kind is Waiting.OFFER:
        number = await read(questions.number_of, match.id, Topic.SEAT, request.user_id, control.seat)
        text = f"{title}: {offers.seat_offer(match, control.seat, wording.names(match.holders))}"
        await request.show(Screen(text, [offers.seat_answers(match.id, control.seat, number)]))
    else:
        await dispatch(request, links.ShowLobby(match.id))


class Turns(commands.Cog):
    @app_commands.command(name="turns", description="Everything that waits on you, in any server.")
    @answered
    async def turns(self, request: Request) -> None:
        await _list_turns(request, ListTurns())


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Turns())
