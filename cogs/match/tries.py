"""Try from here, on a review or a finished match's replay."""

from bot.errors import Refusal
from bot.limits import NEW_MATCHES
from bot.service.lobbies import tries
from bot.service.matches.info import MatchInfo
from bot.service.past.history import Moment
from cogs.panel.presses import open_panel
from cogs.ui import scoreline
from cogs.ui.controls import MatchControl
from cogs.ui.interaction import Request
from cogs.ui.routing import handles_match
from cogs.ui.screen import Button


class TryFrom(MatchControl, frozen=True, tag="try"):
    frame: int
    seat: int | None = None


def try_button(moment: Moment, seat: int | None) -> list[Button]:
    """Empty unless the match is over, and could be played on from this moment."""
    playable = moment.match.is_over and moment.position.turn and not moment.position.outcome
    return [Button("Try from here", TryFrom(moment.match.id, moment.number, seat))] if playable else []


@handles_match(TryFrom)
async def _try_from(request: Request, control: TryFrom, old: MatchInfo) -> None:
    if old.home.guild_id != request.guild_id:
        raise Refusal("Try it from the match's own server.")
    request.app.spend(NEW_MATCHES, request.user_id)
    arguments = old.id, control.frame, control.seat, request.venue, request.person
    match = await request.app.write(tries.try_from, *arguments)
    began = scoreline.turn(match.game, match.position.status.round).lower()
    await open_panel(request, match.id, notice=f"-# Takes up #{old.id} at {began}, with new luck. Unrated.")
